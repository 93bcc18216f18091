//! The course of a round, from its introduction to its verdict.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use tickwright::{Context, Mpx, Seat};

use crate::fighter::{Action, Fighter};
use crate::game::TICKS_PER_SECOND;
use crate::geometry::Direction;
use crate::pad::Intent;
use crate::projectile::Projectile;
use crate::stage::START_POSITIONS;
use crate::{Event, FighterId, Finish, Overtime, Settings};

pub(crate) const INTRO_TICKS: u8 = 75;
pub(crate) const OUTRO_TICKS: u8 = 170;
/// The tick of the outro from which the fighters show who won.
const POSE_TICK: u8 = 60;
pub(crate) const KNOCKOUT_HITSTOP_TICKS: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "RoundPhase", rename_all = "camelCase")]
pub(crate) enum Phase {
    /// The fighters wait at their starting positions.
    Intro,
    Fight,
    /// The round is decided. Bodies come to rest, and nothing lands.
    Outro,
    /// The match has its outcome.
    Over,
}

/// Two fresh fighters, facing each other from these places.
pub(crate) fn starting_fighters([a, b]: [FighterId; 2], [a_x, b_x]: [Mpx; 2]) -> [Fighter; 2] {
    let order = if a_x < b_x { Direction::Right } else { Direction::Left };
    [Fighter::new(a, a_x, order), Fighter::new(b, b_x, order.opposite())]
}

pub(crate) fn full_clock(settings: Settings) -> u16 {
    u16::from(settings.round_seconds) * TICKS_PER_SECOND
}

impl Overtime {
    /// Runs one tick of whichever phase the round is in.
    pub(crate) fn play_round(&mut self, context: &mut Context<'_, Overtime>) {
        match self.phase {
            Phase::Intro => self.run_intro(context),
            Phase::Fight => self.run_fight(context),
            Phase::Outro => self.run_outro(context),
            Phase::Over => {}
        }
    }

    /// Whether someone has won enough rounds, though the last may still be winding down.
    pub(crate) fn is_decided(&self) -> bool {
        self.wins.iter().any(|&wins| wins >= self.settings.rounds_to_win)
    }

    /// Puts fresh fighters at these places, with the meter they had.
    pub(crate) fn reset_positions(&mut self, places: [Mpx; 2]) {
        let before = self.fighters;
        self.fighters = starting_fighters(before.map(|fighter| fighter.id), places);
        for (fighter, before) in self.fighters.iter_mut().zip(before) {
            fighter.meter = before.meter;
        }
        self.order = self.fighters[0].facing;
        self.projectiles = [Projectile::NONE; 2];
        self.hitstop_ticks = 0;
        self.super_freeze_ticks = 0;
        self.line_ups = self.line_ups.wrapping_add(1);
    }

    fn run_intro(&mut self, context: &mut Context<'_, Overtime>) {
        if self.phase_ticks == 0 {
            Event::RoundStart { round: self.round }.emit(context);
        }
        self.phase_ticks += 1;
        if self.phase_ticks == INTRO_TICKS {
            self.enter(Phase::Fight);
            Event::Fight { round: self.round }.emit(context);
        }
    }

    fn run_fight(&mut self, context: &mut Context<'_, Overtime>) {
        let mut intents =
            [Seat(0), Seat(1)].map(|seat| Intent::read(context.held(seat), context.pressed(seat)));
        if self.settings.training {
            self.run_training(&mut intents[1]);
        }
        if !self.move_fighters(intents, context) {
            return;
        }
        self.fly_projectiles(context);
        self.resolve_strikes(context);
        self.resolve_throws(intents, context);
        if self.settings.training {
            return;
        }
        self.clock_ticks = self.clock_ticks.saturating_sub(1);
        if self.fighters.iter().any(|fighter| fighter.health == 0) {
            self.hitstop_ticks = KNOCKOUT_HITSTOP_TICKS;
            self.end_round(Finish::Knockout, context);
        } else if self.clock_ticks == 0 {
            self.end_round(Finish::Time, context);
        }
    }

    /// Ends the round and counts the win. A drawn round counts for both, so that a match always
    /// ends.
    fn end_round(&mut self, finish: Finish, context: &mut Context<'_, Overtime>) {
        let winner = self.leader();
        for (seat, wins) in Seat::all(2).zip(&mut self.wins) {
            if winner.is_none_or(|winner| winner == seat) {
                *wins += 1;
            }
        }
        self.projectiles = [Projectile::NONE; 2];
        if self.fighters.iter().any(|fighter| fighter.action == Action::Held) {
            self.break_throw(context);
        }
        for fighter in &mut self.fighters {
            fighter.input.drop_request();
        }
        self.enter(Phase::Outro);
        Event::RoundEnd { round: self.round, finish, winner }.emit(context);
    }

    fn run_outro(&mut self, context: &mut Context<'_, Overtime>) {
        if !self.move_fighters([Intent::default(); 2], context) {
            return;
        }
        self.phase_ticks += 1;
        if self.phase_ticks >= POSE_TICK {
            let winner = self.leader();
            for (seat, fighter) in Seat::all(2).zip(&mut self.fighters) {
                fighter.pose(if winner == Some(seat) { Action::Cheer } else { Action::Slump });
            }
        }
        if self.phase_ticks < OUTRO_TICKS {
            return;
        }
        if self.is_decided() {
            self.enter(Phase::Over);
        } else {
            self.round += 1;
            self.reset_positions(START_POSITIONS);
            self.clock_ticks = full_clock(self.settings);
            self.enter(Phase::Intro);
        }
    }

    /// The seat whose fighter has more health, if they differ.
    fn leader(&self) -> Option<Seat> {
        match self.fighters[0].health.cmp(&self.fighters[1].health) {
            Ordering::Greater => Some(Seat(0)),
            Ordering::Less => Some(Seat(1)),
            Ordering::Equal => None,
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }
}
