//! One player's place in the queue. Nodes of two releases share it as JSON, so its fields keep the
//! names that they have there.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::clock::millis;
use crate::model::{JoinRequest, SeatGrant};

/// An entry that nobody has asked about for this long is dropped.
const TIME_TO_LIVE: Duration = Duration::from_secs(10);
/// A seat is remembered for as long as its room may wait, so that nobody keeps several waiting.
const SEATED_TIME_TO_LIVE: Duration = Duration::from_secs(30);
/// How far a player's opponents may be from their rating at first.
const FIRST_RANGE: i64 = 100;
const RANGE_PER_SECOND: i64 = 30;

/// A player in the queue.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) player: String,
    #[serde(rename = "newcomer")]
    pub(super) request: JoinRequest,
    pub(super) rating: i64,
    /// When they joined the queue, in milliseconds since 1970.
    pub(super) since: i64,
    /// When they last asked about it.
    pub(super) seen: i64,
    pub(super) stage: Stage,
}

/// How far a player has come towards a match.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Waiting,
    /// A node is opening their room.
    Chosen,
    /// They have a seat, and do not know it yet.
    Seated(SeatGrant),
    /// They have been told of their seat.
    Collected(SeatGrant),
}

impl Entry {
    pub(super) fn is_abandoned(&self, now: i64) -> bool {
        let time_to_live = match self.stage {
            Stage::Waiting | Stage::Chosen => TIME_TO_LIVE,
            Stage::Seated(_) | Stage::Collected(_) => SEATED_TIME_TO_LIVE,
        };
        now - self.seen > millis(time_to_live)
    }

    /// The sign-in that last joined the queue. The seat will be its own, so only it is given that.
    pub(super) fn sign_in(&self) -> &str {
        self.request.owner.as_ref().map_or("", |owner| &owner.sign_in)
    }

    pub(super) fn waited_seconds(&self, now: i64) -> i64 {
        (now - self.since).max(0) / 1000
    }

    /// How far from the player's rating an opponent may be by now.
    pub(super) fn range(&self, now: i64) -> i64 {
        FIRST_RANGE + RANGE_PER_SECOND * self.waited_seconds(now)
    }
}
