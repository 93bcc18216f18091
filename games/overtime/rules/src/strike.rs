//! Finding hits and blocks, and applying them.

use tickwright::{Context, Seat};

use crate::fighter::Fighter;
use crate::geometry::{Direction, Rect};
use crate::moves::{Move, MovePart};
use crate::{Contact, Event, Overtime};

/// A move that touches on this tick.
struct Strike {
    row: &'static Move,
    place: Rect,
    blocked: bool,
    away: Direction,
}

impl Overtime {
    /// Finds both fighters' strikes before applying either, so that simultaneous ones trade.
    pub(crate) fn exchange_strikes(&mut self, context: &mut Context<'_, Overtime>) {
        let [a, b] = &self.fighters;
        let strikes = [Strike::find(a, b, self.order), Strike::find(b, a, self.order.opposite())];
        for (attacker, strike) in Seat::all(2).zip(strikes) {
            let Some(Strike { row, place, blocked, away }) = strike else { continue };
            let impact = if blocked { &row.on_block } else { &row.on_hit };
            self.fighters[attacker.index()].connected = true;
            self.fighters[1 - attacker.index()].suffer(impact, blocked, away);
            self.hitstop_ticks = self.hitstop_ticks.max(impact.hitstop_ticks);

            let (x, y) = place.centre();
            let contact = Contact { attacker, id: row.id, button: row.button, x, y };
            if blocked { Event::Block(contact) } else { Event::Hit(contact) }.emit(context);
        }
    }
}

impl Strike {
    fn find(attacker: &Fighter, victim: &Fighter, away: Direction) -> Option<Strike> {
        let row = attacker.attack()?;
        if attacker.connected || row.part(attacker.age).0 != MovePart::Active {
            return None;
        }
        let hit_box = attacker.place(row.hit_box);
        let place = victim.hurt_boxes().find_map(|hurt_box| hurt_box.overlap(hit_box))?;
        let blocked = victim.guarding && row.height.is_blocked(victim.stance);
        Some(Strike { row, place, blocked, away })
    }
}
