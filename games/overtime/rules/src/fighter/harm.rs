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
/// What gets through a block, of a special or a super.
const CHIP_PCT: u16 = 15;
const ARMOUR_DAMAGE_PCT: u16 = 50;
/// The share of lost health that comes back as meter, which lets the loser turn a round.
const METER_FROM_DAMAGE_PCT: u16 = 50;

/// How long a knocked-out fighter takes to tip over.
const TOPPLE_TICKS: u8 = 24;
const AIR_HIT_LAUNCH: Velocity = Velocity::px(6, 8);
/// Keeps a fighter in the air for the next hit of the same move.
const JUGGLE_LAUNCH: Velocity = Velocity::px(8, 4);
const KNOCKOUT_LAUNCH: Velocity = Velocity::px(7, 16);

/// Hits with no chance to act between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Combo {
    pub(crate) hits: u8,
    pub(crate) damage: u16,
}

/// How a fighter meets a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reception {
    Hit,
    /// Hit while starting a move of their own.
    Counter,
    Block,
    /// Taken on armour.
    Absorb,
}

impl Combo {
    pub(crate) const NONE: Combo = Combo { hits: 0, damage: 0 };

    /// Adds a hit that would do `damage` by itself, and returns what it does here.
    pub(crate) fn add(&mut self, damage: u16) -> u16 {
        let lost_pct = (u16::from(self.hits) * SCALING_STEP_PCT).min(100 - SCALING_FLOOR_PCT);
        let scaled = share(damage, 100 - lost_pct);
        (self.hits, self.damage) =
            (self.hits.saturating_add(1), self.damage.saturating_add(scaled));
        scaled
    }
}

/// What `row` takes from a fighter who blocks it.
fn chip(row: &Move) -> u16 {
    if row.id.weight() >= Weight::Special { share(row.damage, CHIP_PCT) } else { 0 }
}

impl Fighter {
    /// How they would meet the strike or projectile `row`, as they are now.
    pub(crate) fn reception(&self, row: &Move) -> Reception {
        match self.attack() {
            None if self.guarding && row.height.is_blocked(self.stance) => Reception::Block,
            Some(own)
                if self.armoured
                    && self.age < own.recovery_starts()
                    && row.id.weight() < Weight::Super =>
            {
                Reception::Absorb
            }
            Some(own) if self.age < own.startup_ticks => Reception::Counter,
            _ => Reception::Hit,
        }
    }

    /// Takes hit number `nth` of `row`, which pushes toward `away`, and returns the damage. Health
    /// stops at `least_health`.
    pub(crate) fn suffer(
        &mut self,
        (row, nth): (&Move, u8),
        reception: Reception,
        away: Direction,
        least_health: u16,
    ) -> u16 {
        let damage = match reception {
            Reception::Hit => self.suffered.add(row.damage),
            Reception::Counter => self.suffered.add(share(row.damage, COUNTER_DAMAGE_PCT)),
            Reception::Block => chip(row),
            Reception::Absorb => share(row.damage, ARMOUR_DAMAGE_PCT),
        };
        self.health = self.health.saturating_sub(damage).max(least_health);
        self.gain_meter(share(damage, METER_FROM_DAMAGE_PCT));
        self.armoured = false;
        if reception == Reception::Absorb && self.health > 0 {
            return damage;
        }

        (self.facing, self.guarding) = (away.opposite(), false);
        let is_last = nth == row.hits;
        if self.health == 0 {
            self.fall(Action::KnockedOut, TOPPLE_TICKS, KNOCKOUT_LAUNCH);
        } else if reception == Reception::Block {
            self.guarding = true;
            self.reel(Action::BlockStun, row.block_stun_ticks, row.push);
        } else if let Some(launch) = row.launch.filter(|_| is_last) {
            self.fall(Action::Tumble, 0, launch);
        } else if self.is_airborne() {
            self.fall(Action::Tumble, 0, if is_last { AIR_HIT_LAUNCH } else { JUGGLE_LAUNCH });
        } else {
            let extra_ticks = if reception == Reception::Counter { COUNTER_STUN_TICKS } else { 0 };
            self.reel(Action::HitStun, row.hit_stun_ticks + extra_ticks, row.push);
        }
        damage
    }

    /// Slides backward.
    pub(crate) fn reel(&mut self, action: Action, ticks: u8, speed: Mpx) {
        self.begin(action, ticks);
        self.vx = -speed * self.facing.sign();
    }

    /// Flies backward.
    fn fall(&mut self, action: Action, ticks: u8, speed: Velocity) {
        self.begin(action, ticks);
        self.launch(-speed.x * self.facing.sign(), speed.y);
    }
}

fn share(amount: u16, percent: u16) -> u16 {
    (u32::from(amount) * u32::from(percent) / 100) as u16
}
