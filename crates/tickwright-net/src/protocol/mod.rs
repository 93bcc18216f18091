//! What a room and its clients say to each other. `docs/protocol.md` gives the bytes.

mod client_part;
mod close;
mod details;
mod events;
mod growth;
mod pieces;
mod room_message;
mod seat_changes;
mod status;
mod wire;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickwright_core::{Game, Seat};

pub(crate) use client_part::{ClientPart, MAX_DESYNC_FIELD_BYTES, MAX_DESYNC_FIELDS, MAX_PING_MS};
pub use close::CloseReason;
pub(crate) use details::StatusDetails;
pub(crate) use events::SentEvent;
pub(crate) use growth::{Capabilities, OptionalMessage};
pub(crate) use pieces::{LAST_PIECE, MAX_WHOLE_BYTES, PIECE, PIECE_BYTES, Pieces};
pub use pieces::{MAX_STATE_BYTES, is_piece, state_bytes};
pub(crate) use room_message::{RoomMessage, Timing, UpdateHeader, tick_of_age};
pub(crate) use seat_changes::SeatChanges;
pub use status::{Forfeit, MatchResult, Phase, RoomStatus, SeatStatus};
pub(crate) use wire::WireSimulation;

/// The version of the socket protocol. A page with another version is told to reload.
///
/// New kinds of message are added without raising it, since each end says what it can do.
pub const PROTOCOL_VERSION: u32 = 1;

/// The largest message that a client may send.
pub const MAX_MESSAGE_BYTES: usize = 4096;

/// Either end gives a connection up after this much silence.
pub(crate) const SILENCE_LIMIT: Duration = Duration::from_secs(8);

/// Outside play, each end says something this often.
pub(crate) const IDLE_INTERVAL: Duration = Duration::from_secs(2);

/// How long a player who is cut off keeps the seat, and so how long a client keeps trying.
pub(crate) const ABSENCE_LIMIT: Duration = Duration::from_secs(180);

/// How long a room waits for its first match to fill, with someone in it.
pub(crate) const WAITING_LIMIT: Duration = Duration::from_secs(30 * 60);

/// The seat of whoever made a room. It is kept for as long as the room waits for its first match.
pub(crate) const HOST_SEAT: Seat = Seat(0);

/// This many timing reports are sent at once, so that a new client's clock is set quickly.
pub(crate) const EAGER_TIMINGS: u8 = 4;

/// The way in which a room keeps a client up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Feed {
    /// The client is sent deltas of the state, and interpolates between them.
    Snapshots,
    /// The client is sent every seat's input, and simulates and predicts from it.
    #[default]
    Inputs,
}

impl Feed {
    /// The feed's name in a URL or on a command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Feed::Snapshots => "snapshots",
            Feed::Inputs => "inputs",
        }
    }

    /// The feed given to a client that asks for this one. Spectators, and everyone in a match with
    /// secrets, get snapshots whatever they ask for.
    pub(crate) fn granted<G: Game>(self, has_seat: bool, settings: &G::Settings) -> Feed {
        if has_seat && !G::has_secrets(settings) { self } else { Feed::Snapshots }
    }
}

impl std::str::FromStr for Feed {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Feed, Self::Err> {
        [Feed::Snapshots, Feed::Inputs]
            .into_iter()
            .find(|feed| feed.as_str() == name)
            .ok_or("the feed is `snapshots` or `inputs`")
    }
}

/// How far past the server's tick an input may be addressed: a second, or 8 ticks if that is more.
pub(crate) const fn window_ticks<G: Game>() -> u32 {
    if G::TICK_RATE > 8 { G::TICK_RATE } else { 8 }
}

/// The longest gap between two updates on the `inputs` feed.
pub(crate) const fn quarter_second_ticks<G: Game>() -> u32 {
    if G::TICK_RATE > 4 { G::TICK_RATE / 4 } else { 1 }
}

/// A seat's commands are addressed at least this far apart, which allows ten a second.
pub(crate) const fn command_spacing_ticks<G: Game>() -> u32 {
    G::TICK_RATE.div_ceil(10)
}

/// Changes of axes alone are sent at least this far apart, which allows sixty a second.
pub(crate) const fn axis_spacing_ticks<G: Game>() -> u32 {
    G::TICK_RATE.div_ceil(60)
}
