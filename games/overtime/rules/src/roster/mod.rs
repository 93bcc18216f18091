//! Who can be played. Each fighter is one table, checked while the crate compiles.

mod auditor;
mod boss;
mod intern;

use serde::{Deserialize, Serialize};
use tickwright::Mpx;

use crate::geometry::Rect;
use crate::moves::{Move, MoveId, Stance};

/// Every fighter, in the order of [`FighterId`].
pub(crate) static ROSTER: [FighterSpec; 3] =
    [intern::INTERN.checked(), auditor::AUDITOR.checked(), boss::BOSS.checked()];

/// One of the fighters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum FighterId {
    /// Quick, and best up close.
    #[default]
    Intern,
    /// Keeps her distance, and throws things.
    Auditor,
    /// Slow, and deadly once he has hold of someone.
    Boss,
}

/// All that is fixed about a fighter. Lengths are in milli-pixels, and speeds in those a tick.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FighterSpec {
    pub(crate) id: FighterId,
    pub(crate) name: &'static str,
    /// How the fighter plays, in a word. `about` says it in a line.
    pub(crate) style: &'static str,
    pub(crate) about: &'static str,
    pub(crate) forward_speed: Mpx,
    pub(crate) backward_speed: Mpx,
    /// The speed that a dash starts at, and slides down from.
    pub(crate) dash_speed: Mpx,
    pub(crate) jump_vx: Mpx,
    pub(crate) jump_vy: Mpx,
    /// Half the width of the body that the other fighter cannot walk through.
    pub(crate) half_width: Mpx,
    pub(crate) standing_box: Rect,
    pub(crate) crouching_box: Rect,
    pub(crate) airborne_box: Rect,
    /// The fighter's moves, in the order of [`MoveId`].
    #[serde(serialize_with = "as_list")]
    pub(crate) moves: [Move; MoveId::COUNT],
}

/// Serialises the moves as a list. To serde an array is a tuple, which the page would have to index
/// by constants.
fn as_list<S: serde::Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    moves.serialize(serializer)
}

impl FighterId {
    pub(crate) fn spec(self) -> &'static FighterSpec {
        #[cfg(test)]
        if let Some(roster) = crate::tests::ROSTER_OVERRIDE.get() {
            return &roster[self as usize];
        }
        &ROSTER[self as usize]
    }
}

impl FighterSpec {
    pub(crate) fn move_data(&self, id: MoveId) -> &Move {
        &self.moves[id as usize]
    }

    /// Where the fighter can be hit, limbs aside.
    pub(crate) fn body_box(&self, stance: Stance) -> Rect {
        match stance {
            Stance::Standing => self.standing_box,
            Stance::Crouching => self.crouching_box,
            Stance::Airborne => self.airborne_box,
        }
    }

    const fn checked(self) -> FighterSpec {
        match self.check() {
            Ok(()) => self,
            Err(reason) => panic!("{}", reason),
        }
    }

    const fn check(&self) -> Result<(), &'static str> {
        if self.half_width.0 <= 0 || self.jump_vy.0 <= 0 {
            return Err("a fighter needs a width and a jump");
        }
        if self.standing_box.is_empty()
            || self.crouching_box.is_empty()
            || self.airborne_box.is_empty()
        {
            return Err("a fighter's boxes must have an area");
        }
        let mut index = 0;
        while index < MoveId::COUNT {
            if self.moves[index].id as usize != index {
                return Err("moves must be in the order of their ids");
            }
            if let Err(reason) = self.moves[index].check() {
                return Err(reason);
            }
            index += 1;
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
    fn a_bad_table_is_refused_with_its_reason() {
        let refusal = |spoil: fn(&mut FighterSpec)| {
            let mut spec = INTERN;
            spoil(&mut spec);
            spec.check().unwrap_err()
        };
        assert!(refusal(|spec| spec.jump_vy = Mpx::ZERO).contains("a jump"));
        assert!(refusal(|spec| spec.crouching_box.top = Mpx::ZERO).contains("area"));
        assert!(refusal(|spec| spec.moves.swap(0, 1)).contains("order"));
        assert!(refusal(|spec| spec.moves[5].startup_ticks = 0).contains("a tick or more"));
    }
}
