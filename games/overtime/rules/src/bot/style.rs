//! What each fighter likes to do when nothing forces its hand.

use tickwright::{Mpx, Rng};

use super::sight::Sight;
use super::{Deed, Mood};
use crate::FighterId;
use crate::moves::MoveId;

/// How far from its favourite range it is content to be.
const SLACK: Mpx = Mpx::px(40);
/// How far the other fighter's ordinary attacks may reach.
const DANGER: Mpx = Mpx::px(310);
/// With less room than this behind it, it is cornered.
const CORNER: Mpx = Mpx::px(90);
/// The weight of not attacking, beside the tastes of the moves that would reach.
const PATIENCE: u32 = 30;

/// How much more it likes a move that the block it has seen would not stop.
const GUARD_BREAK_FACTOR: u32 = 3;

struct Style {
    /// Where it likes to stand, from feet to feet.
    range: Mpx,
    dash_pct: u32,
    jump_pct: u32,
    /// The weight of each move, when it would reach.
    tastes: &'static [(MoveId, u32)],
}

impl Style {
    fn of(id: FighterId) -> &'static Style {
        use MoveId::*;
        const INTERN: Style = Style {
            range: Mpx::px(90),
            dash_pct: 30,
            jump_pct: 20,
            tastes: &[
                (StandLight, 20),
                (CrouchLight, 30),
                (StandHeavy, 14),
                (CrouchHeavy, 8),
                (Overhead, 8),
                (Throw, 30),
                (Special, 4),
                (BackSpecial, 5),
                (Super, 2),
            ],
        };
        const AUDITOR: Style = Style {
            range: Mpx::px(520),
            dash_pct: 20,
            jump_pct: 15,
            tastes: &[
                (StandLight, 18),
                (CrouchLight, 22),
                (StandHeavy, 22),
                (CrouchHeavy, 10),
                (Overhead, 5),
                (Throw, 25),
                (Special, 24),
                (BackSpecial, 24),
                (Super, 2),
            ],
        };
        const BOSS: Style = Style {
            range: Mpx::px(130),
            dash_pct: 20,
            jump_pct: 15,
            tastes: &[
                (StandLight, 16),
                (CrouchLight, 18),
                (StandHeavy, 9),
                (CrouchHeavy, 6),
                (Overhead, 5),
                (Throw, 12),
                (Special, 3),
                (BackSpecial, 45),
                (Super, 25),
            ],
        };
        match id {
            FighterId::Intern => &INTERN,
            FighterId::Auditor => &AUDITOR,
            FighterId::Boss => &BOSS,
        }
    }
}

impl Sight {
    pub(super) fn likes_it_closer(&self) -> bool {
        self.gap() > Style::of(self.me.id).range + SLACK
    }

    pub(super) fn plan(&self, mood: Mood, rng: &mut Rng) -> Deed {
        let style = Style::of(self.me.id);
        // It does not walk into someone whom it has just seen swinging.
        let is_wary = mood.cautious || (mood.alert && self.seen.attack().is_some());
        let is_wary = is_wary && self.gap() < DANGER;
        let patience = if is_wary { 3 * PATIENCE } else { PATIENCE };
        if let Some(id) = self.pick_move(style, patience, rng) {
            return Deed::Use(id);
        }
        if is_wary && !self.foe.is_invulnerable() && self.foe.suffered.hits == 0 {
            return self.guard();
        }
        let (forward, back) = (self.toward, self.toward.opposite());
        let jump_lands_near = self.gap() < self.me.spec().jump_vx * 40 + Mpx::px(130);
        let jumps = jump_lands_near && rng.chance(style.jump_pct);
        let dashes = rng.chance(style.dash_pct);
        let hurry = |way| if dashes { Deed::Dash(way) } else { Deed::Walk(way) };
        if self.likes_it_closer() {
            if jumps { Deed::Jump(forward) } else { hurry(forward) }
        } else if self.gap() < style.range - SLACK && self.room_behind() > CORNER {
            hurry(back)
        } else if jumps {
            Deed::Jump(forward)
        } else {
            Deed::Walk(if rng.chance(50) { forward } else { back })
        }
    }

    /// Draws among the moves that would reach and doing none of them, each by its weight.
    fn pick_move(&self, style: &Style, patience: u32, rng: &mut Rng) -> Option<MoveId> {
        let (mut choice, mut total) = (None, patience);
        for &(id, taste) in style.tastes.iter().filter(|(id, _)| self.reaches(*id)) {
            let row = self.row(id);
            let opens_guard =
                self.seen.guarding && (row.is_throw() || !row.height.is_blocked(self.seen.stance));
            let taste = if opens_guard { GUARD_BREAK_FACTOR * taste } else { taste };
            total += taste;
            if rng.below(total) < taste {
                choice = Some(id);
            }
        }
        choice
    }
}
