//! The buttons, and what they ask a fighter to do.

use crate::geometry::Direction;
use crate::moves::Button;

tickwright::controls! {
    /// What a player holds. To block, hold away from the other fighter.
    pub struct Pad { buttons: [left, right, up, down, light, heavy] }
}

/// One tick of a player's buttons, with contradictions settled.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub(crate) direction: Option<Direction>,
    pub(crate) jump: bool,
    pub(crate) crouch: bool,
    pub(crate) attack: Option<Button>,
}

impl Intent {
    /// Opposite directions cancel, and heavy wins over light.
    pub(crate) fn read(held: Pad, pressed: Pad) -> Intent {
        let direction = match (held.left, held.right) {
            (true, false) => Some(Direction::Left),
            (false, true) => Some(Direction::Right),
            _ => None,
        };
        let attack = match (pressed.light, pressed.heavy) {
            (_, true) => Some(Button::Heavy),
            (true, false) => Some(Button::Light),
            (false, false) => None,
        };
        Intent { direction, jump: held.up && !held.down, crouch: held.down && !held.up, attack }
    }
}
