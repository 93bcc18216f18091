//! One fighter's state, its boxes, and how its body moves.

mod control;
mod harm;

pub(crate) use control::Surroundings;
pub(crate) use harm::{Combo, Reception};
use serde::{Deserialize, Serialize};
use tickwright::Mpx;

use crate::FighterId;
use crate::geometry::{Direction, Rect};
use crate::hands::Hands;
use crate::moves::{Effect, Move, MoveId, MovePart, Protection, Stance};
use crate::roster::FighterSpec;

/// The same for everyone, so that at time-out the fuller bar wins.
pub(crate) const MAX_HEALTH: u16 = 1000;
/// A super takes all of it.
pub(crate) const MAX_METER: u16 = 1000;

const LANDING_TICKS: u8 = 3;
const DOWN_TICKS: u8 = 22;
const WAKE_UP_TICKS: u8 = 16;
/// After a stun or a knockdown, so that a jab or a jump can beat a throw that is timed to meet it.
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

/// The fields that change most often come first: a delta pays for each group of eight it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fighter {
    pub(crate) x: Mpx,
    pub(crate) y: Mpx,
    pub(crate) vx: Mpx,
    pub(crate) vy: Mpx,
    /// Ticks since the action began. It stops at `duration`, so an idle fighter never changes.
    pub(crate) age: u8,
    pub(crate) hands: Hands,
    /// How long the action lasts; 0 for one that only the floor or a new round ends.
    pub(crate) duration: u8,
    pub(crate) action: Action,
    pub(crate) stance: Stance,
    /// Holding away from the other fighter, and able to block.
    pub(crate) guarding: bool,
    pub(crate) facing: Direction,
    /// The latest move.
    pub(crate) move_id: MoveId,
    /// The last of that move's hits to have touched, counted from 1.
    pub(crate) landed: u8,
    /// Whether that move's armour is still whole.
    armoured: bool,
    throw_proof_ticks: u8,
    pub(crate) health: u16,
    pub(crate) meter: u16,
    /// What they have taken since they could last act.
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
            hands: Hands::IDLE,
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
    pub(crate) fn attack(&self) -> Option<&'static Move> {
        (self.action == Action::Attack).then(|| self.spec().row(self.move_id))
    }

    /// The part that `row`, the move being performed, is in; the ticks spent in it; and its length.
    pub(crate) fn part(&self, row: &Move) -> (MovePart, u8, u8) {
        match row.effect {
            // A throw that catches starts its count again.
            Effect::Throw { hold_ticks } if self.landed > 0 => {
                match self.age.checked_sub(hold_ticks) {
                    None => (MovePart::Hold, self.age, hold_ticks),
                    Some(ticks) => (MovePart::Recovery, ticks, self.duration - hold_ticks),
                }
            }
            _ => row.part(self.age),
        }
    }

    /// The move whose box is out and has yet to touch.
    pub(crate) fn threat(&self) -> Option<&'static Move> {
        let row = self.attack()?;
        (row.hit_at(self.age) > self.landed && !matches!(row.effect, Effect::Toss(_)))
            .then_some(row)
    }

    /// Whether the next tick is one on which they can start something from the floor.
    pub(crate) fn is_ready(&self) -> bool {
        let ending = self.age + 1 == self.duration && self.action != Action::Down;
        !self.is_airborne() && (self.action == Action::Free || ending)
    }

    /// Where a box of this fighter's table is on the stage.
    pub(crate) fn place(&self, rect: Rect) -> Rect {
        rect.placed(self.x, self.y, self.facing)
    }

    /// What the other fighter cannot walk through, and what a throw must reach.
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
        let outstretched = self.attack().filter(|row| self.age >= row.startup_ticks);
        let boxes =
            [Some(self.spec().body_box(self.stance)), outstretched.and_then(|row| row.limb_box)];
        let boxes = if self.is_invulnerable() { [None; 2] } else { boxes };
        boxes.into_iter().flatten().map(|rect| self.place(rect))
    }

    pub(crate) fn is_invulnerable(&self) -> bool {
        match self.attack() {
            // Up to and including the tick of letting go, so that no throw is left unfinished.
            Some(&Move { effect: Effect::Throw { hold_ticks }, .. }) if self.landed > 0 => {
                self.age <= hold_ticks
            }
            Some(row) => {
                row.protection == Protection::Invulnerable && self.age <= row.startup_ticks
            }
            None => matches!(
                self.action,
                Action::Held | Action::Down | Action::WakeUp | Action::KnockedOut
            ),
        }
    }

    /// Where `hit_box` touches them, if the move `id` can. Only a super hits someone who is falling.
    pub(crate) fn struck_at(&self, id: MoveId, hit_box: Rect) -> Option<Rect> {
        let place = self.hurt_boxes().find_map(|hurt_box| hurt_box.overlap(hit_box));
        place.filter(|_| self.action != Action::Tumble || id == MoveId::Super)
    }

    /// Whether the throw `id` catches them with `hit_box`. Only a super takes someone who is reeling.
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
    pub(crate) fn grow_older(&mut self) -> Option<Action> {
        self.throw_proof_ticks = self.throw_proof_ticks.saturating_sub(1);
        if self.age == self.duration {
            return None;
        }
        self.age += 1;
        if self.age < self.duration {
            self.propel();
            return None;
        }
        let ended = self.action;
        match ended {
            Action::Held | Action::KnockedOut => return None,
            Action::Down => self.begin(Action::WakeUp, WAKE_UP_TICKS),
            Action::BlockStun | Action::HitStun | Action::WakeUp => {
                (self.throw_proof_ticks, self.suffered) = (THROW_PROOF_TICKS, Combo::NONE);
                self.begin(Action::Free, 0);
            }
            _ => self.begin(Action::Free, 0),
        }
        Some(ended)
    }

    /// Moves by one tick of velocity. Returns whether that reached the floor.
    pub(crate) fn travel(&mut self) -> bool {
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
        (self.y, self.vy, self.stance) = (Mpx::ZERO, Mpx::ZERO, Stance::Standing);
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
        (self.action, self.age, self.duration) = (action, 0, duration);
    }

    /// Sets off, or pulls up, when the move being performed says to.
    fn propel(&mut self) {
        let Some(row) = self.attack() else { return };
        let Some(speed) = row.travel else { return };
        if self.age == row.startup_ticks && self.landed == 0 {
            self.vx = speed.x * self.facing.sign();
            if speed.y > Mpx::ZERO {
                self.launch(self.vx, speed.y);
            }
        } else if !self.is_airborne()
            && (self.age == row.recovery_starts() || self.landed == row.hits)
        {
            self.vx = Mpx::ZERO;
        }
    }

    fn launch(&mut self, vx: Mpx, vy: Mpx) {
        (self.stance, self.vx, self.vy) = (Stance::Airborne, vx, vy);
    }
}
