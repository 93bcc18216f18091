use serde::{Deserialize, Serialize};
use tickwright_core::{Game, Setup, SetupError};

use crate::TicketHash;

/// What a new room is to be. Start from the default, and change what differs.
///
/// ```
/// # use tickwright_net::RoomSpec;
/// # type MyGame = tickwright_toy::Toy;
/// // One match between a person and a bot of level 0, with no rematch.
/// let mut spec = RoomSpec::<MyGame>::default();
/// spec.seats = 2;
/// spec.bots.push((0, Default::default()));
/// spec.rematch = false;
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct RoomSpec<G: Game> {
    /// The settings of the room's matches.
    pub settings: G::Settings,
    /// How many seats the room has. The default is the most that the default settings allow.
    pub seats: u8,
    /// The level and options of each bot. Bots take the last seats.
    pub bots: Vec<(u8, G::Options)>,
    /// Whether the room's players may agree to play again. By default they may.
    pub rematch: bool,
    /// A note of the host's own, which the journal keeps with the room.
    #[doc(hidden)]
    pub label: String,
    /// The team of each bot, for as many as have one. Such a bot takes the last seat of its team.
    #[doc(hidden)]
    #[serde(skip)]
    pub bot_teams: Vec<u8>,
}

impl<G: Game> Default for RoomSpec<G> {
    fn default() -> Self {
        RoomSpec {
            settings: G::Settings::default(),
            seats: *Setup::<G>::seat_range(&G::Settings::default()).end(),
            bots: Vec::new(),
            rematch: true,
            label: String::new(),
            bot_teams: Vec::new(),
        }
    }
}

impl<G: Game> RoomSpec<G> {
    pub(super) fn check(&self) -> Result<(), JoinError> {
        Setup::<G>::check_seats(&self.settings, self.seats.into())?;
        if self.bots.len() >= self.seats.into() {
            return Err(JoinError::Full);
        }
        for (level, options) in &self.bots {
            if G::bot(*level, 0).is_none() {
                return Err(JoinError::NoSuchBot(*level));
            }
            Setup::<G>::check_options(options)?;
        }
        Ok(())
    }
}

/// How a room waits for its first match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// The room waits for as many players as the game needs, while anyone holds a seat. The
    /// first seat is its host's, and is kept however long they are away. This is the default.
    ForEnough,
    /// The room waits for as many players as the game needs, even while nobody holds a seat.
    EvenEmpty,
    /// The room waits for every seat's player. It closes if one gives the seat up, or after 30
    /// seconds. This is how a ranked match waits, so its result places a leaver last.
    ///
    /// A room of more than 16 seats starts after those 30 seconds if three quarters have come.
    ForEveryone,
    /// The room waits, even while it is empty, for invited players to take every seat. Its match is
    /// ranked, so its result places a leaver last and nobody joins it midway.
    ForInvited,
}

impl Wait {
    pub(super) fn is_ranked(self) -> bool {
        matches!(self, Wait::ForEveryone | Wait::ForInvited)
    }
}

/// Someone who wants a seat.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Player<G: Game> {
    /// The hash of the ticket that will claim and resume the seat.
    pub ticket: TicketHash,
    /// The name shown to the others, of which at most 64 characters are kept. A player with no name
    /// is called after the seat's number.
    pub name: Option<String>,
    /// The host's own name for this person, which comes back with the result.
    pub account: Option<String>,
    /// What the player brings to the match.
    pub options: G::Options,
    /// The team that the player must be seated in, in a match that has teams. With none, any will do.
    #[serde(skip)]
    pub team: Option<u8>,
}

impl<G: Game> Player<G> {
    /// A nameless player with default options.
    pub fn new(ticket: TicketHash) -> Self {
        Player { ticket, name: None, account: None, options: G::Options::default(), team: None }
    }
}

/// Why a room could not be made or a seat not be given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// No seat is free.
    #[error("the room is full")]
    Full,
    /// The game has no bot of this level.
    #[error("this game has no bot of level {0}")]
    NoSuchBot(u8),
    /// The game refused the seats, settings or options.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// How a host paces its rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pacing {
    /// How many snapshots a second the `snapshots` feed aims for. The default is 30. A room sends
    /// at least one a second, and at most one a tick.
    pub snapshot_rate: u32,
    /// The most ticks that one update runs. The rest are dropped. The default is 5, and 0 counts
    /// as 1.
    pub max_catch_up_ticks: u32,
}

impl Default for Pacing {
    fn default() -> Pacing {
        Pacing { snapshot_rate: 30, max_catch_up_ticks: 5 }
    }
}

impl Pacing {
    /// How many ticks pass from one snapshot to the next: the nearest whole number, and at least 1.
    pub fn snapshot_interval(&self, tick_rate: u32) -> u32 {
        let rate = self.snapshot_rate.clamp(1, tick_rate.max(1));
        (tick_rate + rate / 2) / rate
    }

    #[inline]
    pub(super) fn catch_up_cap(&self) -> u32 {
        self.max_catch_up_ticks.max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snapshot_interval_is_rounded_and_at_least_one() {
        let interval =
            |snapshot_rate| Pacing { snapshot_rate, ..Pacing::default() }.snapshot_interval(60);
        assert_eq!([30, 20, 25, 23, 60, 500].map(interval), [2, 3, 2, 3, 1, 1]);
    }
}
