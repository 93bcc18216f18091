//! The places in a move table, and what all fighters' moves in one place share.

use serde::{Deserialize, Serialize};

use crate::pad::Button;

/// A place in a fighter's table. Every fighter has a move in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum MoveId {
    StandLight,
    StandHeavy,
    CrouchLight,
    CrouchHeavy,
    JumpLight,
    JumpHeavy,
    Overhead,
    Throw,
    Special,
    BackSpecial,
    DownSpecial,
    Super,
}

/// How hard a move strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Weight {
    Light,
    Heavy,
    Special,
    Super,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Stance {
    Standing,
    Crouching,
    Airborne,
}

/// What to hold, or where to be, while pressing a move's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Hold {
    Forward,
    Back,
    Down,
    Air,
}

impl MoveId {
    pub(crate) const COUNT: usize = MoveId::Super as usize + 1;

    pub(crate) fn weight(self) -> Weight {
        use MoveId::*;
        match self {
            StandLight | CrouchLight | JumpLight => Weight::Light,
            StandHeavy | CrouchHeavy | JumpHeavy | Overhead | Throw => Weight::Heavy,
            Special | BackSpecial | DownSpecial => Weight::Special,
            Super => Weight::Super,
        }
    }

    /// The stance that the move starts in.
    pub(crate) fn stance(self) -> Stance {
        match self {
            MoveId::CrouchLight | MoveId::CrouchHeavy => Stance::Crouching,
            MoveId::JumpLight | MoveId::JumpHeavy => Stance::Airborne,
            _ => Stance::Standing,
        }
    }

    /// The direction and the button that ask for this move with one press.
    pub(crate) fn input(self) -> (Option<Hold>, Button) {
        match self {
            MoveId::StandLight => (None, Button::Light),
            MoveId::StandHeavy => (None, Button::Heavy),
            MoveId::CrouchLight => (Some(Hold::Down), Button::Light),
            MoveId::CrouchHeavy => (Some(Hold::Down), Button::Heavy),
            MoveId::JumpLight => (Some(Hold::Air), Button::Light),
            MoveId::JumpHeavy => (Some(Hold::Air), Button::Heavy),
            MoveId::Overhead => (Some(Hold::Forward), Button::Heavy),
            MoveId::Throw => (None, Button::Grab),
            MoveId::Special => (None, Button::Special),
            MoveId::BackSpecial => (Some(Hold::Back), Button::Special),
            MoveId::DownSpecial => (Some(Hold::Down), Button::Special),
            MoveId::Super => (None, Button::Finisher),
        }
    }

    /// This move's motion input, if it has one: these arrows for a fighter who faces right, and
    /// then light or heavy.
    pub(crate) fn motion(self) -> Option<&'static str> {
        match self {
            MoveId::Special => Some("↓↘→"),
            MoveId::BackSpecial => Some("↓↙←"),
            MoveId::DownSpecial => Some("→↓↘"),
            MoveId::Super => Some("↓↘→↓↘→"),
            _ => None,
        }
    }
}

impl Weight {
    /// How long a touch freezes both fighters, before the stun starts to count.
    pub(crate) fn hitstop_ticks(self) -> u8 {
        match self {
            Weight::Light => 7,
            Weight::Heavy => 10,
            Weight::Special => 11,
            Weight::Super => 6,
        }
    }

    /// What a hit adds to the attacker's meter. A block adds half.
    pub(crate) fn meter(self) -> u16 {
        match self {
            Weight::Light => 30,
            Weight::Heavy => 60,
            Weight::Special => 80,
            Weight::Super => 0,
        }
    }
}
