//! Training: the dummy, the refills, and measuring each exchange.

use serde::{Deserialize, Serialize};
use tickwright::{Mpx, Seat};

use crate::Overtime;
use crate::fighter::{Action, HitKind, MAX_HEALTH, MAX_METER};
use crate::moves::{Height, MoveId};
use crate::pad::Intent;
use crate::stage::{START_POSITIONS, WALL};
use crate::strike::Strike;

/// Health and meter come back after this long with nobody hurt and no super under way.
const REFILL_TICKS: u8 = 45;
/// How far from a cornered dummy a reset puts seat 0.
const CORNER_GAP: Mpx = Mpx::px(240);

/// A command that either seat may send. Outside training it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum TrainingCommand {
    /// Sets what seat 1 does.
    Dummy(Dummy),
    /// Puts both fighters in place, with full health and meter.
    Reset(Spot),
}

/// What seat 1 does in training.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Dummy {
    /// Stands, and takes what comes.
    Stand,
    /// Crouches, and takes what comes.
    Crouch,
    /// Blocks everything that can be blocked, without giving ground.
    Block,
    /// Jumps on the spot.
    Jump,
    /// Follows its seat's input: a player, a tape or a bot.
    Input,
}

/// Where a reset puts the fighters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Spot {
    /// With the dummy in the left corner.
    Left,
    /// At their starting positions.
    Middle,
    /// With the dummy in the right corner.
    Right,
}

/// The state of training mode. It never changes in an ordinary match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Training {
    pub(crate) dummy: Dummy,
    /// What each seat did to the other in the last exchange, which lasts from a touch until both
    /// have been able to act.
    tallies: [Tally; 2],
    /// Whether each seat has been able to act since the last exchange.
    recovered: [bool; 2],
    /// For how many ticks seat 0 could act while seat 1 could not. It is negative if seat 1 was
    /// first.
    lead_ticks: i8,
    calm_ticks: u8,
}

/// What one fighter's moves did to the other, who had no chance to act between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Tally {
    /// How many moves touched.
    moves: u8,
    /// The last move that touched.
    last_move: MoveId,
    /// How many hits landed.
    hits: u8,
    /// How many hits were blocked, or taken on armour.
    blocked: u8,
    /// The health that all of them took.
    damage: u16,
}

impl TrainingCommand {
    pub(crate) const ALL: [TrainingCommand; 8] = [
        TrainingCommand::Dummy(Dummy::Stand),
        TrainingCommand::Dummy(Dummy::Crouch),
        TrainingCommand::Dummy(Dummy::Block),
        TrainingCommand::Dummy(Dummy::Jump),
        TrainingCommand::Dummy(Dummy::Input),
        TrainingCommand::Reset(Spot::Left),
        TrainingCommand::Reset(Spot::Middle),
        TrainingCommand::Reset(Spot::Right),
    ];
}

impl Training {
    pub(crate) const START: Training = Training {
        dummy: Dummy::Stand,
        tallies: [Tally::NONE; 2],
        recovered: [true; 2],
        lead_ticks: 0,
        calm_ticks: REFILL_TICKS,
    };

    /// What each seat did in the last exchange, if any of its moves touched.
    pub(crate) fn exchange(&self) -> [Option<Tally>; 2] {
        self.tallies.map(|tally| (tally.moves > 0).then_some(tally))
    }

    pub(crate) fn advantage(&self) -> Option<i8> {
        let has_touched = self.tallies != [Tally::NONE; 2];
        (has_touched && self.recovered == [true; 2]).then_some(self.lead_ticks)
    }

    /// Counts a strike by `attacker` that did `damage`, and measures the advantage from it.
    pub(crate) fn note_contact(&mut self, attacker: Seat, strike: &Strike, damage: u16) {
        let victim = 1 - attacker.index();
        if self.recovered == [true; 2] {
            self.tallies = [Tally::NONE; 2];
        } else if self.recovered[victim] {
            self.tallies[attacker.index()] = Tally::NONE;
        }
        self.tallies[attacker.index()].add(strike, damage);
        self.recovered = [false; 2];
        self.lead_ticks = 0;
        self.calm_ticks = 0;
    }
}

impl Tally {
    const NONE: Tally =
        Tally { moves: 0, last_move: MoveId::StandLight, hits: 0, blocked: 0, damage: 0 };

    fn add(&mut self, strike: &Strike, damage: u16) {
        let id = strike.move_data.id;
        let is_same_move = self.moves > 0 && id == self.last_move && strike.hit_number > 1;
        if !is_same_move {
            self.moves = self.moves.saturating_add(1);
            self.last_move = id;
        }
        match strike.hit_kind {
            HitKind::Hit | HitKind::Counter => self.hits = self.hits.saturating_add(1),
            HitKind::Block | HitKind::Absorb => self.blocked = self.blocked.saturating_add(1),
        }
        self.damage = self.damage.saturating_add(damage);
    }
}

impl Overtime {
    pub(crate) fn apply_training_command(&mut self, command: TrainingCommand) {
        match command {
            TrainingCommand::Dummy(dummy) => self.training.dummy = dummy,
            TrainingCommand::Reset(spot) => {
                self.reset_positions(match spot {
                    Spot::Left => [CORNER_GAP - WALL, -WALL],
                    Spot::Middle => START_POSITIONS,
                    Spot::Right => [WALL - CORNER_GAP, WALL],
                });
                self.training = Training { dummy: self.training.dummy, ..Training::START };
                self.refill();
            }
        }
    }

    /// Replaces the dummy's intent, measures the exchange and refills. It runs before the fighters
    /// act.
    pub(crate) fn run_training(&mut self, dummy: &mut Intent) {
        let idle = Intent::default();
        *dummy = match self.training.dummy {
            Dummy::Stand => idle,
            Dummy::Crouch => Intent { crouch: true, ..idle },
            Dummy::Jump => Intent { jump: true, ..idle },
            Dummy::Input => *dummy,
            Dummy::Block => {
                let attack = self.fighters[0].current_move();
                let force_block = attack.is_some() || self.projectiles[0].is_flying();
                Intent {
                    force_block,
                    crouch: attack.is_some_and(|move_data| move_data.height == Height::Low),
                    ..idle
                }
            }
        };
        if self.frozen_ticks() == 0 {
            self.measure_advantage();
            self.refill_when_idle();
        }
    }

    fn measure_advantage(&mut self) {
        let Training { recovered, lead_ticks, .. } = &mut self.training;
        for (recovered, fighter) in recovered.iter_mut().zip(&self.fighters) {
            *recovered |= fighter.is_ready();
        }
        match recovered {
            [true, false] => *lead_ticks = lead_ticks.saturating_add(1),
            [false, true] => *lead_ticks = lead_ticks.saturating_sub(1),
            _ => {}
        }
    }

    fn refill_when_idle(&mut self) {
        let is_busy = self.fighters.iter().any(|fighter| {
            let in_super =
                fighter.current_move().is_some_and(|move_data| move_data.id == MoveId::Super);
            in_super || fighter.suffered.hits > 0 || fighter.action == Action::Held
        });
        let calm_ticks = &mut self.training.calm_ticks;
        *calm_ticks = if is_busy { 0 } else { (*calm_ticks + 1).min(REFILL_TICKS) };
        if *calm_ticks == REFILL_TICKS {
            self.refill();
        }
    }

    fn refill(&mut self) {
        for fighter in &mut self.fighters {
            fighter.health = MAX_HEALTH;
            fighter.meter = MAX_METER;
        }
    }
}
