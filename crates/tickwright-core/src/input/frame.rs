use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a player is doing, by logical name. A name left out is released, or 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct InputFrame {
    /// Whether each button is down.
    pub buttons: BTreeMap<String, bool>,
    /// Where each axis is, from -1 to 1.
    pub axes: BTreeMap<String, f64>,
}

/// Why a frame was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FrameError {
    /// The axis of this name has this value, which is not a finite number.
    #[error("axis {0:?} is {1}, not a finite number")]
    NotFinite(String, f64),
    /// There would be more than [`InputFrame::MAX_NAMES`] buttons, or axes.
    #[error("there are more than {} names of buttons or of axes", InputFrame::MAX_NAMES)]
    TooManyNames,
    /// A name is longer than [`InputFrame::MAX_NAME_BYTES`].
    #[error("a name is longer than {} bytes", InputFrame::MAX_NAME_BYTES)]
    LongName,
}

/// The buttons that changed between two frames, each list sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct InputEdges {
    /// Buttons that went down.
    pub pressed: Vec<String>,
    /// Buttons that came up.
    pub released: Vec<String>,
}

/// Which buttons went down and which came up between two frames.
///
/// # Examples
/// ```
/// # use tickwright_core::*;
/// let before = InputFrame::default().with_button("duck", true);
/// let after = InputFrame::default().with_button("jump", true);
/// let edges = derive_input_edges(&before, &after);
/// assert_eq!(edges.pressed, ["jump"]);
/// assert_eq!(edges.released, ["duck"]);
/// ```
pub fn derive_input_edges(previous: &InputFrame, current: &InputFrame) -> InputEdges {
    let down_only_in = |frame: &InputFrame, other: &InputFrame| {
        let names = frame.buttons.keys();
        names.filter(|name| frame.button(name) && !other.button(name)).cloned().collect()
    };
    InputEdges {
        pressed: down_only_in(current, previous),
        released: down_only_in(previous, current),
    }
}

impl InputFrame {
    /// The most buttons, and the most axes, that a buffer or one frame of a tape holds.
    pub const MAX_NAMES: usize = 256;
    /// The longest name of a button or an axis.
    pub const MAX_NAME_BYTES: usize = 256;

    /// This frame with a button set.
    pub fn with_button(mut self, name: &str, down: bool) -> InputFrame {
        self.buttons.insert(name.to_owned(), down);
        self
    }

    /// This frame with an axis set.
    pub fn with_axis(mut self, name: &str, value: f64) -> InputFrame {
        self.axes.insert(name.to_owned(), value);
        self
    }

    /// Whether the button called `name` is down. One that the frame leaves out is not.
    pub fn button(&self, name: &str) -> bool {
        self.buttons.get(name).copied().unwrap_or(false)
    }

    /// Where the axis called `name` is. One that the frame leaves out is at 0.
    pub fn axis(&self, name: &str) -> f64 {
        self.axes.get(name).copied().unwrap_or(0.0)
    }

    pub(crate) fn check(&self) -> Result<(), FrameError> {
        if self.buttons.len().max(self.axes.len()) > Self::MAX_NAMES {
            return Err(FrameError::TooManyNames);
        }
        if self.buttons.keys().chain(self.axes.keys()).any(|n| n.len() > Self::MAX_NAME_BYTES) {
            return Err(FrameError::LongName);
        }
        match self.axes.iter().find(|(_, value)| !value.is_finite()) {
            Some((name, &value)) => Err(FrameError::NotFinite(name.clone(), value)),
            None => Ok(()),
        }
    }
}
