//! The course of a round, from its introduction to its verdict.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use tickwright::{Context, Seat};

use crate::fighter::{Action, Fighter};
use crate::game::TICKS_PER_SECOND;
use crate::geometry::Direction;
use crate::pad::Intent;
use crate::stage::MARK;
use crate::{Event, FighterId, Finish, Overtime, Settings};

pub(crate) const INTRO_TICKS: u8 = 75;
pub(crate) const OUTRO_TICKS: u8 = 170;
/// The tick of the outro from which the fighters show who won.
const POSE_TICK: u8 = 60;
pub(crate) const KNOCKOUT_HITSTOP_TICKS: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RoundPhase"))]
pub(crate) enum Phase {
    /// The fighters wait on their marks.
    Intro,
    Fight,
    /// The round is decided. Bodies come to rest, and nothing lands.
    Outro,
    /// The match has its outcome.
    Over,
}

pub(crate) fn on_their_marks([a, b]: [FighterId; 2]) -> [Fighter; 2] {
    [Fighter::new(a, -MARK, Direction::Right), Fighter::new(b, MARK, Direction::Left)]
}

pub(crate) fn full_clock(settings: Settings) -> u16 {
    u16::from(settings.round_seconds) * TICKS_PER_SECOND
}

impl Overtime {
    /// Runs one tick of whichever phase the round is in.
    pub(crate) fn play_round(&mut self, context: &mut Context<'_, Overtime>) {
        match self.phase {
            Phase::Intro => self.introduce(context),
            Phase::Fight => self.fight(context),
            Phase::Outro => self.wind_down(context),
            Phase::Over => {}
        }
    }

    /// Whether someone has won enough rounds, though the last may still be winding down.
    pub(crate) fn is_decided(&self) -> bool {
        self.wins.iter().any(|&wins| wins >= self.settings.rounds_to_win)
    }

    fn introduce(&mut self, context: &mut Context<'_, Overtime>) {
        if self.phase_ticks == 0 {
            Event::RoundStart { round: self.round }.emit(context);
        }
        self.phase_ticks += 1;
        if self.phase_ticks == INTRO_TICKS {
            self.enter(Phase::Fight);
            Event::Fight { round: self.round }.emit(context);
        }
    }

    fn fight(&mut self, context: &mut Context<'_, Overtime>) {
        let intents =
            [Seat(0), Seat(1)].map(|seat| Intent::read(context.held(seat), context.pressed(seat)));
        if !self.move_fighters(intents, context) {
            return;
        }
        self.exchange_strikes(context);
        self.clock_ticks = self.clock_ticks.saturating_sub(1);
        if self.fighters.iter().any(|fighter| fighter.health == 0) {
            self.hitstop_ticks = KNOCKOUT_HITSTOP_TICKS;
            self.finish(Finish::Knockout, context);
        } else if self.clock_ticks == 0 {
            self.finish(Finish::Time, context);
        }
    }

    /// A drawn round counts for both, so that a match always ends.
    fn finish(&mut self, finish: Finish, context: &mut Context<'_, Overtime>) {
        let winner = self.leader();
        for (seat, wins) in Seat::all(2).zip(&mut self.wins) {
            *wins += u8::from(winner.is_none_or(|winner| winner == seat));
        }
        self.enter(Phase::Outro);
        Event::RoundEnd { round: self.round, finish, winner }.emit(context);
    }

    fn wind_down(&mut self, context: &mut Context<'_, Overtime>) {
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
            self.fighters = on_their_marks(self.fighters.map(|fighter| fighter.id));
            self.order = Direction::Right;
            self.clock_ticks = full_clock(self.settings);
            self.enter(Phase::Intro);
        }
    }

    /// Who has more health.
    fn leader(&self) -> Option<Seat> {
        match self.fighters[0].health.cmp(&self.fighters[1].health) {
            Ordering::Greater => Some(Seat(0)),
            Ordering::Less => Some(Seat(1)),
            Ordering::Equal => None,
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }
}
