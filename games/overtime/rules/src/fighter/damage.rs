//! What being touched by a move does to a fighter.

use serde::{Deserialize, Serialize};
use tickwright::Mpx;

use super::{Action, Fighter};
use crate::geometry::{Direction, Velocity};
use crate::moves::{Move, Weight};

/// Each hit of a combo does this much less than the one before, down to a floor.
const SCALING_STEP_PCT: u16 = 10;
const SCALING_FLOOR_PCT: u16 = 40;
const COUNTER_DAMAGE_PCT: u16 = 125;
const COUNTER_STUN_TICKS: u8 = 4;
/// The share of a special's or a super's damage that gets through a block.
const CHIP_PCT: u16 = 15;
const ARMOUR_DAMAGE_PCT: u16 = 50;
/// The share of lost health that comes back as meter, which lets the loser turn a round.
const METER_FROM_DAMAGE_PCT: u16 = 50;

/// How long a knocked-out fighter takes to tip over.
const TOPPLE_TICKS: u8 = 24;
const AIR_HIT_LAUNCH: Velocity = Velocity::px(6, 8);
/// The launch that keeps a fighter in the air for the next hit of the same move.
const JUGGLE_LAUNCH: Velocity = Velocity::px(8, 4);
const KNOCKOUT_LAUNCH: Velocity = Velocity::px(7, 16);

/// A run of hits with no chance to act between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Combo {
    pub(crate) hits: u8,
    pub(crate) damage: u16,
}

/// What happens when a move touches a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HitKind {
    Hit,
    /// The fighter is hit while starting a move of their own.
    Counter,
    Block,
    /// The fighter's armour absorbs the hit.
    Absorb,
}

impl Combo {
    pub(crate) const NONE: Combo = Combo { hits: 0, damage: 0 };

    /// Adds a hit that would do `damage` by itself, and returns its damage after the combo's
    /// scaling.
    pub(crate) fn add(&mut self, damage: u16) -> u16 {
        let lost_pct = (u16::from(self.hits) * SCALING_STEP_PCT).min(100 - SCALING_FLOOR_PCT);
        let scaled = percent_of(damage, 100 - lost_pct);
        self.hits = self.hits.saturating_add(1);
        self.damage = self.damage.saturating_add(scaled);
        scaled
    }
}

/// The damage that a move does to a fighter who blocks it.
fn chip(move_data: &Move) -> u16 {
    if move_data.id.weight() >= Weight::Special {
        percent_of(move_data.damage, CHIP_PCT)
    } else {
        0
    }
}

impl Fighter {
    /// What would happen if this strike or projectile touched the fighter now.
    pub(crate) fn hit_kind(&self, move_data: &Move) -> HitKind {
        match self.current_move() {
            None if self.guarding && move_data.height.is_blocked(self.stance) => HitKind::Block,
            Some(own)
                if self.armoured
                    && self.age < own.recovery_starts()
                    && move_data.id.weight() < Weight::Super =>
            {
                HitKind::Absorb
            }
            Some(own) if self.age < own.startup_ticks => HitKind::Counter,
            _ => HitKind::Hit,
        }
    }

    /// Takes one hit of a move, which pushes toward `away`, and returns the damage. Health stops at
    /// `least_health`.
    pub(crate) fn take_hit(
        &mut self,
        move_data: &Move,
        hit_number: u8,
        hit_kind: HitKind,
        away: Direction,
        least_health: u16,
    ) -> u16 {
        let damage = match hit_kind {
            HitKind::Hit => self.suffered.add(move_data.damage),
            HitKind::Counter => self.suffered.add(percent_of(move_data.damage, COUNTER_DAMAGE_PCT)),
            HitKind::Block => chip(move_data),
            HitKind::Absorb => percent_of(move_data.damage, ARMOUR_DAMAGE_PCT),
        };
        self.health = self.health.saturating_sub(damage).max(least_health);
        self.gain_meter(percent_of(damage, METER_FROM_DAMAGE_PCT));
        self.armoured = false;
        if hit_kind == HitKind::Absorb && self.health > 0 {
            return damage;
        }

        self.facing = away.opposite();
        self.guarding = false;
        let is_last = hit_number == move_data.hits;
        if self.health == 0 {
            self.fly_back(Action::KnockedOut, TOPPLE_TICKS, KNOCKOUT_LAUNCH);
        } else if hit_kind == HitKind::Block {
            self.guarding = true;
            self.slide_back(Action::BlockStun, move_data.block_stun_ticks, move_data.push);
        } else if let Some(launch) = move_data.launch.filter(|_| is_last) {
            self.fly_back(Action::Tumble, 0, launch);
        } else if self.is_airborne() {
            self.fly_back(Action::Tumble, 0, if is_last { AIR_HIT_LAUNCH } else { JUGGLE_LAUNCH });
        } else {
            let extra_ticks = if hit_kind == HitKind::Counter { COUNTER_STUN_TICKS } else { 0 };
            self.slide_back(
                Action::HitStun,
                move_data.hit_stun_ticks + extra_ticks,
                move_data.push,
            );
        }
        damage
    }

    /// Begins `action`, with the fighter sliding backward along the floor.
    pub(crate) fn slide_back(&mut self, action: Action, ticks: u8, speed: Mpx) {
        self.begin(action, ticks);
        self.vx = -speed * self.facing.sign();
    }

    /// Begins `action`, with the fighter launched backward into the air.
    fn fly_back(&mut self, action: Action, ticks: u8, speed: Velocity) {
        self.begin(action, ticks);
        self.launch(-speed.x * self.facing.sign(), speed.y);
    }
}

fn percent_of(amount: u16, percent: u16) -> u16 {
    (u32::from(amount) * u32::from(percent) / 100) as u16
}
