//! Where the queue's tickets are kept: in memory, or for a cluster in Redis.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use crate::clock::millis;
use crate::cluster::Cluster;
use crate::problem::Problem;
use crate::rooms::{Admission, Newcomer};

/// A ticket that nobody has asked about for this long is dropped.
const PATIENCE: Duration = Duration::from_secs(10);
/// A seat is remembered for as long as its room may wait, so that nobody keeps several waiting.
const SEATED_PATIENCE: Duration = Duration::from_secs(30);
/// How far a player's opponents may be from their rating: at first, and more for each second.
const RANGE: (i64, i64) = (100, 30);

/// One ticket for each player.
pub(crate) struct Line {
    cluster: Option<Arc<Cluster>>,
    tickets: Mutex<HashMap<String, String>>,
    pub(super) joined: Notify,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ticket {
    pub(super) player: String,
    pub(super) newcomer: Newcomer,
    pub(super) rating: i64,
    pub(super) since: i64,
    pub(super) seen: i64,
    pub(super) stage: Stage,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Waiting,
    /// A node is opening its room.
    Chosen,
    Seated(Admission),
    /// The same, once the player has been told.
    Collected(Admission),
}

/// A ticket, and the text that it was read from.
#[derive(Clone)]
pub(super) struct Held(pub(super) Ticket, String);

/// Changes a player's ticket from one text to another. No ticket is the empty text.
pub(crate) struct Swap {
    pub(crate) player: String,
    pub(crate) from: String,
    pub(crate) to: String,
}

impl Ticket {
    pub(super) fn is_abandoned(&self, now: i64) -> bool {
        let is_seated = matches!(self.stage, Stage::Seated(_) | Stage::Collected(_));
        now - self.seen > millis(if is_seated { SEATED_PATIENCE } else { PATIENCE })
    }

    /// The seat will belong to the sign-in that last joined the queue, so only that one is given it.
    pub(super) fn is_for(&self, sign_in: &str) -> bool {
        self.newcomer.holder.as_ref().is_some_and(|holder| holder.sign_in == sign_in)
    }

    pub(super) fn waited_seconds(&self, now: i64) -> i64 {
        (now - self.since).max(0) / 1000
    }

    pub(super) fn range(&self, now: i64) -> i64 {
        RANGE.0 + RANGE.1 * self.waited_seconds(now)
    }
}

impl Held {
    pub(super) fn new(ticket: Ticket) -> Held {
        let text = serde_json::json!(ticket).to_string();
        Held(ticket, text)
    }

    fn parse(text: String) -> Option<Held> {
        Some(Held(serde_json::from_str(&text).ok()?, text))
    }
}

impl Swap {
    pub(super) fn of(player: &str, from: Option<&Held>, to: Option<&Held>) -> Swap {
        let text = |held: Option<&Held>| held.map(|held| held.1.clone()).unwrap_or_default();
        Swap { player: player.into(), from: text(from), to: text(to) }
    }
}

impl Line {
    pub(crate) fn new(cluster: Option<Arc<Cluster>>) -> Line {
        Line { cluster, tickets: Mutex::default(), joined: Notify::new() }
    }

    /// A player's ticket, and how many there are in all.
    pub(super) async fn find(&self, player: &str) -> Result<(Option<Held>, usize), Problem> {
        let (text, length) = match &self.cluster {
            Some(cluster) => cluster.ticket(player).await?,
            None => {
                Some(self.lock()).map(|it| (it.get(player).cloned(), it.len())).unwrap_or_default()
            }
        };
        Ok((text.and_then(Held::parse), length))
    }

    /// Every ticket. In a cluster, only the first node to ask in each `round` gets any.
    pub(super) async fn take_turn(&self, round: Duration) -> Result<Vec<Held>, Problem> {
        let texts = match &self.cluster {
            Some(cluster) => cluster.tickets(round).await?,
            None => self.lock().values().cloned().collect(),
        };
        Ok(texts.into_iter().filter_map(Held::parse).collect())
    }

    /// Makes all of the changes, or if any ticket is no longer as it was read, none.
    pub(super) async fn swap(&self, swaps: Vec<Swap>) -> Result<bool, Problem> {
        if let Some(cluster) = &self.cluster {
            return Ok(cluster.swap_tickets(&swaps).await?);
        }
        let mut tickets = self.lock();
        if swaps.iter().any(|it| tickets.get(&it.player).map_or("", String::as_str) != it.from) {
            return Ok(false);
        }
        for Swap { player, to, .. } in swaps {
            drop(if to.is_empty() { tickets.remove(&player) } else { tickets.insert(player, to) });
        }
        Ok(true)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, String>> {
        self.tickets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
