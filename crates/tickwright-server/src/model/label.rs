//! What the service keeps with a room and a seat. Both are in the journal.

use std::fmt;

use serde::{Deserialize, Serialize};
use tickwright_net::Wait;

use super::node::{Epoch, NO_EPOCH};

const MAX_RESUMPTIONS: usize = 8;

/// What the service knows of a room that the room does not. It is kept as JSON, so a field may be
/// added, with a default, but never renamed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RoomLabel {
    /// The hash of its invitation code.
    pub(crate) code: String,
    pub(crate) public: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) ranked: bool,
    /// Whether a ranked room's players come by invitation, and not from the queue.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) by_invitation: bool,
    /// The queue on whose ladder a ranked room is rated.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) queue: String,
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) teams: u8,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) tag: String,
    /// Whether it waits for its first match even with nobody in it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) kept_open: bool,
    /// In a cluster, the epoch of the node that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) epoch: Option<Epoch>,
    /// The ticks at which a ranked match was last rebuilt.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) resumed_at: Vec<u32>,
}

/// Who took a seat. The room keeps it as the seat's account, `PLAYER:SIGN-IN`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatOwner {
    pub(crate) player: String,
    pub(crate) sign_in: String,
}

impl RoomLabel {
    /// A label that cannot be read makes the room private and unjoinable, which is safe.
    pub(crate) fn parse(json: &str) -> RoomLabel {
        serde_json::from_str(json).unwrap_or_default()
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a label holds only text, numbers and flags")
    }

    /// The node that holds the room.
    pub(crate) fn node(&self) -> Epoch {
        self.epoch.unwrap_or(NO_EPOCH)
    }

    /// Whether the queue chose its players, so that nobody else may join.
    pub(crate) fn is_from_queue(&self) -> bool {
        self.ranked && !self.by_invitation
    }

    /// Whom the room waits for before its first match.
    pub(crate) fn wait(&self) -> Wait {
        match self {
            RoomLabel { ranked: true, by_invitation: true, .. } => Wait::ForInvited,
            RoomLabel { ranked: true, .. } => Wait::ForEveryone,
            RoomLabel { kept_open: true, .. } => Wait::EvenEmpty,
            _ => Wait::ForEnough,
        }
    }

    pub(crate) fn note_resumption(&mut self, tick: u32) {
        self.resumed_at.insert(0, tick);
        self.resumed_at.truncate(MAX_RESUMPTIONS);
    }
}

impl SeatOwner {
    /// Gives the player and the sign-in in a seat's account.
    pub(crate) fn split(account: &str) -> Option<(&str, &str)> {
        account.split_once(':')
    }

    /// Gives the player in a seat's account.
    pub(crate) fn player_in(account: &str) -> Option<String> {
        let (player, _) = SeatOwner::split(account)?;
        Some(player.into())
    }

    /// Gives the test of whether a seat's account is that of `player`, by whichever sign-in.
    pub(crate) fn is_of(player: String) -> impl Fn(&str) -> bool + Send + Sync {
        move |account| SeatOwner::split(account).is_some_and(|(owner, _)| owner == player)
    }
}

impl fmt::Display for SeatOwner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.player, self.sign_in)
    }
}

pub(super) fn is_zero(count: &u8) -> bool {
    *count == 0
}
