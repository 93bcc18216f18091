//! Throws: the catch, the chance to escape, and the release.

use tickwright::{Context, Mpx, Seat};

use crate::fighter::{Action, Fighter, HitKind};
use crate::input_buffer::Request;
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
    /// Starts, continues or breaks a throw. It runs after the strikes, so that a strike beats a
    /// throw on the same tick.
    pub(crate) fn resolve_throws(
        &mut self,
        intents: [Intent; 2],
        context: &mut Context<'_, Overtime>,
    ) {
        let seats = [Seat(0), Seat(1)];
        if let Some(thrower) =
            seats.into_iter().find(|&seat| self.opponent(seat).action == Action::Held)
        {
            return self.continue_throw(thrower, context);
        }
        match seats.map(|seat| self.can_catch(seat)) {
            [false, false] => {}
            [true, true] => self.break_throw(context),
            [true, false] => self.start_throw(Seat(0), intents[0], context),
            [false, true] => self.start_throw(Seat(1), intents[1], context),
        }
    }

    /// Breaks a throw. Both fighters stagger back, and neither has the advantage.
    pub(crate) fn break_throw(&mut self, context: &mut Context<'_, Overtime>) {
        for fighter in &mut self.fighters {
            fighter.input.drop_request();
            fighter.slide_back(Action::Escape, ESCAPE_TICKS, ESCAPE_SPEED);
        }
        let x = (self.fighters[0].x + self.fighters[1].x) / 2;
        Event::Escape { x, y: GRIP_HEIGHT }.emit(context);
    }

    fn can_catch(&self, seat: Seat) -> bool {
        let thrower = &self.fighters[seat.index()];
        let victim = self.opponent(seat);
        thrower.active_move().is_some_and(|move_data| {
            move_data.is_throw() && victim.is_caught(move_data.id, thrower.place(move_data.hit_box))
        })
    }

    fn start_throw(&mut self, seat: Seat, intent: Intent, context: &mut Context<'_, Overtime>) {
        let id = self.fighters[seat.index()].move_id;
        let toward = self.toward(seat);
        if id == MoveId::Throw && is_grabbing(self.opponent(seat)) {
            return self.break_throw(context);
        }
        let [a, b] = &mut self.fighters;
        let (thrower, victim) = if seat == Seat(0) { (a, b) } else { (b, a) };
        let Effect::Throw { hold_ticks } = thrower.spec().move_data(id).effect else { return };

        victim.x =
            thrower.x + (thrower.spec().half_width + victim.spec().half_width) * toward.sign();
        thrower.facing = toward;
        if id == MoveId::Throw && intent.holds(toward.opposite()) {
            std::mem::swap(&mut thrower.x, &mut victim.x);
            thrower.facing = toward.opposite();
            self.order = self.order.opposite();
        }
        thrower.begin(Action::Attack, hold_ticks + FOLLOW_THROUGH_TICKS);
        thrower.landed = 1;
        thrower.vx = Mpx::ZERO;
        victim.begin(Action::Held, hold_ticks);
        victim.facing = thrower.facing.opposite();
        victim.stance = Stance::Standing;
        victim.guarding = false;
        victim.vx = Mpx::ZERO;
        Event::Grab { seat, id }.emit(context);
    }

    fn continue_throw(&mut self, seat: Seat, context: &mut Context<'_, Overtime>) {
        let thrower = &self.fighters[seat.index()];
        let victim = self.opponent(seat);
        let move_data = thrower.spec().move_data(thrower.move_id);
        if move_data.id == MoveId::Throw && victim.age <= ESCAPE_WINDOW_TICKS && is_grabbing(victim)
        {
            self.break_throw(context);
        } else if thrower.age == victim.duration {
            let place = victim.place(victim.spec().standing_box);
            let away = thrower.facing;
            self.apply_strike(
                seat,
                Strike { move_data, hit_number: 1, place, hit_kind: HitKind::Hit, away },
                context,
            );
        }
    }
}

/// Whether the fighter has just pressed grab, or is reaching out with their own ordinary throw.
fn is_grabbing(fighter: &Fighter) -> bool {
    match fighter.current_move() {
        Some(move_data) => {
            move_data.id == MoveId::Throw && fighter.age < move_data.recovery_starts()
        }
        None => fighter.input.request() == Some(Request::Throw),
    }
}
