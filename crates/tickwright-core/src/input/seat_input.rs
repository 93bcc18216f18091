use serde::{Deserialize, Serialize};

use super::Packed;
use crate::change::Action;

/// Whether anyone is in a seat. The server writes it and it is recorded, so a join or a forfeit
/// replays like the rest of the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    /// Nobody has sat here.
    #[default]
    Empty,
    /// The player is connected.
    Present,
    /// The player is cut off and may come back.
    Absent,
    /// The player has gone for good.
    Left,
}

impl Presence {
    pub(crate) const ALL: [Presence; 4] =
        [Presence::Empty, Presence::Present, Presence::Absent, Presence::Left];
}

/// The part of a seat's input that lasts from tick to tick.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SeatInput {
    /// The buttons and axes on the last tick that ran.
    pub held: Packed,
    /// The buttons on the tick before that, which tell a press from a hold.
    pub buttons_before: u32,
    /// Whether anyone is in the seat.
    pub presence: Presence,
}

impl SeatInput {
    #[inline]
    pub(crate) fn apply(&mut self, action: &Action) {
        match *action {
            Action::Toggle(bits) => self.held.buttons ^= bits,
            Action::Axis(index, value) => self.held.axes[usize::from(index)] = value,
            Action::Presence(presence) => self.presence = presence,
            Action::Join(_) => self.presence = Presence::Present,
            Action::Command(_) | Action::Lag(_) => {}
        }
    }
}
