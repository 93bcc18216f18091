//! Writing an entry of a move table, and what makes one valid. Arguments are in pixels and ticks.

use tickwright::Mpx;

use super::{Effect, Height, Move, MoveId, Protection};
use crate::game::TICKS_PER_SECOND;
use crate::geometry::{Rect, Velocity};
use crate::projectile::Flight;

impl Move {
    /// A single strike that can be blocked either way. It needs a box, damage and stun.
    pub(crate) const fn new(id: MoveId, name: &'static str, ticks: [u8; 3]) -> Move {
        let [startup_ticks, active_ticks, recovery_ticks] = ticks;
        Move {
            id,
            name,
            about: "",
            startup_ticks,
            active_ticks,
            recovery_ticks,
            hit_box: Rect::px([0, 0], [0, 0]),
            limb_box: None,
            effect: Effect::Strike,
            protection: Protection::None,
            travel: None,
            height: Height::Mid,
            hits: 1,
            damage: 0,
            hit_stun_ticks: 0,
            block_stun_ticks: 0,
            push: Mpx::ZERO,
            launch: None,
        }
    }

    pub(crate) const fn about(self, about: &'static str) -> Move {
        Move { about, ..self }
    }

    pub(crate) const fn hit_box(self, across: [i32; 2], up: [i32; 2]) -> Move {
        Move { hit_box: Rect::px(across, up), ..self }
    }

    /// Gives the move an outstretched limb that reaches this far, at the height of the hit box.
    pub(crate) const fn limb(self, reach: i32) -> Move {
        let limb = Rect { left: Mpx::ZERO, right: Mpx::px(reach), ..self.hit_box };
        Move { limb_box: Some(limb), ..self }
    }

    pub(crate) const fn height(self, height: Height) -> Move {
        Move { height, ..self }
    }

    pub(crate) const fn throw(self, hold_ticks: u8) -> Move {
        Move { effect: Effect::Throw { hold_ticks }, ..self }
    }

    pub(crate) const fn toss(self, flight: Flight) -> Move {
        Move { effect: Effect::Toss(flight), ..self }
    }

    pub(crate) const fn travel(self, forward: i32, up: i32) -> Move {
        Move { travel: Some(Velocity::px(forward, up)), ..self }
    }

    pub(crate) const fn invulnerable(self) -> Move {
        Move { protection: Protection::Invulnerable, ..self }
    }

    pub(crate) const fn armoured(self) -> Move {
        Move { protection: Protection::Armour, ..self }
    }

    pub(crate) const fn damage(self, damage: u16) -> Move {
        Move { damage, ..self }
    }

    pub(crate) const fn hits(self, hits: u8) -> Move {
        Move { hits, ..self }
    }

    pub(crate) const fn stun(self, hit_stun_ticks: u8, block_stun_ticks: u8, push: i32) -> Move {
        Move { hit_stun_ticks, block_stun_ticks, push: Mpx::px(push), ..self }
    }

    pub(crate) const fn launch(self, away: i32, up: i32) -> Move {
        Move { launch: Some(Velocity::px(away, up)), ..self }
    }

    pub(crate) const fn check(&self) -> Result<(), &'static str> {
        let total_ticks =
            self.startup_ticks as u16 + self.active_ticks as u16 + self.recovery_ticks as u16;
        if self.startup_ticks == 0 || self.active_ticks == 0 || self.recovery_ticks == 0 {
            return Err("every part of a move must last a tick or more");
        } else if total_ticks > i8::MAX as u16 {
            return Err("a move must be over in 127 ticks");
        } else if total_ticks <= TICKS_PER_SECOND / 4 {
            // Any closer, and a rollback could take two uses of the move for one event.
            return Err("a move must last over a quarter of a second");
        } else if self.hit_box.is_empty() || self.damage == 0 || self.hits == 0 {
            return Err("a move needs a box with an area, and damage");
        }
        match self.effect {
            Effect::Throw { .. } if self.launch.is_none() => Err("a throw must knock down"),
            Effect::Throw { .. } => Ok(()),
            Effect::Strike if !self.active_ticks.is_multiple_of(self.hits) => {
                Err("a move's hits must share its active ticks equally")
            }
            _ if self.block_stun_ticks == 0 || self.push.0 <= 0 => {
                Err("a move must stun and push away")
            }
            _ if self.hit_stun_ticks < self.block_stun_ticks => {
                Err("blocking a move must be better than being hit by it")
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FighterId;

    #[test]
    fn a_bad_row_is_refused_with_its_reason() {
        let jab = FighterId::Intern.spec().moves[0];
        for (move_data, reason) in [
            (Move { active_ticks: 0, ..jab }, "a tick or more"),
            (Move { recovery_ticks: 250, ..jab }, "127 ticks"),
            (Move { recovery_ticks: 8, ..jab }, "quarter of a second"),
            (jab.hit_box([9, 1], [0, 9]), "area"),
            (jab.throw(20), "knock down"),
            (jab.hits(2), "equally"),
            (jab.stun(9, 9, 0), "push away"),
            (jab.stun(9, 10, 8), "better than being hit"),
        ] {
            assert!(move_data.check().unwrap_err().contains(reason), "{reason}");
        }
    }
}
