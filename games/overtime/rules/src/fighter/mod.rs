//! One fighter's state, its boxes, and how its body moves.

mod control;
mod damage;

pub(crate) use control::FighterContext;
pub(crate) use damage::{Combo, HitKind};
use serde::{Deserialize, Serialize};
use tickwright::Mpx;

use crate::FighterId;
use crate::geometry::{Direction, Rect};
use crate::input_buffer::InputBuffer;
use crate::moves::{Effect, Move, MoveId, MovePart, Protection, Stance};
use crate::roster::FighterSpec;

/// A fighter's full health. It is the same for everyone, so that at time-out the fuller bar wins.
pub(crate) const MAX_HEALTH: u16 = 1000;
/// A full meter, which is what a super costs.
pub(crate) const MAX_METER: u16 = 1000;

const LANDING_TICKS: u8 = 3;
const DOWN_TICKS: u8 = 22;
const WAKE_UP_TICKS: u8 = 16;
/// How long a fighter cannot be thrown after a stun or a knockdown, so that a jab or a jump can
/// beat a throw that is timed to meet them.
const THROW_PROOF_TICKS: u8 = 6;
/// A fighter this far above the other passes over them.
const PUSH_HEIGHT: Mpx = Mpx::px(150);

const GRAVITY: Mpx = Mpx(1200);
/// The speed that a slide loses each tick.
const FRICTION: Mpx = Mpx::px(1);

/// What a fighter is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Action {
    /// Standing, walking, crouching or in a jump, and able to attack.
    Free,
    TakeOff,
    Landing,
    Dash,
    BackDash,
    Attack,
    BlockStun,
    HitStun,
    /// Caught by a throw.
    Held,
    /// Staggering back from a throw that was broken.
    Escape,
    /// Knocked off their feet; only a super reaches them.
    Tumble,
    Down,
    WakeUp,
    KnockedOut,
    Cheer,
    Slump,
}

/// One fighter's state. The fields that change most often come first, because a delta pays for each
/// group of eight that it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fighter {
    pub(crate) x: Mpx,
    pub(crate) y: Mpx,
    pub(crate) vx: Mpx,
    pub(crate) vy: Mpx,
    /// Ticks since the action began. It stops at `duration`, so an idle fighter never changes.
    pub(crate) age: u8,
    #[serde(rename = "hands")]
    pub(crate) input: InputBuffer,
    /// How long the action lasts; 0 for one that only the floor or a new round ends.
    pub(crate) duration: u8,
    pub(crate) action: Action,
    pub(crate) stance: Stance,
    /// Whether the fighter is holding away from the other, and able to block.
    pub(crate) guarding: bool,
    pub(crate) facing: Direction,
    /// The latest move.
    pub(crate) move_id: MoveId,
    /// The last hit of the latest move to have touched, counted from 1.
    pub(crate) landed: u8,
    /// Whether the latest move's armour is still whole.
    armoured: bool,
    throw_proof_ticks: u8,
    pub(crate) health: u16,
    pub(crate) meter: u16,
    /// The combo that the fighter has taken since they could last act.
    pub(crate) suffered: Combo,
    pub(crate) id: FighterId,
}

impl Fighter {
    pub(crate) fn new(id: FighterId, x: Mpx, facing: Direction) -> Fighter {
        Fighter {
            x,
            y: Mpx::ZERO,
            vx: Mpx::ZERO,
            vy: Mpx::ZERO,
            age: 0,
            input: InputBuffer::IDLE,
            duration: 0,
            action: Action::Free,
            stance: Stance::Standing,
            guarding: false,
            facing,
            move_id: MoveId::StandLight,
            landed: 0,
            armoured: false,
            throw_proof_ticks: 0,
            health: MAX_HEALTH,
            meter: 0,
            suffered: Combo::NONE,
            id,
        }
    }

    pub(crate) fn spec(&self) -> &'static FighterSpec {
        self.id.spec()
    }

    pub(crate) fn is_airborne(&self) -> bool {
        self.stance == Stance::Airborne
    }

    /// The move being performed.
    pub(crate) fn current_move(&self) -> Option<&'static Move> {
        (self.action == Action::Attack).then(|| self.spec().move_data(self.move_id))
    }

    /// Returns the part that the current move is in, the ticks spent in that part, and its length.
    pub(crate) fn part(&self, move_data: &Move) -> (MovePart, u8, u8) {
        match move_data.effect {
            // A throw that catches starts its count again.
            Effect::Throw { hold_ticks } if self.landed > 0 => {
                match self.age.checked_sub(hold_ticks) {
                    None => (MovePart::Hold, self.age, hold_ticks),
                    Some(ticks) => (MovePart::Recovery, ticks, self.duration - hold_ticks),
                }
            }
            _ => move_data.part(self.age),
        }
    }

    /// The current move, if its hit box is out and has yet to touch.
    pub(crate) fn active_move(&self) -> Option<&'static Move> {
        let move_data = self.current_move()?;
        (move_data.hit_at(self.age) > self.landed && !matches!(move_data.effect, Effect::Toss(_)))
            .then_some(move_data)
    }

    /// Whether the fighter can start something from the floor on the next tick.
    pub(crate) fn is_ready(&self) -> bool {
        let ending = self.age + 1 == self.duration && self.action != Action::Down;
        !self.is_airborne() && (self.action == Action::Free || ending)
    }

    /// Where a box of this fighter's table is on the stage.
    pub(crate) fn place(&self, rect: Rect) -> Rect {
        rect.placed(self.x, self.y, self.facing)
    }

    /// The box that the other fighter cannot walk through, and that a throw must reach.
    pub(crate) fn push_box(&self) -> Rect {
        let half = self.spec().half_width;
        Rect {
            left: self.x - half,
            right: self.x + half,
            bottom: self.y,
            top: self.y + PUSH_HEIGHT,
        }
    }

    /// Where this fighter can be hit.
    pub(crate) fn hurt_boxes(&self) -> impl Iterator<Item = Rect> {
        let outstretched =
            self.current_move().filter(|move_data| self.age >= move_data.startup_ticks);
        let boxes = [
            Some(self.spec().body_box(self.stance)),
            outstretched.and_then(|move_data| move_data.limb_box),
        ];
        let boxes = if self.is_invulnerable() { [None; 2] } else { boxes };
        boxes.into_iter().flatten().map(|rect| self.place(rect))
    }

    pub(crate) fn is_invulnerable(&self) -> bool {
        match self.current_move() {
            // Up to and including the tick of letting go, so that no throw is left unfinished.
            Some(&Move { effect: Effect::Throw { hold_ticks }, .. }) if self.landed > 0 => {
                self.age <= hold_ticks
            }
            Some(move_data) => {
                move_data.protection == Protection::Invulnerable
                    && self.age <= move_data.startup_ticks
            }
            None => matches!(
                self.action,
                Action::Held | Action::Down | Action::WakeUp | Action::KnockedOut
            ),
        }
    }

    /// Where `hit_box` touches this fighter, if the move `id` can hit them. Only a super hits
    /// someone who is falling.
    pub(crate) fn struck_at(&self, id: MoveId, hit_box: Rect) -> Option<Rect> {
        let place = self.hurt_boxes().find_map(|hurt_box| hurt_box.overlap(hit_box));
        place.filter(|_| self.action != Action::Tumble || id == MoveId::Super)
    }

    /// Whether the throw `id` catches this fighter with `hit_box`. Only a super catches someone who
    /// is in hit stun.
    pub(crate) fn is_caught(&self, id: MoveId, hit_box: Rect) -> bool {
        let open = match self.action {
            Action::HitStun => id == MoveId::Super,
            Action::TakeOff | Action::BackDash | Action::BlockStun | Action::Escape => false,
            _ => self.throw_proof_ticks == 0,
        };
        let in_reach = !self.is_airborne() && hit_box.overlap(self.push_box()).is_some();
        open && in_reach && !self.is_invulnerable()
    }

    pub(crate) fn gain_meter(&mut self, amount: u16) {
        self.meter = (self.meter + amount).min(MAX_METER);
    }

    /// Counts a tick of a timed action, and returns the action if that ended it.
    pub(crate) fn advance_action(&mut self) -> Option<Action> {
        self.throw_proof_ticks = self.throw_proof_ticks.saturating_sub(1);
        if self.age == self.duration {
            return None;
        }
        self.age += 1;
        if self.age < self.duration {
            self.apply_move_velocity();
            return None;
        }
        let ended = self.action;
        match ended {
            Action::Held | Action::KnockedOut => return None,
            Action::Down => self.begin(Action::WakeUp, WAKE_UP_TICKS),
            Action::BlockStun | Action::HitStun | Action::WakeUp => {
                self.throw_proof_ticks = THROW_PROOF_TICKS;
                self.suffered = Combo::NONE;
                self.begin(Action::Free, 0);
            }
            _ => self.begin(Action::Free, 0),
        }
        Some(ended)
    }

    /// Moves by one tick of velocity. Returns whether that reached the floor.
    pub(crate) fn apply_velocity(&mut self) -> bool {
        self.x += self.vx;
        if !self.is_airborne() {
            if self.action != Action::Free {
                self.vx -= self.vx.clamp(-FRICTION, FRICTION);
            }
            return false;
        }
        self.y += self.vy;
        self.vy -= GRAVITY;
        if self.y > Mpx::ZERO {
            return false;
        }
        self.y = Mpx::ZERO;
        self.vy = Mpx::ZERO;
        self.stance = Stance::Standing;
        match self.action {
            Action::KnockedOut => {}
            Action::Tumble => self.begin(Action::Down, DOWN_TICKS),
            // A move that left the floor by itself still has its recovery to serve.
            Action::Attack if self.move_id.stance() != Stance::Airborne => self.vx = Mpx::ZERO,
            _ => {
                self.vx = Mpx::ZERO;
                self.begin(Action::Landing, LANDING_TICKS);
            }
        }
        true
    }

    /// Takes up a pose for the rest of the round, if standing idle.
    pub(crate) fn pose(&mut self, action: Action) {
        if self.action == Action::Free && !self.is_airborne() {
            self.begin(action, 0);
        }
    }

    pub(crate) fn begin(&mut self, action: Action, duration: u8) {
        self.action = action;
        self.age = 0;
        self.duration = duration;
    }

    /// Starts or stops the fighter's motion on the ticks that the current move says.
    fn apply_move_velocity(&mut self) {
        let Some(move_data) = self.current_move() else { return };
        let Some(speed) = move_data.travel else { return };
        if self.age == move_data.startup_ticks && self.landed == 0 {
            self.vx = speed.x * self.facing.sign();
            if speed.y > Mpx::ZERO {
                self.launch(self.vx, speed.y);
            }
        } else if !self.is_airborne()
            && (self.age == move_data.recovery_starts() || self.landed == move_data.hits)
        {
            self.vx = Mpx::ZERO;
        }
    }

    fn launch(&mut self, vx: Mpx, vy: Mpx) {
        self.stance = Stance::Airborne;
        self.vx = vx;
        self.vy = vy;
    }
}
