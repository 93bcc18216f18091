use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::entry::Entry;
use crate::clock::now_ms;
use crate::coordination::{Coordinator, QueueSwap};
use crate::model::Error;

const MAX_ENTRIES: usize = 10_000;
const MAX_TRIES: usize = 8;

/// The queue, with one entry for each player. Any node may change it at any time, so every change
/// is a compare-and-swap.
#[derive(Clone)]
pub(crate) struct Queue(pub(crate) Arc<dyn Coordinator>);

/// An entry, and the text that the queue holds for it.
#[derive(Clone)]
pub(super) struct StoredEntry {
    pub(super) entry: Entry,
    text: String,
}

impl StoredEntry {
    pub(super) fn new(entry: Entry) -> StoredEntry {
        let text = json!(entry).to_string();
        StoredEntry { entry, text }
    }

    fn parse(text: String) -> Option<StoredEntry> {
        let entry = serde_json::from_str(&text).ok()?;
        Some(StoredEntry { entry, text })
    }
}

impl Queue {
    pub(super) async fn find(&self, player: &str) -> Result<Option<Entry>, Error> {
        let (text, _) = self.0.queue_entry(player).await?;
        Ok(text.and_then(StoredEntry::parse).map(|stored| stored.entry))
    }

    /// Gives every entry. In a cluster, only the first node to ask in each `round` gets any.
    pub(super) async fn take_turn(&self, round: Duration) -> Result<Vec<StoredEntry>, Error> {
        let texts = self.0.queue_turn(round).await?;
        Ok(texts.into_iter().filter_map(StoredEntry::parse).collect())
    }

    /// Replaces a player's entry with what `decide` makes of it and the time, and gives that.
    pub(super) async fn update(
        &self,
        player: &str,
        decide: impl Fn(Option<Entry>, i64) -> Result<Option<Entry>, Error>,
    ) -> Result<Option<Entry>, Error> {
        for _ in 0..MAX_TRIES {
            let (text, length) = self.0.queue_entry(player).await?;
            let old = text.and_then(StoredEntry::parse);
            let now = now_ms();
            let entry = old.as_ref().map(|stored| stored.entry.clone());
            let live = entry.filter(|entry| !entry.is_abandoned(now));
            let new = decide(live, now)?.map(StoredEntry::new);
            if old.is_none() && new.is_some() && length >= MAX_ENTRIES {
                let why = format!("the queue has its limit of {MAX_ENTRIES} players");
                return Err(Error::unavailable(why));
            }
            let swap = swap(player, old.as_ref(), new.as_ref());
            if swap.from == swap.to || self.0.swap_queue_entries(vec![swap]).await? {
                return Ok(new.map(|stored| stored.entry));
            }
        }
        Err(Error::unavailable("too many requests are changing this ticket at once"))
    }

    /// Replaces each of `old` with its like in `new`, and gives true. If any of them has changed
    /// since it was read, it replaces none.
    pub(super) async fn replace(
        &self,
        old: &[StoredEntry],
        new: &[StoredEntry],
    ) -> Result<bool, Error> {
        let pairs = old.iter().zip(new);
        let swaps = pairs.map(|(old, new)| swap(&old.entry.player, Some(old), Some(new)));
        self.0.swap_queue_entries(swaps.collect()).await
    }

    /// Removes an entry, unless it has changed since it was read.
    pub(super) async fn remove(&self, old: &StoredEntry) -> Result<(), Error> {
        self.0.swap_queue_entries(vec![swap(&old.entry.player, Some(old), None)]).await?;
        Ok(())
    }
}

fn swap(player: &str, from: Option<&StoredEntry>, to: Option<&StoredEntry>) -> QueueSwap {
    let text = |stored: Option<&StoredEntry>| stored.map(|it| it.text.clone()).unwrap_or_default();
    QueueSwap { player: player.into(), from: text(from), to: text(to) }
}
