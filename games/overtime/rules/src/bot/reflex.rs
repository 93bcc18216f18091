//! What a bot does because of what is going on, before any plan of its own.

use tickwright::Mpx;

use super::observation::Observation;
use super::{Decision, Rolls};
use crate::fighter::Action;
use crate::moves::{Effect, Height, MoveId, Protection, Weight};

/// How many ticks before it can act a bot presses a button. The input buffer keeps the press.
const EARLY_TICKS: u8 = 3;
/// Within this distance a jump is a threat.
const JUMP_IN_RANGE: Mpx = Mpx::px(300);
/// The distance that a bot allows for having misjudged an attack's reach.
const MARGIN: Mpx = Mpx::px(110);

impl Observation {
    pub(super) fn reflex(&self, rolls: Rolls) -> Option<Decision> {
        let me = &self.me;
        if me.action == Action::Free && me.is_airborne() {
            return Some(self.air_attack(rolls.choice_roll).map_or(Decision::Wait, Decision::Use));
        }
        if me.action == Action::Held {
            let saw_it =
                self.seen.current_move().is_some_and(|move_data| move_data.id == MoveId::Throw);
            let escapes = saw_it && rolls.alert && rolls.choice_roll < 45;
            return Some(if escapes { Decision::Use(MoveId::Throw) } else { Decision::Wait });
        }
        if rolls.follows_up
            && let Some(id) = self.follow_up()
        {
            return Some(Decision::Use(id));
        }

        let busy_ticks = me.duration - me.age;
        let can_act = !me.is_airborne() && me.action != Action::Down && busy_ticks <= EARLY_TICKS;
        if !can_act {
            let keeps_guard = rolls.alert || rolls.cautious || me.action == Action::BlockStun;
            return Some(if keeps_guard { self.guard() } else { Decision::Wait });
        }
        if rolls.alert
            && let Some(answer) = self.answer(rolls.choice_roll, busy_ticks)
        {
            return Some(answer);
        }
        if me.action == Action::WakeUp { self.wake_up(rolls) } else { None }
    }

    /// Blocks low, unless the bot has seen an overhead or a jump.
    pub(super) fn guard(&self) -> Decision {
        let overhead =
            self.opponent.current_move().is_some_and(|move_data| move_data.height == Height::High);
        Decision::Guard { low: !overhead && !self.opponent.is_airborne() }
    }

    fn air_attack(&self, choice_roll: u32) -> Option<MoveId> {
        let is_time = self.me.vy < Mpx::ZERO || self.opponent.is_airborne();
        let lands_soon = |id: MoveId| {
            self.ticks_to_touch(id)
                .is_some_and(|ticks| ticks <= self.move_data(id).startup_ticks + 1)
        };
        let choice = if self.opponent.is_airborne() || choice_roll < 15 {
            MoveId::JumpLight
        } else {
            MoveId::JumpHeavy
        };
        (is_time && lands_soon(choice)).then_some(choice)
    }

    /// Picks the next move of a combo. After a light the bot goes on at once. After anything
    /// heavier it waits as long as it can, to see whether that hit.
    fn follow_up(&self) -> Option<MoveId> {
        let move_data = self.me.current_move().filter(|_| self.me.landed > 0)?;
        let choices: &[MoveId] = match self.seen.action {
            _ if move_data.id.weight() == Weight::Light => &[MoveId::StandHeavy],
            Action::HitStun | Action::Tumble => &[MoveId::Super, MoveId::Special],
            Action::BlockStun => &[MoveId::Special, MoveId::BackSpecial],
            _ if self.me.age >= move_data.startup_ticks + 3 => &[MoveId::Special],
            _ => &[],
        };
        let is_worth_trying = |id: MoveId| {
            let is_safe =
                matches!(self.move_data(id).effect, Effect::Toss(_)) || id == MoveId::StandHeavy;
            is_safe || self.seen.action != Action::BlockStun
        };
        choices
            .iter()
            .copied()
            .find(|&id| self.me.can_cancel_into(id) && is_worth_trying(id) && self.reaches(id))
    }

    /// Picks the reply to what the bot has seen, if that calls for one.
    fn answer(&self, choice_roll: u32, busy_ticks: u8) -> Option<Decision> {
        let impact_ticks = self.ticks_to_impact();
        let punish = self.punish(busy_ticks, impact_ticks.unwrap_or(u8::MAX)).map(Decision::Use);
        punish
            .or_else(|| self.answer_jump(choice_roll))
            .or_else(|| self.answer_attack())
            .or_else(|| self.answer_projectile(impact_ticks?, choice_roll))
    }

    /// The best move that lands before the other fighter can act, and within `deadline_ticks`.
    fn punish(&self, busy_ticks: u8, deadline_ticks: u8) -> Option<MoveId> {
        let opponent = &self.opponent;
        let is_open = match opponent.current_move() {
            Some(move_data) => opponent.age + busy_ticks >= move_data.recovery_starts(),
            None => opponent.action == Action::HitStun,
        };
        let open_ticks =
            (opponent.duration - opponent.age).min(deadline_ticks).saturating_sub(busy_ticks);
        if !is_open || open_ticks == 0 {
            return None;
        }
        use MoveId::*;
        [Super, StandHeavy, BackSpecial, StandLight, CrouchLight, Special, CrouchHeavy]
            .into_iter()
            .filter(|&id| self.move_data(id).startup_ticks < open_ticks)
            .find(|&id| self.ticks_to_touch(id).is_some_and(|ticks| ticks + 1 < open_ticks))
    }

    fn answer_jump(&self, choice_roll: u32) -> Option<Decision> {
        let is_jumping = self.opponent.is_airborne() && self.opponent.action != Action::Tumble;
        if !is_jumping || self.gap() > JUMP_IN_RANGE {
            return None;
        }
        let strikes = choice_roll < 60 && self.reaches(MoveId::DownSpecial);
        Some(if strikes { Decision::Use(MoveId::DownSpecial) } else { self.guard() })
    }

    fn answer_attack(&self) -> Option<Decision> {
        let move_data = self
            .opponent
            .current_move()
            .filter(|move_data| self.opponent.age < move_data.recovery_starts())?;
        // A slide covers about this much before it runs down.
        let lunge = move_data
            .travel
            .map_or(Mpx::ZERO, |speed| speed.x * move_data.active_ticks.min(12).into());
        let dodge = if move_data.is_throw() {
            Decision::Jump(self.toward.opposite())
        } else {
            self.guard()
        };
        (self.gap() < move_data.hit_box.right + lunge + MARGIN).then_some(dodge)
    }

    fn answer_projectile(&self, impact_ticks: u8, choice_roll: u32) -> Option<Decision> {
        let goes_through = |&id: &MoveId| {
            let move_data = self.move_data(id);
            match move_data.effect {
                Effect::Toss(flight) => {
                    flight.is_level()
                        && move_data.startup_ticks + 2 < impact_ticks
                        && self.can_afford(id)
                }
                _ => move_data.protection == Protection::Armour && self.reaches(id),
            }
        };
        let counter = [MoveId::Special, MoveId::BackSpecial].into_iter().find(goes_through);
        match (impact_ticks, choice_roll, counter) {
            (25.., ..) => None,
            (_, 70.., Some(id)) => Some(Decision::Use(id)),
            (14.., ..30, _) if self.likes_it_closer() => Some(Decision::Jump(self.toward)),
            (..12, ..) => Some(self.guard()),
            _ if self.likes_it_closer() => Some(Decision::Walk(self.toward)),
            _ => Some(self.guard()),
        }
    }

    /// Picks what to do on getting up, which now and then is to attack.
    fn wake_up(&self, rolls: Rolls) -> Option<Decision> {
        if rolls.choice_roll < 20 && self.reaches(MoveId::DownSpecial) {
            return Some(Decision::Use(MoveId::DownSpecial));
        }
        rolls.alert.then(|| self.guard())
    }
}
