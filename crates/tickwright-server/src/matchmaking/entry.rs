//! One player's place in the queue. Nodes of two releases share it as JSON, so its fields keep the
//! names that they have there.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::clock::millis;
use crate::model::{Error, ErrorKind, JoinRequest, SeatGrant};

/// An entry that nobody has asked about for this long is dropped.
const TIME_TO_LIVE: Duration = Duration::from_secs(10);
/// A seat is remembered for as long as its room may wait, so that nobody keeps several waiting.
const SEATED_TIME_TO_LIVE: Duration = Duration::from_secs(30);
/// How a search ended is remembered for longer than the minute by which a browser delays a hidden
/// tab's poll. That tab would otherwise join the queue again.
const ENDED_TIME_TO_LIVE: Duration = Duration::from_secs(90);
/// How far a player's opponents may be from their rating at first.
const FIRST_RANGE: i64 = 100;
const RANGE_PER_SECOND: i64 = 30;

/// A player in the queue.
#[derive(Clone, Default, Serialize, Deserialize)]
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
    /// When they cancelled. The entry stays so that their other pages do not take it to have
    /// lapsed, and join again.
    #[serde(default)]
    pub(super) cancelled_at: Option<i64>,
    /// The name of the queue, which is empty for the unnamed one.
    #[serde(default)]
    pub(super) queue: String,
    /// Everyone who shares this ticket, if it is a party's. Each has an entry, and they change together.
    #[serde(default)]
    pub(super) party: Vec<String>,
    /// Whether their place is only kept for them until they ask about it, as after a match that was
    /// called off.
    #[serde(default)]
    pub(super) is_paused: bool,
    /// When they may queue again, if they did not come to a match.
    #[serde(default)]
    pub(super) barred_until: Option<i64>,
}

/// How far a player has come towards a match.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    #[default]
    Waiting,
    /// A node is opening their room.
    Chosen,
    /// They have a seat, and do not know it yet.
    Seated(SeatGrant),
    /// They have been told of their seat.
    Collected(SeatGrant),
}

impl Entry {
    /// This entry once its player has cancelled. A release that does not know `cancelled_at` reads
    /// it as abandoned, and so does not match it.
    pub(super) fn cancelled(self, now: i64) -> Entry {
        Entry { cancelled_at: Some(now), seen: 0, ..self }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled_at.is_some()
    }

    pub(super) fn is_waiting(&self) -> bool {
        matches!(self.stage, Stage::Waiting) && !self.is_cancelled()
    }

    pub(super) fn is_abandoned(&self, now: i64) -> bool {
        if let Some(cancelled_at) = self.cancelled_at {
            return now - cancelled_at > millis(ENDED_TIME_TO_LIVE);
        }
        let time_to_live = match self.stage {
            Stage::Waiting if self.is_paused => ENDED_TIME_TO_LIVE,
            Stage::Waiting | Stage::Chosen => TIME_TO_LIVE,
            Stage::Seated(_) => SEATED_TIME_TO_LIVE,
            Stage::Collected(_) => ENDED_TIME_TO_LIVE,
        };
        now - self.seen > millis(time_to_live)
    }

    /// Whether a match has been made, and the player is yet to be told of their seat.
    pub(super) fn is_being_seated(&self) -> bool {
        matches!(self.stage, Stage::Chosen | Stage::Seated(_))
    }

    pub(super) fn seat(&self) -> Option<&SeatGrant> {
        match &self.stage {
            Stage::Seated(seat) | Stage::Collected(seat) => Some(seat),
            Stage::Waiting | Stage::Chosen => None,
        }
    }

    /// Everyone whose ticket this is.
    pub(super) fn players(&self) -> Vec<String> {
        if self.party.is_empty() { vec![self.player.clone()] } else { self.party.clone() }
    }

    /// Whether both entries are of one ticket, and still wait.
    pub(super) fn waits_with(&self, other: &Entry) -> bool {
        let is_same_ticket = self.party == other.party && self.since == other.since;
        is_same_ticket && self.is_waiting() && other.is_waiting()
    }

    /// Refuses a player who did not come to a match a moment ago. The error calls them `who`.
    pub(super) fn check_not_barred(&self, who: &str, now: i64) -> Result<(), Error> {
        let Some(until) = self.barred_until.filter(|until| *until > now) else { return Ok(()) };
        let seconds = ((until - now) as u64).div_ceil(1000);
        let message =
            format!("{who} did not come to a ranked match, and may queue again in {seconds} s");
        Err(Error { kind: ErrorKind::MissedMatch, message, retry_seconds: Some(seconds) })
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cancel_is_kept_for_90_seconds_and_is_abandoned_to_a_release_that_does_not_know_it() {
        let now = 1_000_000;
        let request = JoinRequest::default();
        let released = json!({
            "player": "ada", "newcomer": request, "rating": 1500, "since": now, "seen": now,
            "stage": "waiting",
        });
        let waiting: Entry = serde_json::from_value(released).unwrap();
        assert!(waiting.is_waiting());

        let cancelled = waiting.cancelled(now);
        assert!(!cancelled.is_waiting());
        assert!(!cancelled.is_abandoned(now + 90_000));
        assert!(cancelled.is_abandoned(now + 90_001));
        assert!(Entry { cancelled_at: None, ..cancelled }.is_abandoned(now));
    }
}
