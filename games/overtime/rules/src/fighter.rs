//! One fighter's state, and how it follows its player's intent.

use serde::{Deserialize, Serialize};
use tickwright::{Mpx, Seat};

use crate::geometry::{Direction, Rect};
use crate::moves::{Button, Impact, Move, MovePart, Stance};
use crate::pad::Intent;
use crate::roster::FighterSpec;
use crate::{Event, FighterId};

const TAKE_OFF_TICKS: u8 = 3;
const LANDING_TICKS: u8 = 3;
/// An attack pressed up to this many ticks before the fighter is free still comes out.
const LENIENCY_TICKS: u8 = 4;
/// How long a knocked-out fighter takes to tip over.
const TOPPLE_TICKS: u8 = 24;

const GRAVITY: Mpx = Mpx(1200);
/// The speed that a slide loses each tick.
const FRICTION: Mpx = Mpx::px(1);
const AIR_HIT_LAUNCH: (Mpx, Mpx) = (Mpx::px(6), Mpx::px(10));
const KNOCKOUT_LAUNCH: (Mpx, Mpx) = (Mpx::px(7), Mpx::px(16));

/// What a fighter is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Action {
    /// Standing, walking, crouching or in a jump, and able to attack.
    Free,
    TakeOff,
    Landing,
    Attack,
    BlockStun,
    HitStun,
    /// Hit in the air; helpless and out of reach until the floor.
    Tumble,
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
    /// How long the action lasts; 0 for one that only the floor or a new round ends.
    pub(crate) duration: u8,
    pub(crate) action: Action,
    /// How much longer `queued` is remembered.
    queued_ticks: u8,
    queued: Button,
    pub(crate) stance: Stance,
    /// Holding away from the other fighter, and able to block.
    pub(crate) guarding: bool,
    pub(crate) facing: Direction,
    /// The latest move's place in the fighter's table.
    pub(crate) move_index: u8,
    /// Whether that move has touched, which it does once.
    pub(crate) connected: bool,
    pub(crate) health: u16,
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
            duration: 0,
            action: Action::Free,
            queued_ticks: 0,
            queued: Button::Light,
            stance: Stance::Standing,
            guarding: false,
            facing,
            move_index: 0,
            connected: false,
            health: id.spec().health,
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
        (self.action == Action::Attack).then(|| &self.spec().moves[usize::from(self.move_index)])
    }

    /// Where a box of this fighter's table is on the stage.
    pub(crate) fn place(&self, rect: Rect) -> Rect {
        rect.placed(self.x, self.y, self.facing)
    }

    /// Where this fighter can be hit.
    pub(crate) fn hurt_boxes(&self) -> impl Iterator<Item = Rect> {
        let in_reach = !matches!(self.action, Action::Tumble | Action::KnockedOut);
        let body = in_reach.then(|| self.spec().body_box(self.stance));
        let outstretched = self.attack().filter(|row| row.part(self.age).0 != MovePart::Startup);
        body.into_iter().chain(outstretched.map(|row| row.limb_box)).map(|rect| self.place(rect))
    }

    /// Notes an attack press. This alone goes on through hitstop, so no press is lost in it.
    pub(crate) fn listen(&mut self, intent: Intent) {
        if let Some(button) = intent.attack {
            (self.queued, self.queued_ticks) = (button, LENIENCY_TICKS + 1);
        }
    }

    /// Spends a tick on the current action or starts another. The other fighter is `toward`.
    pub(crate) fn act(&mut self, seat: Seat, intent: Intent, toward: Direction) -> Option<Event> {
        let jumped = self.grow_older() == Some(Action::TakeOff);
        if jumped {
            let sign = intent.direction.map_or(0, Direction::sign);
            self.launch(self.spec().jump_vx * sign, self.spec().jump_vy);
        }

        let in_control = matches!(self.action, Action::Free | Action::Landing | Action::BlockStun);
        let can_guard = in_control && !self.is_airborne();
        if can_guard {
            self.facing = toward;
            self.stance = if intent.crouch { Stance::Crouching } else { Stance::Standing };
        }

        let swung = if self.action == Action::Free && !jumped { self.choose(intent) } else { None };
        self.queued_ticks = self.queued_ticks.saturating_sub(1);
        self.guarding = can_guard
            && !matches!(self.action, Action::Attack | Action::TakeOff)
            && intent.direction == Some(toward.opposite());
        swung
            .map(|row| Event::Swing { seat, id: row.id })
            .or(jumped.then_some(Event::Jump { seat }))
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
        if self.action != Action::KnockedOut {
            self.vx = Mpx::ZERO;
            self.begin(Action::Landing, LANDING_TICKS);
        }
        true
    }

    /// Takes a hit or a block that pushes toward `away`.
    pub(crate) fn suffer(&mut self, impact: &Impact, blocked: bool, away: Direction) {
        self.health = self.health.saturating_sub(impact.damage);
        (self.facing, self.guarding) = (away.opposite(), blocked);
        if self.health == 0 {
            self.begin(Action::KnockedOut, TOPPLE_TICKS);
            self.launch(KNOCKOUT_LAUNCH.0 * away.sign(), KNOCKOUT_LAUNCH.1);
        } else if self.is_airborne() {
            self.begin(Action::Tumble, 0);
            self.launch(AIR_HIT_LAUNCH.0 * away.sign(), AIR_HIT_LAUNCH.1);
        } else {
            let stun = if blocked { Action::BlockStun } else { Action::HitStun };
            self.begin(stun, impact.stun_ticks);
            self.vx = impact.push * away.sign();
        }
    }

    /// Takes up a pose for the rest of the round, if standing idle.
    pub(crate) fn pose(&mut self, action: Action) {
        if self.action == Action::Free && !self.is_airborne() {
            self.begin(action, 0);
        }
    }

    /// Counts a tick of a timed action, and returns the action if that ended it.
    fn grow_older(&mut self) -> Option<Action> {
        if self.age == self.duration {
            return None;
        }
        self.age += 1;
        let action = self.action;
        let ended = self.age == self.duration && action != Action::KnockedOut;
        ended.then(|| {
            self.begin(Action::Free, 0);
            action
        })
    }

    /// What a free fighter does: attack, else jump, else walk. Returns the move that it began.
    fn choose(&mut self, intent: Intent) -> Option<&'static Move> {
        let spec = self.spec();
        if !self.is_airborne() {
            self.vx = Mpx::ZERO;
        }
        if self.queued_ticks > 0
            && let Some(index) = spec.find_move(self.stance, self.queued)
        {
            let row = &spec.moves[usize::from(index)];
            (self.move_index, self.connected, self.queued_ticks) = (index, false, 0);
            self.begin(Action::Attack, row.total_ticks() as u8);
            return Some(row);
        }
        if self.stance == Stance::Standing {
            if intent.jump {
                self.begin(Action::TakeOff, TAKE_OFF_TICKS);
            } else if let Some(direction) = intent.direction {
                let forward = direction == self.facing;
                let speed = if forward { spec.forward_speed } else { spec.backward_speed };
                self.vx = speed * direction.sign();
            }
        }
        None
    }

    fn begin(&mut self, action: Action, duration: u8) {
        (self.action, self.age, self.duration) = (action, 0, duration);
    }

    fn launch(&mut self, vx: Mpx, vy: Mpx) {
        (self.stance, self.vx, self.vy) = (Stance::Airborne, vx, vy);
    }
}
