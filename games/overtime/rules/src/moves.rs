//! The shape of a move table, and what makes a row of it valid.

use serde::{Deserialize, Serialize};
use tickwright::Mpx;

use crate::game::TICKS_PER_SECOND;
use crate::geometry::Rect;

/// Names a move for the scene, which has an animation for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum MoveId {
    Jab,
    SideKick,
    ShinKick,
    Uppercut,
    AirPunch,
    FlyingKick,
}

/// An attack button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Button {
    Light,
    Heavy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Stance {
    Standing,
    Crouching,
    Airborne,
}

/// How a move must be blocked: `high` standing, `low` crouching, `mid` either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Height {
    High,
    Mid,
    Low,
}

/// One attack. Lengths are in milli-pixels.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Move {
    pub(crate) id: MoveId,
    pub(crate) name: &'static str,
    pub(crate) stance: Stance,
    pub(crate) button: Button,
    /// The move can first hit this many ticks after the tick that starts it.
    pub(crate) startup_ticks: u8,
    pub(crate) active_ticks: u8,
    pub(crate) recovery_ticks: u8,
    pub(crate) hit_box: Rect,
    /// The outstretched limb, which can be hit from the first active tick to the end of the move.
    pub(crate) limb_box: Rect,
    pub(crate) height: Height,
    pub(crate) on_hit: Impact,
    pub(crate) on_block: Impact,
}

/// What a move does to the fighter it touches.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Impact {
    pub(crate) damage: u16,
    /// Both fighters freeze for this long, before the stun starts to count.
    pub(crate) hitstop_ticks: u8,
    pub(crate) stun_ticks: u8,
    /// The speed at which the victim starts to slide away.
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) push: Mpx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum MovePart {
    Startup,
    Active,
    Recovery,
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
    pub(crate) const fn total_ticks(&self) -> u16 {
        self.startup_ticks as u16 + self.active_ticks as u16 + self.recovery_ticks as u16
    }

    /// The part that the move is in at `age`, the ticks spent in that part, and its length.
    pub(crate) fn part(&self, age: u8) -> (MovePart, u8, u8) {
        let recovery_starts = self.startup_ticks + self.active_ticks;
        if age < self.startup_ticks {
            (MovePart::Startup, age, self.startup_ticks)
        } else if age < recovery_starts {
            (MovePart::Active, age - self.startup_ticks, self.active_ticks)
        } else {
            (MovePart::Recovery, age - recovery_starts, self.recovery_ticks)
        }
    }

    pub(crate) const fn check(&self) -> Result<(), &'static str> {
        let (hit, block) = (&self.on_hit, &self.on_block);
        if self.startup_ticks == 0 || self.active_ticks == 0 || self.recovery_ticks == 0 {
            Err("every part of a move must last a tick or more")
        } else if self.total_ticks() > u8::MAX as u16 {
            Err("a move must be over in 255 ticks")
        } else if self.total_ticks() <= TICKS_PER_SECOND / 4 {
            // Any closer, and a rollback could take two uses of the move for one event.
            Err("a move must last over a quarter of a second")
        } else if self.hit_box.is_empty() || self.limb_box.is_empty() {
            Err("a move's boxes must have an area")
        } else if hit.damage <= block.damage || hit.stun_ticks < block.stun_ticks {
            Err("blocking a move must be better than being hit by it")
        } else if block.stun_ticks == 0 || hit.push.0 <= 0 || block.push.0 <= 0 {
            Err("a move must stun and push away")
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FighterId;

    fn refusal(spoil: impl FnOnce(&mut Move)) -> &'static str {
        let mut jab = FighterId::Intern.spec().moves[0];
        spoil(&mut jab);
        jab.check().unwrap_err()
    }

    #[test]
    fn a_bad_row_is_refused_with_its_reason() {
        assert!(refusal(|jab| jab.active_ticks = 0).contains("a tick or more"));
        assert!(refusal(|jab| jab.recovery_ticks = 250).contains("255 ticks"));
        assert!(refusal(|jab| jab.recovery_ticks = 8).contains("quarter of a second"));
        assert!(refusal(|jab| jab.hit_box = Rect::px([9, 1], [0, 9])).contains("area"));
        assert!(refusal(|jab| jab.on_block.damage = 40).contains("better than being hit"));
        assert!(refusal(|jab| jab.on_hit.push = Mpx::ZERO).contains("push away"));
    }
}
