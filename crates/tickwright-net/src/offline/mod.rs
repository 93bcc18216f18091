//! Matches with no server. They hand a scene the same frames and notices as a client does.

mod local;
mod seat;
mod tape;
mod viewer;

use tickwright_core::internal::Packed;
use tickwright_core::{Controls, Game, InputFrame};

pub use local::{AppliedTick, LocalMatch};
pub use tape::{GameTape, UnsuitableTape};
pub use viewer::{ReplayInfo, ReplayViewer, TimedEvent};

/// Gives what a seat holds, by the names of `G`'s controls.
fn named_controls<G: Game>(held: Packed) -> InputFrame {
    held.to_frame(G::Controls::BUTTONS, G::Controls::AXES)
}
