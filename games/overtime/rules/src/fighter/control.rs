//! How a fighter follows its player's intent.

use tickwright::{Mpx, Seat};

use super::{Action, Fighter, MAX_METER};
use crate::Event;
use crate::geometry::Direction;
use crate::input_buffer::Request;
use crate::moves::{Effect, MoveId, Protection, Stance};
use crate::pad::Intent;

const TAKE_OFF_TICKS: u8 = 3;
const DASH_TICKS: u8 = 16;
const BACK_DASH_TICKS: u8 = 22;
const BACK_DASH_SPEED_PCT: i32 = 85;

/// What a fighter needs to know of the rest of the match.
#[derive(Clone, Copy)]
pub(crate) struct FighterContext {
    /// Where the other fighter is.
    pub(crate) toward: Direction,
    /// Whether something that this fighter threw is still in the air.
    pub(crate) has_projectile: bool,
}

impl Fighter {
    /// Buffers the player's motions and presses. Unlike acting, this goes on while the fight is
    /// frozen.
    pub(crate) fn read_input(&mut self, intent: Intent, toward: Direction) {
        // In a jump, light and heavy are always the jump's own attacks.
        let jumping = self.is_airborne() && self.action == Action::Free;
        let charged = self.meter == MAX_METER;
        self.input.read(intent, toward, |id| !jumping && (charged || id != MoveId::Super));
    }

    /// Spends a tick on the current action or starts another.
    pub(crate) fn act(
        &mut self,
        seat: Seat,
        intent: Intent,
        fighter_context: FighterContext,
    ) -> Option<Event> {
        let jumped = self.advance_action() == Some(Action::TakeOff);
        if jumped {
            self.jump(intent.direction);
        }

        let in_control = matches!(self.action, Action::Free | Action::Landing | Action::BlockStun);
        let on_guard = in_control && !self.is_airborne();
        if on_guard {
            self.facing = fighter_context.toward;
            self.stance = grounded_stance(intent);
        }

        let event = if jumped {
            Some(Event::Jump { seat })
        } else if let Some(id) = self.wanted_move(intent, fighter_context) {
            self.perform(id);
            Some(Event::Swing { seat, id, weight: id.weight() })
        } else {
            self.jump_dash_or_walk(intent).then_some(Event::Dash { seat })
        };
        self.input.wait();
        self.guarding = on_guard
            && matches!(self.action, Action::Free | Action::Landing | Action::BlockStun)
            && (intent.force_block || intent.holds(fighter_context.toward.opposite()));
        event
    }

    /// Whether the meter, and the rule of one projectile at a time, allow `id`.
    pub(crate) fn can_afford(&self, id: MoveId, has_projectile: bool) -> bool {
        if id == MoveId::Super {
            return self.meter == MAX_METER;
        }
        !(has_projectile && matches!(self.spec().move_data(id).effect, Effect::Toss(_)))
    }

    /// Whether the move being performed may be cut short by `id` now.
    pub(crate) fn can_cancel_into(&self, id: MoveId) -> bool {
        let touched = self.landed > 0 && !self.is_airborne();
        touched && self.current_move().is_some_and(|move_data| move_data.cancels_into(id, self.age))
    }

    pub(crate) fn jump(&mut self, direction: Option<Direction>) {
        let sign = direction.map_or(0, Direction::sign);
        self.launch(self.spec().jump_vx * sign, self.spec().jump_vy);
    }

    pub(crate) fn perform(&mut self, id: MoveId) {
        let move_data = self.spec().move_data(id);
        self.begin(Action::Attack, move_data.total_ticks());
        self.input.drop_request();
        self.move_id = id;
        self.landed = 0;
        self.stance = id.stance();
        self.armoured = move_data.protection == Protection::Armour;
        if !self.is_airborne() {
            self.vx = Mpx::ZERO;
        }
        if id == MoveId::Super {
            self.meter = 0;
        }
    }

    /// The move that has been asked for, if it can start now.
    fn wanted_move(&self, intent: Intent, fighter_context: FighterContext) -> Option<MoveId> {
        let request = self.input.request()?;
        let free = self.action == Action::Free;
        let stance = if self.is_airborne() { self.stance } else { grounded_stance(intent) };
        // A chain takes no notice of a stick that is still held forward, as an overhead is too slow.
        let id = request.move_id(stance, free && intent.holds(self.facing))?;
        let allowed = free || self.can_cancel_into(id);
        (allowed && self.can_afford(id, fighter_context.has_projectile)).then_some(id)
    }

    /// Has a free fighter jump, or else dash, or else walk. Returns whether they dashed.
    fn jump_dash_or_walk(&mut self, intent: Intent) -> bool {
        if self.action != Action::Free || self.is_airborne() {
            return false;
        }
        let spec = self.spec();
        let forward = self.facing.sign();
        self.vx = Mpx::ZERO;
        match self.input.request() {
            _ if self.stance == Stance::Crouching => {}
            _ if intent.jump => self.begin(Action::TakeOff, TAKE_OFF_TICKS),
            Some(Request::Dash) => self.dash(Action::Dash, DASH_TICKS, spec.dash_speed * forward),
            Some(Request::BackDash) => {
                let speed = spec.dash_speed.pct(BACK_DASH_SPEED_PCT);
                self.dash(Action::BackDash, BACK_DASH_TICKS, -speed * forward);
            }
            _ if intent.holds(self.facing) => self.vx = spec.forward_speed * forward,
            _ if intent.direction.is_some() => self.vx = -spec.backward_speed * forward,
            _ => {}
        }
        matches!(self.action, Action::Dash | Action::BackDash)
    }

    fn dash(&mut self, action: Action, ticks: u8, vx: Mpx) {
        self.begin(action, ticks);
        self.input.drop_request();
        self.vx = vx;
    }
}

fn grounded_stance(intent: Intent) -> Stance {
    if intent.crouch { Stance::Crouching } else { Stance::Standing }
}
