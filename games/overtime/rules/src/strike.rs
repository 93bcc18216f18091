//! Finding hits and blocks, and applying them.

use tickwright::{Context, Seat};

use crate::fighter::{Fighter, HitKind};
use crate::geometry::{Direction, Rect};
use crate::moves::Move;
use crate::{Contact, Event, Overtime};

/// A move that touches on this tick.
#[derive(Clone, Copy)]
pub(crate) struct Strike {
    pub(crate) move_data: &'static Move,
    /// Which of the move's hits it is, from 1.
    pub(crate) hit_number: u8,
    pub(crate) place: Rect,
    pub(crate) hit_kind: HitKind,
    pub(crate) away: Direction,
}

impl Overtime {
    /// Finds both fighters' strikes before applying either, so that simultaneous ones trade. A
    /// fighter takes one hit a tick: a projectile that arrives with its thrower's fist waits.
    pub(crate) fn resolve_strikes(&mut self, context: &mut Context<'_, Overtime>) {
        let seats = [Seat(0), Seat(1)];
        let melee_strikes = seats.map(|seat| self.find_melee_strike(seat));
        let strikes = seats
            .map(|seat| melee_strikes[seat.index()].or_else(|| self.find_projectile_strike(seat)));
        for (seat, strike) in seats.into_iter().zip(strikes) {
            let Some(strike) = strike else { continue };
            match melee_strikes[seat.index()] {
                Some(_) => self.fighters[seat.index()].landed = strike.hit_number,
                None => self.projectiles[seat.index()].spend_hit(),
            }
            self.apply_strike(seat, strike, context);
        }
    }

    /// Applies `strike` to the opponent of `attacker`, and emits its event.
    pub(crate) fn apply_strike(
        &mut self,
        attacker: Seat,
        strike: Strike,
        context: &mut Context<'_, Overtime>,
    ) {
        let Strike { move_data, hit_number, place, hit_kind, away } = strike;
        let weight = move_data.id.weight();
        let is_hit = matches!(hit_kind, HitKind::Hit | HitKind::Counter);
        let victim = &mut self.fighters[1 - attacker.index()];
        // Nobody is knocked out in training.
        let least_health = if self.settings.training { 1 } else { 0 };
        let damage = victim.take_hit(move_data, hit_number, hit_kind, away, least_health);
        let combo = victim.suffered;
        let meter = if is_hit { weight.meter() } else { weight.meter() / 2 };
        self.fighters[attacker.index()].gain_meter(meter);
        self.hitstop_ticks = self.hitstop_ticks.max(weight.hitstop_ticks());
        if self.settings.training {
            self.training.note_contact(attacker, &strike, damage);
        }

        let (x, y) = place.centre();
        let counter = hit_kind == HitKind::Counter;
        let contact = Contact {
            attacker,
            id: move_data.id,
            weight,
            damage,
            counter,
            combo: combo.hits,
            x,
            y,
        };
        let (kind, event) = match hit_kind {
            HitKind::Hit | HitKind::Counter => ("hit", Event::Hit(contact)),
            HitKind::Block => ("block", Event::Block(contact)),
            HitKind::Absorb => ("absorb", Event::Absorb(contact)),
        };
        // The key leaves out what a rollback may adjust, such as where it landed.
        context.emit((kind, attacker, move_data.id, hit_number), event);
    }

    /// Finds where the fighter in `seat` strikes the other with their own body on this tick.
    fn find_melee_strike(&self, seat: Seat) -> Option<Strike> {
        let attacker = &self.fighters[seat.index()];
        let move_data = attacker.active_move().filter(|move_data| !move_data.is_throw())?;
        let hit_number = move_data.hit_at(attacker.age);
        let hit_box = attacker.place(move_data.hit_box);
        Strike::find(move_data, hit_number, hit_box, self.opponent(seat), self.toward(seat))
    }

    /// Finds where the projectile of `seat` strikes the other fighter on this tick.
    fn find_projectile_strike(&self, seat: Seat) -> Option<Strike> {
        let projectile = &self.projectiles[seat.index()];
        let hit_box = projectile.hit_box()?;
        let move_data = projectile.move_data();
        let hit_number = move_data.hits - projectile.hits_left + 1;
        Strike::find(move_data, hit_number, hit_box, self.opponent(seat), projectile.heading)
    }
}

impl Strike {
    fn find(
        move_data: &'static Move,
        hit_number: u8,
        hit_box: Rect,
        victim: &Fighter,
        away: Direction,
    ) -> Option<Strike> {
        let place = victim.struck_at(move_data.id, hit_box)?;
        Some(Strike { move_data, hit_number, place, hit_kind: victim.hit_kind(move_data), away })
    }
}
