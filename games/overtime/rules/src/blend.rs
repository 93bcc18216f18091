//! A state to draw between two others.

use tickwright::Blend;

use crate::Overtime;
use crate::fighter::Fighter;

/// Blends motion and advances each fighter's action; everything else is `from`'s.
pub(crate) fn states(from: &Overtime, to: &Overtime, blend: Blend) -> Overtime {
    let mut drawn = from.clone();
    // A new round or a reset moves the fighters, and they must not be seen sliding there.
    if from.line_ups != to.line_ups {
        return drawn;
    }
    let live_ticks = blend.elapsed_ticks().saturating_sub(from.frozen_ticks().into());
    let live_ticks = u8::try_from(live_ticks).unwrap_or(u8::MAX);
    for (fighter, next) in drawn.fighters.iter_mut().zip(&to.fighters) {
        fighter.x = blend.mpx(fighter.x, next.x);
        fighter.y = blend.mpx(fighter.y, next.y);
        fighter.vx = blend.mpx(fighter.vx, next.vx);
        fighter.vy = blend.mpx(fighter.vy, next.vy);
        if is_same_action(fighter, next) {
            // Never past `next`, which is how a hitstop or a pause that starts in between holds.
            fighter.age += live_ticks.min(next.age - fighter.age);
        }
    }
    for (projectile, next) in drawn.projectiles.iter_mut().zip(&to.projectiles) {
        projectile.blend_toward(next, blend);
    }
    drawn
}

fn is_same_action(now: &Fighter, next: &Fighter) -> bool {
    now.action == next.action && now.move_id == next.move_id && now.age <= next.age
}
