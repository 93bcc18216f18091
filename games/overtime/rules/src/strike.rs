//! Finding hits and blocks, and applying them.

use tickwright::{Context, Seat};

use crate::fighter::{Fighter, Reception};
use crate::geometry::{Direction, Rect};
use crate::moves::Move;
use crate::{Contact, Event, Overtime};

/// A move that touches on this tick.
#[derive(Clone, Copy)]
pub(crate) struct Strike {
    pub(crate) row: &'static Move,
    /// Which of the move's hits it is, from 1.
    pub(crate) nth: u8,
    pub(crate) place: Rect,
    pub(crate) reception: Reception,
    pub(crate) away: Direction,
}

impl Overtime {
    /// Finds both fighters' strikes before applying either, so that simultaneous ones trade. A
    /// fighter takes one hit a tick: a projectile that arrives with its thrower's fist waits.
    pub(crate) fn exchange_strikes(&mut self, context: &mut Context<'_, Overtime>) {
        let seats = [Seat(0), Seat(1)];
        let blows = seats.map(|seat| self.find_blow(seat));
        let strikes = seats.map(|seat| blows[seat.index()].or_else(|| self.find_shot(seat)));
        for (seat, strike) in seats.into_iter().zip(strikes) {
            let Some(strike) = strike else { continue };
            match blows[seat.index()] {
                Some(_) => self.fighters[seat.index()].landed = strike.nth,
                None => self.projectiles[seat.index()].spend_hit(),
            }
            self.land(seat, strike, context);
        }
    }

    /// Has the other fighter take `strike` from `attacker`.
    pub(crate) fn land(
        &mut self,
        attacker: Seat,
        strike: Strike,
        context: &mut Context<'_, Overtime>,
    ) {
        let Strike { row, nth, place, reception, away } = strike;
        let (weight, hit) =
            (row.id.weight(), matches!(reception, Reception::Hit | Reception::Counter));
        let victim = &mut self.fighters[1 - attacker.index()];
        let damage = victim.suffer((row, nth), reception, away, self.settings.training.into());
        let combo = victim.suffered;
        self.fighters[attacker.index()].gain_meter(weight.meter() / if hit { 1 } else { 2 });
        self.hitstop_ticks = self.hitstop_ticks.max(weight.hitstop_ticks());
        if self.settings.training {
            self.training.note_contact(combo, damage);
        }

        let ((x, y), counter) = (place.centre(), reception == Reception::Counter);
        let contact =
            Contact { attacker, id: row.id, weight, damage, counter, combo: combo.hits, x, y };
        let (kind, event) = match reception {
            Reception::Hit | Reception::Counter => ("hit", Event::Hit(contact)),
            Reception::Block => ("block", Event::Block(contact)),
            Reception::Absorb => ("absorb", Event::Absorb(contact)),
        };
        // The key leaves out what a rollback may adjust, such as where it landed.
        context.emit((kind, attacker, row.id, nth), event);
    }

    /// The strike of `seat`'s own body.
    fn find_blow(&self, seat: Seat) -> Option<Strike> {
        let attacker = &self.fighters[seat.index()];
        let row = attacker.threat().filter(|row| !row.is_throw())?;
        let hit = (row, row.hit_at(attacker.age));
        Strike::find(hit, attacker.place(row.hit_box), self.foe(seat), self.toward(seat))
    }

    /// The strike of what `seat` threw.
    fn find_shot(&self, seat: Seat) -> Option<Strike> {
        let projectile = &self.projectiles[seat.index()];
        let (hit_box, row) = (projectile.hit_box()?, projectile.row());
        let hit = (row, row.hits - projectile.hits_left + 1);
        Strike::find(hit, hit_box, self.foe(seat), projectile.heading)
    }
}

impl Strike {
    fn find(
        (row, nth): (&'static Move, u8),
        hit_box: Rect,
        victim: &Fighter,
        away: Direction,
    ) -> Option<Strike> {
        let place = victim.struck_at(row.id, hit_box)?;
        Some(Strike { row, nth, place, reception: victim.reception(row), away })
    }
}
