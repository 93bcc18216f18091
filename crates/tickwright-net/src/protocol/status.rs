use serde::{Deserialize, Serialize};
use tickwright_core::{Ending, Outcome, Presence, Seat, Standing};

/// A room as one client sees it, sent whenever it changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RoomStatus {
    /// The match being waited for, played or just ended.
    pub match_id: String,
    /// A number that goes up each time the room is rebuilt after a restart.
    pub epoch: u32,
    /// This client's seat, unless it is watching.
    pub seat: Option<Seat>,
    /// How far the match has got.
    pub phase: Phase,
    /// Whole seconds until play goes on, or until a rematch begins; 0 if there is no countdown.
    pub countdown_seconds: u32,
    /// Every seat, in order.
    pub seats: Vec<SeatStatus>,
    /// Whether asking for a rematch can lead to one.
    pub can_rematch: bool,
    /// How the match ended, once it has.
    pub result: Option<MatchResult>,
}

/// How far a room's match has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    /// Players are still to come.
    Waiting,
    /// The match was rebuilt after a restart and is about to go on.
    Countdown,
    /// Ticks are running.
    Playing,
    /// The match is over.
    Ended,
}

/// One seat of a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SeatStatus {
    /// The player's name, which is text from a user; empty for an empty seat.
    pub name: String,
    /// Whether the computer plays the seat.
    pub bot: bool,
    /// Whether the seat's player is connected.
    pub presence: Presence,
    /// Whether the seat's player has asked for a rematch.
    pub wants_rematch: bool,
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// Whether the rules ended the match, or something else did.
    pub ending: Ending,
    /// Each seat's standing, in which a placing of 0 means none. The list is empty unless the
    /// rules ended the match.
    pub standings: Vec<Standing>,
    /// The seats that won; none in a draw.
    pub winners: Vec<Seat>,
    /// The name of whoever last played each seat, which may have changed hands since; empty for a
    /// seat that nobody played.
    pub names: Vec<String>,
    /// Whether the result is on disk. Until then a crash can take it back.
    pub stored: bool,
}

impl MatchResult {
    pub(crate) fn new(ending: Ending, outcome: Option<&Outcome>) -> MatchResult {
        MatchResult {
            ending,
            standings: outcome.map(|outcome| outcome.standings().to_vec()).unwrap_or_default(),
            winners: outcome.map(Outcome::winners).unwrap_or_default(),
            names: Vec::new(),
            stored: false,
        }
    }
}
