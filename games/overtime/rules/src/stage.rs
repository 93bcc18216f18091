//! Where bodies may be: between the walls, and not inside each other.

use tickwright::Mpx;

use crate::fighter::{Action, Fighter};
use crate::geometry::Direction;

/// How far from the middle a fighter's feet may go.
pub(crate) const WALL: Mpx = Mpx::px(560);
/// How far from the middle each fighter starts a round.
pub(crate) const MARK: Mpx = Mpx::px(200);
/// A fighter this far above the other passes over them.
const CLEARANCE: Mpx = Mpx::px(150);

/// Puts fighters who have just moved where they may be.
///
/// `order` is the direction from seat 0 to seat 1. It is kept when they share an x, which settles
/// that tie without favouring a seat and means that nobody can jump in behind a cornered fighter.
pub(crate) fn settle(fighters: &mut [Fighter; 2], order: &mut Direction) {
    let [a, b] = fighters;
    let (recoil_a, recoil_b) = (recoil(a, b), recoil(b, a));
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

/// The pushback that a wall keeps from `victim` moves `attacker` instead, so that a string of
/// attacks runs out of reach in the corner as it does anywhere else.
fn recoil(attacker: &Fighter, victim: &Fighter) -> Mpx {
    let sliding = matches!(victim.action, Action::HitStun | Action::BlockStun);
    if sliding && !attacker.is_airborne() {
        victim.x.clamp(-WALL, WALL) - victim.x
    } else {
        Mpx::ZERO
    }
}

fn push_apart(left: &mut Fighter, right: &mut Fighter) {
    let overlap = left.spec().half_width + right.spec().half_width - (right.x - left.x);
    if overlap <= Mpx::ZERO || (left.y - right.y).abs() >= CLEARANCE {
        return;
    }
    // Rounded up, so that both give way equally and no overlap is left.
    let share = (overlap + Mpx(1)) / 2;
    left.x -= share;
    right.x += share;
    let back_inside = (-WALL - left.x).max(Mpx::ZERO) + (WALL - right.x).min(Mpx::ZERO);
    left.x += back_inside;
    right.x += back_inside;
}
