//! The shape of a move, and what follows from it.

mod build;
mod id;

pub(crate) use id::{Hold, Stance};
pub use id::{MoveId, Weight};
use serde::{Deserialize, Serialize};
use tickwright::Mpx;

use crate::geometry::{Rect, Velocity};
use crate::projectile::Flight;

/// A move that has touched can be cancelled until this many ticks after its active ones.
const CANCEL_TICKS: u8 = 4;

/// One attack. Lengths are in milli-pixels.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Move {
    pub(crate) id: MoveId,
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// The move can first hit this many ticks after the tick that starts it.
    pub(crate) startup_ticks: u8,
    pub(crate) active_ticks: u8,
    pub(crate) recovery_ticks: u8,
    /// Where the move hits or grabs, or the box that its projectile starts with.
    pub(crate) hit_box: Rect,
    /// The outstretched limb, which can be hit from the first active tick to the end of the move.
    pub(crate) limb_box: Option<Rect>,
    pub(crate) effect: Effect,
    pub(crate) protection: Protection,
    /// The attacker sets off at this speed on the first active tick.
    pub(crate) travel: Option<Velocity>,
    pub(crate) height: Height,
    /// How many times the move hits, evenly spread over the active ticks.
    pub(crate) hits: u8,
    /// The damage of each hit, before a combo's scaling.
    pub(crate) damage: u16,
    pub(crate) hit_stun_ticks: u8,
    pub(crate) block_stun_ticks: u8,
    /// The speed at which the victim starts to slide away.
    pub(crate) push: Mpx,
    /// The last hit knocks down, sending the victim off at this speed.
    pub(crate) launch: Option<Velocity>,
}

/// What a move does with its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Effect {
    Strike,
    Throw { hold_ticks: u8 },
    Toss(Flight),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Protection {
    None,
    /// Nothing touches the attacker up to and including the first active tick.
    Invulnerable,
    /// Until it recovers, the attacker takes one hit at half damage without flinching.
    Armour,
}

/// How a move must be blocked: `high` standing, `low` crouching, `mid` either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Height {
    High,
    Mid,
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum MovePart {
    Startup,
    Active,
    Recovery,
    /// A throw that has caught someone.
    Hold,
}

impl Height {
    pub(crate) fn is_blocked(self, stance: Stance) -> bool {
        match stance {
            Stance::Standing => self != Height::Low,
            Stance::Crouching => self != Height::High,
            Stance::Airborne => false,
        }
    }
}

impl Move {
    pub(crate) fn total_ticks(&self) -> u8 {
        self.recovery_starts() + self.recovery_ticks
    }

    pub(crate) fn recovery_starts(&self) -> u8 {
        self.startup_ticks + self.active_ticks
    }

    /// The part that the move is in at `age`, the ticks spent in that part, and its length.
    pub(crate) fn part(&self, age: u8) -> (MovePart, u8, u8) {
        if age < self.startup_ticks {
            (MovePart::Startup, age, self.startup_ticks)
        } else if age < self.recovery_starts() {
            (MovePart::Active, age - self.startup_ticks, self.active_ticks)
        } else {
            (MovePart::Recovery, age - self.recovery_starts(), self.recovery_ticks)
        }
    }

    /// Which of the move's hits is out at `age`, counted from 1, or 0 if none is.
    pub(crate) fn hit_at(&self, age: u8) -> u8 {
        match self.part(age) {
            (MovePart::Active, ticks, length) => {
                (u16::from(ticks) * u16::from(self.hits) / u16::from(length)) as u8 + 1
            }
            _ => 0,
        }
    }

    pub(crate) fn is_throw(&self) -> bool {
        matches!(self.effect, Effect::Throw { .. })
    }

    /// Whether `next` may cut this move short at `age`, given that it has touched. A cancel always
    /// goes to a heavier move, so every chain ends.
    pub(crate) fn cancels_into(&self, next: MoveId, age: u8) -> bool {
        !self.is_throw()
            && next != MoveId::Throw
            && next.weight() > self.id.weight()
            && age < self.recovery_starts() + CANCEL_TICKS
    }
}
