//! The buttons, and what they ask a fighter to do.

use serde::{Deserialize, Serialize};

use crate::geometry::Direction;

tickwright::controls! {
    /// What a player holds. To block, hold away from the other fighter.
    pub struct Pad { buttons: [left, right, up, down, light, heavy, special, grab, finisher] }
}

/// An attack button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Button {
    Light,
    Heavy,
    Special,
    Grab,
    Finisher,
}

/// One tick of a player's buttons, with contradictions resolved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub(crate) direction: Option<Direction>,
    pub(crate) jump: bool,
    pub(crate) crouch: bool,
    /// Whether to block without holding away, as only the training dummy can.
    pub(crate) force_block: bool,
    pub(crate) pressed: Option<Button>,
}

impl Intent {
    /// Reads one tick of buttons. Opposite directions cancel, and of buttons pressed together the
    /// rarest counts.
    pub(crate) fn read(held: Pad, pressed: Pad) -> Intent {
        let direction = match (held.left, held.right) {
            (true, false) => Some(Direction::Left),
            (false, true) => Some(Direction::Right),
            _ => None,
        };
        let pressed = match pressed {
            Pad { finisher: true, .. } => Some(Button::Finisher),
            Pad { special: true, .. } => Some(Button::Special),
            Pad { grab: true, .. } => Some(Button::Grab),
            Pad { heavy: true, .. } => Some(Button::Heavy),
            Pad { light: true, .. } => Some(Button::Light),
            _ => None,
        };
        let jump = held.up && !held.down;
        let crouch = held.down && !held.up;
        Intent { direction, jump, crouch, force_block: false, pressed }
    }

    pub(crate) fn holds(self, direction: Direction) -> bool {
        self.direction == Some(direction)
    }
}
