//! Throws: the catch, the chance to escape, and the release.

use tickwright::{Context, Mpx, Seat};

use crate::fighter::{Action, Fighter, Reception};
use crate::hands::Request;
use crate::moves::{Effect, MoveId, Stance};
use crate::pad::Intent;
use crate::strike::Strike;
use crate::{Event, Overtime};

/// An ordinary throw is broken by a grab up to this many ticks after it catches.
const ESCAPE_WINDOW_TICKS: u8 = 14;
const ESCAPE_TICKS: u8 = 16;
const ESCAPE_SPEED: Mpx = Mpx::px(12);
/// The thrower's recovery after letting go.
const FOLLOW_THROUGH_TICKS: u8 = 18;
/// The height at which hands meet.
const GRIP_HEIGHT: Mpx = Mpx::px(180);

impl Overtime {
    /// Runs after the strikes, so that a strike beats a throw on the same tick.
    pub(crate) fn wrestle(&mut self, intents: [Intent; 2], context: &mut Context<'_, Overtime>) {
        let seats = [Seat(0), Seat(1)];
        if let Some(thrower) = seats.into_iter().find(|&seat| self.foe(seat).action == Action::Held)
        {
            return self.hold_on(thrower, context);
        }
        match seats.map(|seat| self.can_catch(seat)) {
            [false, false] => {}
            [true, true] => self.break_apart(context),
            [first, _] => {
                let thrower = Seat(u8::from(!first));
                self.catch(thrower, intents[thrower.index()], context);
            }
        }
    }

    /// Both stagger back, and neither has the advantage.
    pub(crate) fn break_apart(&mut self, context: &mut Context<'_, Overtime>) {
        for fighter in &mut self.fighters {
            fighter.hands.drop_request();
            fighter.reel(Action::Escape, ESCAPE_TICKS, ESCAPE_SPEED);
        }
        let x = (self.fighters[0].x + self.fighters[1].x) / 2;
        Event::Escape { x, y: GRIP_HEIGHT }.emit(context);
    }

    fn can_catch(&self, seat: Seat) -> bool {
        let (thrower, victim) = (&self.fighters[seat.index()], self.foe(seat));
        thrower.threat().is_some_and(|row| {
            row.is_throw() && victim.is_caught(row.id, thrower.place(row.hit_box))
        })
    }

    fn catch(&mut self, seat: Seat, intent: Intent, context: &mut Context<'_, Overtime>) {
        let (id, toward) = (self.fighters[seat.index()].move_id, self.toward(seat));
        if id == MoveId::Throw && is_grabbing(self.foe(seat)) {
            return self.break_apart(context);
        }
        let [a, b] = &mut self.fighters;
        let (thrower, victim) = if seat == Seat(0) { (a, b) } else { (b, a) };
        let Effect::Throw { hold_ticks } = thrower.spec().row(id).effect else { return };

        victim.x =
            thrower.x + (thrower.spec().half_width + victim.spec().half_width) * toward.sign();
        thrower.facing = toward;
        if id == MoveId::Throw && intent.holds(toward.opposite()) {
            (thrower.x, victim.x) = (victim.x, thrower.x);
            (thrower.facing, self.order) = (toward.opposite(), self.order.opposite());
        }
        thrower.begin(Action::Attack, hold_ticks + FOLLOW_THROUGH_TICKS);
        (thrower.landed, thrower.vx) = (1, Mpx::ZERO);
        victim.begin(Action::Held, hold_ticks);
        (victim.facing, victim.stance) = (thrower.facing.opposite(), Stance::Standing);
        (victim.guarding, victim.vx) = (false, Mpx::ZERO);
        Event::Grab { seat, id }.emit(context);
    }

    fn hold_on(&mut self, seat: Seat, context: &mut Context<'_, Overtime>) {
        let (thrower, victim) = (&self.fighters[seat.index()], self.foe(seat));
        let row = thrower.spec().row(thrower.move_id);
        if row.id == MoveId::Throw && victim.age <= ESCAPE_WINDOW_TICKS && is_grabbing(victim) {
            self.break_apart(context);
        } else if thrower.age == victim.duration {
            let (place, away) = (victim.place(victim.spec().standing_box), thrower.facing);
            self.land(
                seat,
                Strike { row, nth: 1, place, reception: Reception::Hit, away },
                context,
            );
        }
    }
}

/// Whether they have just pressed grab, or are reaching out with their own ordinary throw.
fn is_grabbing(fighter: &Fighter) -> bool {
    match fighter.attack() {
        Some(row) => row.id == MoveId::Throw && fighter.age < row.recovery_starts(),
        None => fighter.hands.request() == Some(Request::Throw),
    }
}
