//! Reading motions and presses, and remembering them until the fighter can act.

use serde::{Deserialize, Serialize};

use crate::geometry::Direction;
use crate::moves::{MoveId, Stance};
use crate::pad::{Button, Intent};

/// A press up to this many ticks before the fighter can act still counts.
const LENIENCY_TICKS: u8 = 5;
/// Each direction of a motion, and then its button, must come this soon after the last.
const MOTION_STEP_TICKS: u8 = 12;

// A trail has a hexadecimal digit for each direction, the newest last. The digits are laid out as on
// a number pad for a fighter who faces right: 2 is down, 6 forward and 5 nothing.
const NEUTRAL: u32 = 5;
/// The motion inputs, tried in order. The variants allow for how a stick or keys get from forward
/// back to down.
const MOTIONS: [(u32, MoveId); 8] = [
    (0x236236, MoveId::Super),
    (0x2365236, MoveId::Super),
    (0x2363236, MoveId::Super),
    (0x623, MoveId::DownSpecial),
    (0x6523, MoveId::DownSpecial),
    (0x6323, MoveId::DownSpecial),
    (0x236, MoveId::Special),
    (0x214, MoveId::BackSpecial),
];
/// The double taps that dash. The leading 5 is forgotten during a walk, so that stopping and
/// starting again is not a dash.
const DASHES: [(u32, Request); 2] = [(0x5656, Request::Dash), (0x5454, Request::BackDash)];

/// What a player last asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Request {
    Light,
    Heavy,
    Throw,
    Special,
    BackSpecial,
    DownSpecial,
    Super,
    Dash,
    BackDash,
}

/// A player's recent directions and last press, kept until the fighter can act on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct InputBuffer {
    /// Ticks until `trail` is cleared of all but the direction being held.
    trail_ticks: u8,
    /// Ticks until `request` is forgotten.
    request_ticks: u8,
    request: Request,
    /// The last eight directions, as one hexadecimal digit each.
    trail: u32,
}

impl InputBuffer {
    pub(crate) const IDLE: InputBuffer =
        InputBuffer { trail_ticks: 0, request_ticks: 0, request: Request::Light, trail: NEUTRAL };

    /// Takes in one tick. This goes on while the fight is frozen, so no press is lost in it.
    ///
    /// A motion counts only for a move that `allows` lets through.
    pub(crate) fn read(
        &mut self,
        intent: Intent,
        forward: Direction,
        allows: impl Fn(MoveId) -> bool,
    ) {
        let turned = self.follow(intent, forward);
        let request = match intent.pressed {
            Some(Button::Light) => Some(self.motion(allows).unwrap_or(Request::Light)),
            Some(Button::Heavy) => Some(self.motion(allows).unwrap_or(Request::Heavy)),
            Some(Button::Special) if intent.crouch => Some(Request::DownSpecial),
            Some(Button::Special) if intent.holds(forward.opposite()) => Some(Request::BackSpecial),
            Some(Button::Special) => Some(Request::Special),
            Some(Button::Grab) => Some(Request::Throw),
            Some(Button::Finisher) => Some(Request::Super),
            None if turned && self.request().is_none() => {
                DASHES.iter().find(|(taps, _)| ends_with(self.trail, *taps)).map(|&(_, dash)| dash)
            }
            None => None,
        };
        if let Some(request) = request {
            self.ask(request);
        }
    }

    pub(crate) fn ask(&mut self, request: Request) {
        self.request = request;
        self.request_ticks = LENIENCY_TICKS + 1;
    }

    pub(crate) fn request(&self) -> Option<Request> {
        (self.request_ticks > 0).then_some(self.request)
    }

    /// Ages the buffered request by one tick. It is not called while the fight is frozen.
    pub(crate) fn wait(&mut self) {
        self.request_ticks = self.request_ticks.saturating_sub(1);
    }

    pub(crate) fn drop_request(&mut self) {
        self.request_ticks = 0;
    }

    /// Adds the direction being held to the trail, and returns whether it is a new one.
    fn follow(&mut self, intent: Intent, forward: Direction) -> bool {
        let column = intent.direction.map_or(0, |way| way.sign() * forward.sign());
        let row = match (intent.jump, intent.crouch) {
            (true, false) => 1,
            (false, true) => -1,
            _ => 0,
        };
        let digit = NEUTRAL.wrapping_add_signed(3 * row + column);
        let turned = digit != self.trail & 0xf;
        if turned {
            self.trail = self.trail << 4 | digit;
            self.trail_ticks = MOTION_STEP_TICKS;
        } else if self.trail_ticks > 0 {
            self.trail_ticks -= 1;
        } else {
            self.trail = digit;
        }
        turned
    }

    fn motion(&self, allows: impl Fn(MoveId) -> bool) -> Option<Request> {
        // Letting go just before the button does not spoil a motion.
        let trail = if ends_with(self.trail, NEUTRAL) { self.trail >> 4 } else { self.trail };
        let (_, id) = MOTIONS.iter().find(|&&(steps, id)| ends_with(trail, steps) && allows(id))?;
        Some(match id {
            MoveId::Super => Request::Super,
            MoveId::DownSpecial => Request::DownSpecial,
            MoveId::BackSpecial => Request::BackSpecial,
            _ => Request::Special,
        })
    }
}

impl Request {
    /// The move that this request asks for in `stance`.
    pub(crate) fn move_id(self, stance: Stance, holding_forward: bool) -> Option<MoveId> {
        Some(match (self, stance) {
            (Request::Light, Stance::Airborne) => MoveId::JumpLight,
            (Request::Heavy, Stance::Airborne) => MoveId::JumpHeavy,
            (_, Stance::Airborne) | (Request::Dash | Request::BackDash, _) => return None,
            (Request::Light, Stance::Crouching) => MoveId::CrouchLight,
            (Request::Heavy, Stance::Crouching) => MoveId::CrouchHeavy,
            (Request::Light, _) => MoveId::StandLight,
            (Request::Heavy, _) if holding_forward => MoveId::Overhead,
            (Request::Heavy, _) => MoveId::StandHeavy,
            (Request::Throw, _) => MoveId::Throw,
            (Request::Special, _) => MoveId::Special,
            (Request::BackSpecial, _) => MoveId::BackSpecial,
            (Request::DownSpecial, _) => MoveId::DownSpecial,
            (Request::Super, _) => MoveId::Super,
        })
    }
}

fn ends_with(trail: u32, steps: u32) -> bool {
    let digits = steps.ilog2() / 4 + 1;
    trail & ((1 << (4 * digits)) - 1) == steps
}
