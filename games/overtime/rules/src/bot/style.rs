//! What each fighter likes to do when it has nothing to react to.

use tickwright::{Mpx, Rng};

use super::observation::Observation;
use super::{Decision, Rolls};
use crate::FighterId;
use crate::moves::MoveId;

/// How far from its favourite range a bot is content to be.
const RANGE_SLACK: Mpx = Mpx::px(40);
/// How far the other fighter's ordinary attacks may reach.
const DANGER_RANGE: Mpx = Mpx::px(310);
/// A bot is cornered when it has less room than this behind it.
const CORNERED_WITHIN: Mpx = Mpx::px(90);
/// A bot's preference for not attacking, on the same scale as its preferences for moves.
const NO_ATTACK_PREFERENCE: u32 = 30;

/// How many times more a bot prefers a move that the block it has seen would not stop.
const GUARD_BREAK_FACTOR: u32 = 3;

struct Style {
    /// How far from the other fighter's feet the bot likes to stand.
    range: Mpx,
    dash_pct: u32,
    jump_pct: u32,
    /// The bot's preference for each move, when that move would reach.
    preferences: &'static [(MoveId, u32)],
}

impl Style {
    fn of(id: FighterId) -> &'static Style {
        use MoveId::*;
        const INTERN: Style = Style {
            range: Mpx::px(90),
            dash_pct: 30,
            jump_pct: 20,
            preferences: &[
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
            preferences: &[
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
            preferences: &[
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

impl Observation {
    pub(super) fn likes_it_closer(&self) -> bool {
        self.gap() > Style::of(self.me.id).range + RANGE_SLACK
    }

    pub(super) fn plan(&self, rolls: Rolls, rng: &mut Rng) -> Decision {
        let style = Style::of(self.me.id);
        // It does not walk into someone whom it has just seen swinging.
        let is_wary = rolls.cautious || (rolls.alert && self.seen.current_move().is_some());
        let is_wary = is_wary && self.gap() < DANGER_RANGE;
        let no_attack_preference =
            if is_wary { 3 * NO_ATTACK_PREFERENCE } else { NO_ATTACK_PREFERENCE };
        if let Some(id) = self.pick_move(style, no_attack_preference, rng) {
            return Decision::Use(id);
        }
        if is_wary && !self.opponent.is_invulnerable() && self.opponent.suffered.hits == 0 {
            return self.guard();
        }
        let forward = self.toward;
        let back = self.toward.opposite();
        let jump_lands_near = self.gap() < self.me.spec().jump_vx * 40 + Mpx::px(130);
        let jumps = jump_lands_near && rng.chance(style.jump_pct);
        let dashes = rng.chance(style.dash_pct);
        let hurry = |way| if dashes { Decision::Dash(way) } else { Decision::Walk(way) };
        if self.likes_it_closer() {
            if jumps { Decision::Jump(forward) } else { hurry(forward) }
        } else if self.gap() < style.range - RANGE_SLACK && self.room_behind() > CORNERED_WITHIN {
            hurry(back)
        } else if jumps {
            Decision::Jump(forward)
        } else {
            Decision::Walk(if rng.chance(50) { forward } else { back })
        }
    }

    /// Picks one of the moves that would reach, or none, at random in proportion to the bot's
    /// preferences.
    fn pick_move(&self, style: &Style, no_attack_preference: u32, rng: &mut Rng) -> Option<MoveId> {
        let mut choice = None;
        let mut total = no_attack_preference;
        for &(id, preference) in style.preferences.iter().filter(|(id, _)| self.reaches(*id)) {
            let move_data = self.move_data(id);
            let opens_guard = self.seen.guarding
                && (move_data.is_throw() || !move_data.height.is_blocked(self.seen.stance));
            let preference = if opens_guard { GUARD_BREAK_FACTOR * preference } else { preference };
            total += preference;
            if rng.below(total) < preference {
                choice = Some(id);
            }
        }
        choice
    }
}
