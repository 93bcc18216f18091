//! Who can be played. Each fighter is one table, checked while the crate compiles.

mod intern;

use serde::{Deserialize, Serialize};
use tickwright::Mpx;

use crate::geometry::Rect;
use crate::moves::{Button, Move, Stance};

/// Every fighter, in the order of [`FighterId`].
pub(crate) static ROSTER: &[FighterSpec] = &[intern::INTERN.checked()];

/// One of the fighters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum FighterId {
    /// Quick, and best up close.
    #[default]
    Intern,
}

/// All that is fixed about a fighter. Lengths are in milli-pixels, and speeds in those a tick.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FighterSpec {
    pub(crate) id: FighterId,
    pub(crate) name: &'static str,
    pub(crate) health: u16,
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) forward_speed: Mpx,
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) backward_speed: Mpx,
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) jump_vx: Mpx,
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) jump_vy: Mpx,
    /// Half the width of the body that the other fighter cannot walk through.
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) half_width: Mpx,
    pub(crate) standing_box: Rect,
    pub(crate) crouching_box: Rect,
    pub(crate) airborne_box: Rect,
    pub(crate) moves: &'static [Move],
}

impl FighterId {
    pub(crate) fn spec(self) -> &'static FighterSpec {
        &ROSTER[self as usize]
    }
}

impl FighterSpec {
    /// Where the fighter can be hit, limbs aside.
    pub(crate) fn body_box(&self, stance: Stance) -> Rect {
        match stance {
            Stance::Standing => self.standing_box,
            Stance::Crouching => self.crouching_box,
            Stance::Airborne => self.airborne_box,
        }
    }

    /// The place in `moves` of what `button` does in `stance`.
    pub(crate) const fn find_move(&self, stance: Stance, button: Button) -> Option<u8> {
        let mut index = 0;
        while index < self.moves.len() {
            let row = &self.moves[index];
            if row.stance as u8 == stance as u8 && row.button as u8 == button as u8 {
                return Some(index as u8);
            }
            index += 1;
        }
        None
    }

    const fn checked(self) -> FighterSpec {
        match self.check() {
            Ok(()) => self,
            Err(reason) => panic!("{}", reason),
        }
    }

    const fn check(&self) -> Result<(), &'static str> {
        if self.health == 0 || self.half_width.0 <= 0 || self.jump_vy.0 <= 0 {
            return Err("a fighter needs health, a width and a jump");
        }
        if self.standing_box.is_empty()
            || self.crouching_box.is_empty()
            || self.airborne_box.is_empty()
        {
            return Err("a fighter's boxes must have an area");
        }
        let mut index = 0;
        while index < self.moves.len() {
            let row = &self.moves[index];
            if let Err(reason) = row.check() {
                return Err(reason);
            }
            match self.find_move(row.stance, row.button) {
                Some(found) if found as usize == index => index += 1,
                _ => return Err("two moves share a stance and a button"),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::intern::INTERN;
    use super::*;

    #[test]
    fn each_id_finds_its_own_table() {
        assert!(ROSTER.iter().enumerate().all(|(index, spec)| spec.id as usize == index));
    }

    #[test]
    fn every_button_does_something_in_every_stance() {
        for spec in ROSTER {
            for stance in [Stance::Standing, Stance::Crouching, Stance::Airborne] {
                for button in [Button::Light, Button::Heavy] {
                    assert!(spec.find_move(stance, button).is_some(), "{stance:?} {button:?}");
                }
            }
        }
    }

    #[test]
    fn a_bad_table_is_refused_with_its_reason() {
        const JAB: Move = INTERN.moves[0];
        let refusal = |spec: FighterSpec| spec.check().unwrap_err();
        let flat = Rect::px([0, 9], [0, 0]);
        assert!(refusal(FighterSpec { health: 0, ..INTERN }).contains("needs health"));
        assert!(refusal(FighterSpec { crouching_box: flat, ..INTERN }).contains("area"));
        assert!(refusal(FighterSpec { moves: &[JAB, JAB], ..INTERN }).contains("share"));
        let moves = &[Move { startup_ticks: 0, ..JAB }];
        assert!(refusal(FighterSpec { moves, ..INTERN }).contains("a tick or more"));
    }
}
