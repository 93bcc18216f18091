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
    /// Whether the match is ranked. Its players were then chosen for it, and whoever leaves is last.
    #[serde(default)]
    pub ranked: bool,
    /// Why the options that this client asked to bring to the rematch were refused, if they were.
    #[serde(default)]
    pub rematch_refusal: Option<String>,
    /// How far behind the play this spectator is kept, in a match with secrets. The first to come
    /// sees nothing for that long.
    #[serde(default)]
    pub delay_seconds: u32,
    /// How many teams there are; 0 if each plays alone. A seat's team is its number modulo this.
    #[serde(default)]
    pub teams: u8,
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
    /// For each standing, how its player forfeited, or nothing if they did not.
    #[serde(default)]
    pub forfeits: Vec<Option<Forfeit>>,
}

/// How a player came to lose by not being there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Forfeit {
    /// The player gave the seat up, or had it taken away.
    Left,
    /// The player's connection went, and did not come back in time.
    CutOff,
}

impl Forfeit {
    /// The forfeit's name, as JSON gives it.
    pub fn as_str(self) -> &'static str {
        match self {
            Forfeit::Left => "left",
            Forfeit::CutOff => "cut-off",
        }
    }
}

impl MatchResult {
    pub(crate) fn new(ending: Ending, outcome: Option<&Outcome>) -> MatchResult {
        let standings = outcome.map_or(&[][..], Outcome::standings);
        MatchResult {
            ending,
            standings: standings.to_vec(),
            winners: outcome.map(Outcome::winners).unwrap_or_default(),
            names: Vec::new(),
            stored: false,
            forfeits: vec![None; standings.len()],
        }
    }
}
