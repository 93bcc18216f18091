//! Where bodies may be: between the walls, and not inside each other.

use serde::{Deserialize, Serialize};
use tickwright::Mpx;

use crate::fighter::{Action, Fighter};
use crate::geometry::Direction;

/// How far from the middle a fighter's feet may go.
pub(crate) const WALL: Mpx = Mpx::px(720);
/// Where each seat starts a round.
pub(crate) const START_POSITIONS: [Mpx; 2] = [Mpx::px(-200), Mpx::px(200)];
/// The furthest that an attacker recoils from a cornered victim. A hit from further away was a
/// projectile's.
const RECOIL_RANGE: Mpx = Mpx::px(330);

/// Where a match is fought. It changes only the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum StageId {
    OpenPlan,
    Boardroom,
}

/// Puts fighters who have just moved where they may be.
///
/// `order` is the direction from seat 0 to seat 1. It is kept when they share an x, which breaks
/// that tie without favouring a seat and means that nobody can jump in behind a cornered fighter.
pub(crate) fn resolve_collisions(fighters: &mut [Fighter; 2], order: &mut Direction) {
    let [a, b] = fighters;
    let recoil_a = recoil(a, b);
    let recoil_b = recoil(b, a);
    a.x = (a.x + recoil_a).clamp(-WALL, WALL);
    b.x = (b.x + recoil_b).clamp(-WALL, WALL);

    if a.x != b.x {
        *order = if a.x < b.x { Direction::Right } else { Direction::Left };
    }
    match order {
        Direction::Right => push_apart(a, b),
        Direction::Left => push_apart(b, a),
    }
}

/// How far `attacker` is pushed back because a wall stops `victim`. A string of attacks then runs
/// out of reach in the corner, as it does anywhere else.
fn recoil(attacker: &Fighter, victim: &Fighter) -> Mpx {
    let sliding = matches!(victim.action, Action::HitStun | Action::BlockStun | Action::Escape);
    if sliding && !attacker.is_airborne() && (victim.x - attacker.x).abs() < RECOIL_RANGE {
        victim.x.clamp(-WALL, WALL) - victim.x
    } else {
        Mpx::ZERO
    }
}

fn push_apart(left: &mut Fighter, right: &mut Fighter) {
    let left_box = left.push_box();
    let right_box = right.push_box();
    if left_box.overlap(right_box).is_none() {
        return;
    }
    let overlap = left_box.right - right_box.left;
    // Rounded up, so that both give way equally and no overlap is left.
    let half_overlap = (overlap + Mpx(1)) / 2;
    left.x -= half_overlap;
    right.x += half_overlap;
    let back_inside = (-WALL - left.x).max(Mpx::ZERO) + (WALL - right.x).min(Mpx::ZERO);
    left.x += back_inside;
    right.x += back_inside;
}
