//! Input tapes: what one player asked for, tick by tick, as JSON.

mod json;
mod player;
mod recorder;

use std::collections::BTreeMap;

pub use player::{InputTapePlayer, TapeFrame};
pub use recorder::InputTapeRecorder;

use crate::InputFrame;

/// A recording of one player's frames that stores only what changes. Every tape is well formed:
/// it comes from an [`InputTapeRecorder`] or from [`from_json`](InputTape::from_json).
#[derive(Clone, Debug, PartialEq)]
pub struct InputTape {
    tick_rate: f64,
    first_tick: u64,
    tick_count: u64,
    /// Each change as a line of JSON, ended by a newline. As maps they would take 20 times as much.
    changes: String,
}

/// Why a frame or a tape was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct TapeError {
    place: String,
    problem: String,
}

/// The names whose values differ from the tick before; `None` takes a name out of the frame.
#[derive(Clone, Debug, PartialEq)]
struct TapeChange {
    tick: u64,
    buttons: BTreeMap<String, Option<bool>>,
    axes: BTreeMap<String, Option<f64>>,
}

/// The largest whole number that JavaScript reads exactly.
const MAX_TICK: u64 = (1 << 53) - 1;

impl InputTape {
    /// The newest version of the format that this release reads. It reads every earlier one too,
    /// and writes the lowest that can hold the tape.
    #[cfg(not(test))]
    pub const VERSION: u32 = 1;
    /// The unit tests run as a made-up later release, to show that raising the version breaks
    /// nothing.
    #[cfg(test)]
    pub const VERSION: u32 = 100;
    /// The size of the largest tape file that can be read.
    pub const MAX_BYTES: usize = 32 << 20;

    /// How many ticks a second the tape was recorded at.
    pub fn tick_rate(&self) -> f64 {
        self.tick_rate
    }

    /// How many frames the tape holds.
    pub fn tick_count(&self) -> u64 {
        self.tick_count
    }

    /// Every mention of a button.
    pub(crate) fn button_names(&self) -> impl Iterator<Item = String> {
        self.changes.lines().flat_map(|line| json::read_line(line).buttons.into_keys())
    }

    /// Every mention of an axis.
    pub(crate) fn axis_names(&self) -> impl Iterator<Item = String> {
        self.changes.lines().flat_map(|line| json::read_line(line).axes.into_keys())
    }
}

impl TapeChange {
    fn apply(&self, frame: &mut InputFrame) {
        patch(&mut frame.buttons, &self.buttons);
        patch(&mut frame.axes, &self.axes);
    }
}

fn patch<T: Copy>(values: &mut BTreeMap<String, T>, changes: &BTreeMap<String, Option<T>>) {
    for (name, value) in changes {
        match value {
            Some(value) => values.insert(name.clone(), *value),
            None => values.remove(name),
        };
    }
}

impl TapeError {
    fn new(place: impl Into<String>, problem: impl ToString) -> TapeError {
        TapeError { place: place.into(), problem: problem.to_string() }
    }
}
