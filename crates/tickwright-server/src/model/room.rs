//! A room before it opens, and as lists show it. Nodes of two releases exchange these as JSON, so
//! a field is only ever added, with a default.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tickwright_net::{Phase, RoomSummary};
use utoipa::ToSchema;

use super::label::{RoomLabel, is_zero};

/// What a room is to be. Settings and options that are left out are the game's defaults.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct RoomPlan {
    pub(crate) settings: Option<Value>,
    pub(crate) seats: u8,
    pub(crate) bots: Vec<BotPlan>,
    pub(crate) public: bool,
    pub(crate) rematch: bool,
    pub(crate) ranked: bool,
    pub(crate) tag: String,
    /// The queue on whose ladder a ranked room is rated.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) queue: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) by_invitation: bool,
    /// How many teams the settings give it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) teams: u8,
    /// The team of each bot, if they were chosen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) bot_teams: Vec<u8>,
}

/// Settings that the game allows, and the match that they give.
pub(crate) struct Shape {
    /// With every default filled in.
    pub(crate) settings: Option<Value>,
    pub(crate) players: RangeInclusive<usize>,
    pub(crate) teams: u8,
    pub(crate) is_drop_in: bool,
}

/// A computer player.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Bot)]
pub(crate) struct BotPlan {
    /// Counted from 0.
    pub(crate) level: u8,
    /// The game's options for its seat.
    pub(crate) options: Option<Value>,
}

/// A room's entry in the directory: all that it takes to find or list it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RoomEntry {
    pub(crate) label: RoomLabel,
    /// Microseconds since 1970 when it came to its node, which lists are paged by.
    pub(crate) position: i64,
    pub(crate) listing: RoomListing,
    /// The ids of the signed-in players who hold a seat in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) holders: Vec<String>,
}

/// A room, as a list shows it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct RoomListing {
    pub(crate) id: String,
    /// `waiting`, `countdown`, `playing` or `ended`.
    #[schema(value_type = String)]
    pub(crate) phase: Phase,
    /// Their names, which are text from users.
    pub(crate) players: Vec<String>,
    pub(crate) seats: u8,
    /// How many more could join now.
    pub(crate) free_seats: u8,
    /// Whether its match is rated.
    pub(crate) ranked: bool,
}

impl RoomEntry {
    pub(crate) fn is_running(&self) -> bool {
        matches!(self.listing.phase, Phase::Playing | Phase::Countdown)
    }

    /// Whether the room is public, with a match under way or a seat free.
    pub(crate) fn is_listed(&self) -> bool {
        self.label.public && (self.is_running() || self.listing.free_seats > 0)
    }
}

impl RoomListing {
    /// Nobody can join a room from the queue, even where a seat has been left.
    pub(crate) fn of(summary: RoomSummary, label: &RoomLabel) -> RoomListing {
        let RoomSummary { id, phase, players, seats, free_seats, .. } = summary;
        let free_seats = if label.is_from_queue() { 0 } else { free_seats };
        RoomListing { id: id.to_string(), phase, players, seats, free_seats, ranked: label.ranked }
    }
}
