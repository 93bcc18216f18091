//! The deterministic heart of Tickwright: the [`Game`] trait, the one operation that runs it
//! ([`Simulation`]), and the time, input and arithmetic that feed it.
//!
//! Nothing here reads a clock or touches a socket, file or thread, and all of it builds for wasm32.

mod blend;
mod bot;
mod change;
mod check;
mod context;
mod game;
mod history;
mod ids;
mod input;
mod inserted;
mod math;
mod outcome;
mod panic;
mod peekable;
mod prediction;
mod random_player;
mod replay;
mod rng;
mod rules_id;
mod seat_set;
mod setup;
mod simulation;
mod state;
mod stepper;
mod tape;
mod typescript;
mod viewer;
mod wire;

pub use blend::Blend;
pub use bot::Bot;
pub use check::{Mismatch, TapeCheckError, check_determinism, check_determinism_on};
pub use context::Context;
pub use game::{Data, Game};
pub use history::History;
pub use ids::{Seat, Tick};
pub use input::{
    Axis, Controls, FineAxis, FrameError, InputEdges, InputFrame, LogicalInputBuffer, Presence,
    derive_input_edges,
};
pub use math::{Angle, Circle, Hit, Mpx, Obstacle, Rect, Segment, Vec2, pct};
pub use outcome::{Ending, Outcome, Standing};
pub use prediction::Prediction;
pub use replay::{Playback, Replay, ReplayError, Verdict, Verification};
pub use rng::Rng;
pub use rules_id::RulesId;
pub use setup::{Setup, SetupError};
pub use simulation::Simulation;
pub use state::{FieldDiff, PackedBytes, StateError, diff, hash};
pub use stepper::{Advance, FixedStepper, OverflowPolicy, Step, StepperError};
pub use tape::{InputTape, InputTapePlayer, InputTapeRecorder, TapeError, TapeFrame};
pub use typescript::{TypeScriptError, typescript};
pub use viewer::Viewer;

/// What the engine's other crates and macros share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::change::{Action, Change, Payload, push_control_changes};
    pub use crate::check::{
        CheckedMatch, InputEffect, MAX_MISMATCH_FIELDS, check_types, unsuitable_tape,
    };
    pub use crate::context::Emitted;
    pub use crate::input::{Packed, PackedBuffer, SeatInput, deserialize_controls};
    pub use crate::panic::catch_panic;
    pub use crate::peekable::Peekable;
    pub use crate::random_player::{RandomPlayer, best_bot, best_bot_level};
    pub use crate::replay::{Bookmark, Recorder};
    pub use crate::seat_set::SeatSet;
    pub use crate::state::{Floats, Words, pack, unpack};
    pub use crate::typescript::TypeScriptTypes;
    pub use crate::viewer::Audience;
    pub use crate::wire::{Reader, WireError, put_sized, put_varint};
    pub use serde;
}
