//! What the scene reacts to once.

use serde::{Deserialize, Serialize};
use tickwright::{Context, Mpx, Seat};

use crate::{Button, MoveId, Overtime};

/// Something that happened in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FightEvent"))]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Event {
    /// A round's introduction began. Rounds count from 1.
    RoundStart { round: u8 },
    /// The fighters may move.
    Fight { round: u8 },
    /// A move began.
    Swing {
        #[cfg_attr(test, ts(type = "number"))]
        seat: Seat,
        id: MoveId,
    },
    /// A fighter left the floor.
    Jump {
        #[cfg_attr(test, ts(type = "number"))]
        seat: Seat,
    },
    /// A fighter came down, on their feet or not.
    Land {
        #[cfg_attr(test, ts(type = "number"))]
        seat: Seat,
    },
    /// A move hit.
    Hit(Contact),
    /// A move was blocked.
    Block(Contact),
    /// A round was decided. A draw has no winner.
    RoundEnd {
        round: u8,
        finish: Finish,
        #[cfg_attr(test, ts(type = "number | null"))]
        winner: Option<Seat>,
    },
    /// A player left, or stayed away too long.
    Forfeit {
        #[cfg_attr(test, ts(type = "number"))]
        seat: Seat,
    },
}

/// A move touching a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Contact {
    /// Whose move it was.
    #[cfg_attr(test, ts(type = "number"))]
    pub attacker: Seat,
    /// Which move.
    pub id: MoveId,
    /// Whether it was a light or a heavy one.
    pub button: Button,
    /// Where, in milli-pixels right of the middle of the stage.
    #[cfg_attr(test, ts(type = "number"))]
    pub x: Mpx,
    /// Where, in milli-pixels above the floor.
    #[cfg_attr(test, ts(type = "number"))]
    pub y: Mpx,
}

/// What ended a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Finish {
    /// One fighter ran out of health, or both did.
    Knockout,
    /// The clock ran out.
    Time,
}

impl Event {
    /// Emits the event under a key that leaves out what a rollback may adjust, such as where a hit
    /// landed, and keeps what would make it another happening, such as who won.
    pub(crate) fn emit(self, context: &mut Context<'_, Overtime>) {
        match self {
            Event::Hit(contact) => context.emit(("hit", contact.attacker, contact.id), self),
            Event::Block(contact) => context.emit(("block", contact.attacker, contact.id), self),
            _ => context.emit(self, self),
        }
    }
}
