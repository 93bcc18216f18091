//! What a bot does because of what is going on, before any plan of its own.

use tickwright::Mpx;

use super::sight::Sight;
use super::{Deed, Mood};
use crate::fighter::Action;
use crate::moves::{Effect, Height, MoveId, Protection, Weight};

/// It presses this soon before it can act, and lets the leniency do the rest.
const EARLY_TICKS: u8 = 3;
/// Within this distance a jump is a threat.
const JUMP_IN_RANGE: Mpx = Mpx::px(300);
/// What it allows for having misjudged the distance.
const MARGIN: Mpx = Mpx::px(110);

impl Sight {
    pub(super) fn reflex(&self, mood: Mood) -> Option<Deed> {
        let me = &self.me;
        if me.action == Action::Free && me.is_airborne() {
            return Some(self.air_attack(mood.whim).map_or(Deed::Wait, Deed::Use));
        }
        if me.action == Action::Held {
            let saw_it = self.seen.attack().is_some_and(|row| row.id == MoveId::Throw);
            let escapes = saw_it && mood.alert && mood.whim < 45;
            return Some(if escapes { Deed::Use(MoveId::Throw) } else { Deed::Wait });
        }
        if let Some(id) = mood.follows_up.then(|| self.follow_up()).flatten() {
            return Some(Deed::Use(id));
        }

        let busy_ticks = me.duration - me.age;
        let can_act = !me.is_airborne() && me.action != Action::Down && busy_ticks <= EARLY_TICKS;
        if !can_act {
            let keeps_guard = mood.alert || mood.cautious || me.action == Action::BlockStun;
            return Some(if keeps_guard { self.guard() } else { Deed::Wait });
        }
        let answer = mood.alert.then(|| self.answer(mood.whim, busy_ticks)).flatten();
        answer.or_else(|| (me.action == Action::WakeUp).then(|| self.wake_up(mood)).flatten())
    }

    /// Blocks low, unless it has seen a reason not to.
    pub(super) fn guard(&self) -> Deed {
        let overhead = self.foe.attack().is_some_and(|row| row.height == Height::High);
        Deed::Guard { low: !overhead && !self.foe.is_airborne() }
    }

    fn air_attack(&self, whim: u32) -> Option<MoveId> {
        let is_time = self.me.vy < Mpx::ZERO || self.foe.is_airborne();
        let lands_soon = |&id: &MoveId| {
            self.ticks_to_touch(id).is_some_and(|ticks| ticks <= self.row(id).startup_ticks + 1)
        };
        let choice =
            if self.foe.is_airborne() || whim < 15 { MoveId::JumpLight } else { MoveId::JumpHeavy };
        Some(choice).filter(|_| is_time).filter(lands_soon)
    }

    /// The next move of a combo. It chains a light on trust, and waits to see whether anything
    /// heavier hit for as long as it can.
    fn follow_up(&self) -> Option<MoveId> {
        let row = self.me.attack().filter(|_| self.me.landed > 0)?;
        let choices: &[MoveId] = match self.seen.action {
            _ if row.id.weight() == Weight::Light => &[MoveId::StandHeavy],
            Action::HitStun | Action::Tumble => &[MoveId::Super, MoveId::Special],
            Action::BlockStun => &[MoveId::Special, MoveId::BackSpecial],
            _ if self.me.age >= row.startup_ticks + 3 => &[MoveId::Special],
            _ => &[],
        };
        let is_sound = |id: MoveId| {
            let is_safe =
                matches!(self.row(id).effect, Effect::Toss(_)) || id == MoveId::StandHeavy;
            is_safe || self.seen.action != Action::BlockStun
        };
        choices
            .iter()
            .copied()
            .find(|&id| self.me.can_cancel_into(id) && is_sound(id) && self.reaches(id))
    }

    /// The right reply to what it has seen, if that calls for one.
    fn answer(&self, whim: u32, busy_ticks: u8) -> Option<Deed> {
        let impact_ticks = self.ticks_to_impact();
        let punish = self.punish(busy_ticks, impact_ticks.unwrap_or(u8::MAX)).map(Deed::Use);
        punish
            .or_else(|| self.meet_jump(whim))
            .or_else(|| self.meet_attack())
            .or_else(|| self.meet_projectile(impact_ticks?, whim))
    }

    /// The best move that lands before the other fighter can act, and within `deadline_ticks`.
    fn punish(&self, busy_ticks: u8, deadline_ticks: u8) -> Option<MoveId> {
        let foe = &self.foe;
        let is_open = match foe.attack() {
            Some(row) => foe.age + busy_ticks >= row.recovery_starts(),
            None => foe.action == Action::HitStun,
        };
        let open_ticks = (foe.duration - foe.age).min(deadline_ticks).saturating_sub(busy_ticks);
        if !is_open || open_ticks == 0 {
            return None;
        }
        use MoveId::*;
        [Super, StandHeavy, BackSpecial, StandLight, CrouchLight, Special, CrouchHeavy]
            .into_iter()
            .filter(|&id| self.row(id).startup_ticks < open_ticks)
            .find(|&id| self.ticks_to_touch(id).is_some_and(|ticks| ticks + 1 < open_ticks))
    }

    fn meet_jump(&self, whim: u32) -> Option<Deed> {
        let is_jumping = self.foe.is_airborne() && self.foe.action != Action::Tumble;
        if !is_jumping || self.gap() > JUMP_IN_RANGE {
            return None;
        }
        let strikes = whim < 60 && self.reaches(MoveId::DownSpecial);
        Some(if strikes { Deed::Use(MoveId::DownSpecial) } else { self.guard() })
    }

    fn meet_attack(&self) -> Option<Deed> {
        let row = self.foe.attack().filter(|row| self.foe.age < row.recovery_starts())?;
        // A slide covers about this much before it runs down.
        let lunge = row.travel.map_or(Mpx::ZERO, |speed| speed.x * row.active_ticks.min(12).into());
        let dodge = if row.is_throw() { Deed::Jump(self.toward.opposite()) } else { self.guard() };
        (self.gap() < row.hit_box.right + lunge + MARGIN).then_some(dodge)
    }

    fn meet_projectile(&self, impact_ticks: u8, whim: u32) -> Option<Deed> {
        let goes_through = |&id: &MoveId| {
            let row = self.row(id);
            match row.effect {
                Effect::Toss(flight) => {
                    flight.is_level() && row.startup_ticks + 2 < impact_ticks && self.can_afford(id)
                }
                _ => row.protection == Protection::Armour && self.reaches(id),
            }
        };
        let counter = [MoveId::Special, MoveId::BackSpecial].into_iter().find(goes_through);
        match (impact_ticks, whim, counter) {
            (25.., ..) => None,
            (_, 70.., Some(id)) => Some(Deed::Use(id)),
            (14.., ..30, _) if self.likes_it_closer() => Some(Deed::Jump(self.toward)),
            (..12, ..) => Some(self.guard()),
            _ => self.likes_it_closer().then_some(Deed::Walk(self.toward)).or(Some(self.guard())),
        }
    }

    /// Now and then it gets up swinging.
    fn wake_up(&self, mood: Mood) -> Option<Deed> {
        if mood.whim < 20 && self.reaches(MoveId::DownSpecial) {
            return Some(Deed::Use(MoveId::DownSpecial));
        }
        mood.alert.then(|| self.guard())
    }
}
