//! What a room and its clients say to each other. `docs/protocol.md` gives the bytes.

mod close;
mod down;
mod status;
mod up;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickwright_core::Game;

pub use close::CloseReason;
pub(crate) use down::{Down, Timing, UpdateHeader};
pub use status::{MatchResult, Phase, RoomStatus, SeatStatus};
pub(crate) use up::{MAX_DESYNC_FIELD_BYTES, MAX_DESYNC_FIELDS, Up};

/// Raised whenever the bytes on the socket change. A page with another version is told to reload.
pub const PROTOCOL_VERSION: u32 = 1;

/// The largest message that a client may send.
pub const MAX_MESSAGE_BYTES: usize = 4096;

/// Either end gives a link up after this much silence.
pub(crate) const LINK_TIMEOUT: Duration = Duration::from_secs(8);

/// Outside play, each end says something this often.
pub(crate) const IDLE_INTERVAL: Duration = Duration::from_secs(2);

/// How long a player who is cut off keeps the seat, and so how long a client keeps trying.
pub(crate) const ABSENCE_LIMIT: Duration = Duration::from_secs(180);

/// This many timing reports are sent at once, so that a new client's clock settles quickly.
pub(crate) const EAGER_TIMINGS: u8 = 4;

/// What a client is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Feed {
    /// Deltas of the state, to interpolate between.
    Snapshots,
    /// Every seat's input, to simulate and predict from.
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

    /// Spectators, and everyone in a game with secrets, get snapshots whatever they ask for.
    pub(crate) fn allowed<G: Game>(self, seated: bool) -> Feed {
        if seated && G::CONCEAL.is_none() { self } else { Feed::Snapshots }
    }
}

impl std::str::FromStr for Feed {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Feed, Self::Err> {
        let feed = [Feed::Snapshots, Feed::Inputs].into_iter().find(|feed| feed.as_str() == name);
        feed.ok_or("the feed is `snapshots` or `inputs`")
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
