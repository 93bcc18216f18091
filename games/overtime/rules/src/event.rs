//! What the scene reacts to once.

use serde::{Deserialize, Serialize};
use tickwright::{Context, Mpx, Seat};

use crate::{MoveId, Overtime, ProjectileId, Weight};

/// Something that happened in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "FightEvent", rename_all = "camelCase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Event {
    /// A round's introduction began. Rounds count from 1.
    RoundStart { round: u8 },
    /// The fighters may move.
    Fight { round: u8 },
    /// A move began.
    Swing { seat: Seat, id: MoveId, weight: Weight },
    /// A fighter left the floor.
    Jump { seat: Seat },
    /// A fighter came down on their feet.
    Land { seat: Seat },
    /// A fighter began a dash, forward or back.
    Dash { seat: Seat },
    /// A fighter let go of a projectile.
    Toss { seat: Seat, id: ProjectileId },
    /// A move hit, or a throw let go.
    Hit(Contact),
    /// A move was blocked.
    Block(Contact),
    /// A move was taken on armour.
    Absorb(Contact),
    /// This fighter's throw caught the other.
    Grab { seat: Seat, id: MoveId },
    /// A throw was broken here.
    Escape { x: Mpx, y: Mpx },
    /// Two projectiles met here.
    Clash { x: Mpx, y: Mpx },
    /// A fighter came down on their back.
    Knockdown { seat: Seat },
    /// A round was decided. A draw has no winner.
    RoundEnd { round: u8, finish: Finish, winner: Option<Seat> },
    /// A player left, or stayed away too long.
    Forfeit { seat: Seat },
}

/// A move touching a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// The seat whose move touched.
    pub attacker: Seat,
    /// The move that touched.
    pub id: MoveId,
    /// How hard the move strikes.
    pub weight: Weight,
    /// The health that the move took.
    pub damage: u16,
    /// Whether the move caught the other fighter starting one of their own.
    pub counter: bool,
    /// The hit's place in the combo, from 1, or 0 if it was blocked or absorbed.
    pub combo: u8,
    /// Where the move touched, in milli-pixels right of the middle of the stage.
    pub x: Mpx,
    /// Where the move touched, in milli-pixels above the floor.
    pub y: Mpx,
}

/// What ended a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Finish {
    /// One fighter ran out of health, or both did.
    Knockout,
    /// The clock ran out.
    Time,
}

impl Event {
    /// Emits the event under a key that leaves out what a rollback may adjust, such as where two
    /// things met, and keeps what would make it another happening, such as who won.
    pub(crate) fn emit(self, context: &mut Context<'_, Overtime>) {
        match self {
            Event::Escape { .. } => context.emit("escape", self),
            Event::Clash { .. } => context.emit("clash", self),
            _ => context.emit(self, self),
        }
    }
}
