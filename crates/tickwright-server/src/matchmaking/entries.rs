//! Where every player's entry is kept. Any node may change one at any time, so every change is a
//! compare-and-swap.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde_json::json;

use super::entry::Entry;
use crate::clock::now_ms;
use crate::coordination::{Coordinator, QueueSwap};
use crate::model::Error;

const MAX_ENTRIES: usize = 10_000;
const MAX_TRIES: usize = 8;
/// Starts the text of an entry that the first release must not read. It would split a party, and
/// take any queue for the unnamed one.
const SECOND_VERSION: &str = "2:";

/// The entries of every queue, of which a player has at most one.
#[derive(Clone)]
pub(super) struct Entries(pub(super) Arc<dyn Coordinator>);

/// An entry, and the text that is kept for it.
#[derive(Clone)]
pub(super) struct StoredEntry {
    pub(super) entry: Entry,
    pub(super) text: String,
}

impl StoredEntry {
    pub(super) fn new(entry: Entry) -> StoredEntry {
        let is_plain = entry.queue.is_empty() && entry.party.is_empty();
        let version = if is_plain { "" } else { SECOND_VERSION };
        let text = format!("{version}{}", json!(entry));
        StoredEntry { entry, text }
    }

    pub(super) fn parse(text: String) -> Option<StoredEntry> {
        let json = text.strip_prefix(SECOND_VERSION).unwrap_or(&text);
        let entry = serde_json::from_str(json).ok()?;
        Some(StoredEntry { entry, text })
    }
}

impl Entries {
    /// A player's entry, unless it has lapsed.
    pub(super) async fn find(&self, player: &str) -> Result<Option<Entry>, Error> {
        let (text, _) = self.0.queue_entry(player).await?;
        Ok(live(text, now_ms()))
    }

    /// Gives every entry's text. In a cluster, only the first node to ask in each `round` gets any.
    pub(super) async fn take_turn(&self, round: Duration) -> Result<Vec<String>, Error> {
        self.0.queue_turn(round).await
    }

    /// Lets `change` change the entries of `players`, which it is given in their order with the time.
    /// Stores them all or none, and gives them.
    pub(super) async fn update(
        &self,
        players: &[String],
        change: impl Fn(&mut [Option<Entry>], i64) -> Result<(), Error>,
    ) -> Result<Vec<Option<Entry>>, Error> {
        for _ in 0..MAX_TRIES {
            let found = try_join_all(players.iter().map(|it| self.0.queue_entry(it))).await?;
            let is_full = found.iter().any(|(_, length)| *length >= MAX_ENTRIES);
            let now = now_ms();
            let mut entries: Vec<_> =
                found.iter().map(|(text, _)| live(text.clone(), now)).collect();
            change(&mut entries, now)?;

            let mut swaps = Vec::new();
            for ((player, (from, _)), entry) in players.iter().zip(found).zip(&entries) {
                if is_full && from.is_none() && entry.is_some() {
                    let why = format!("the queue has its limit of {MAX_ENTRIES} players");
                    return Err(Error::unavailable(why));
                }
                let to =
                    entry.clone().map(|entry| StoredEntry::new(entry).text).unwrap_or_default();
                swaps.push(QueueSwap {
                    player: player.clone(),
                    from: from.unwrap_or_default(),
                    to,
                });
            }
            let is_unchanged = swaps.iter().all(|swap| swap.from == swap.to);
            if is_unchanged || self.0.swap_queue_entries(swaps).await? {
                return Ok(entries);
            }
        }
        Err(Error::unavailable("too many requests are changing this ticket at once"))
    }

    /// Does as [`update`](Entries::update) does, for one player.
    pub(super) async fn update_one(
        &self,
        player: &str,
        change: impl Fn(Option<Entry>, i64) -> Option<Entry>,
    ) -> Result<Option<Entry>, Error> {
        let change = |entries: &mut [Option<Entry>], now| {
            entries[0] = change(entries[0].take(), now);
            Ok(())
        };
        Ok(self.update(&[player.into()], change).await?.remove(0))
    }

    /// Replaces each of `old` with its like in `new`, and gives true. If any of them has changed
    /// since it was read, it replaces none.
    pub(super) async fn replace(
        &self,
        old: &[StoredEntry],
        new: &[StoredEntry],
    ) -> Result<bool, Error> {
        let swaps = old.iter().zip(new).map(|(old, new)| swap(old, new.text.clone()));
        self.0.swap_queue_entries(swaps.collect()).await
    }

    /// Removes an entry, unless it has changed since it was read.
    pub(super) async fn remove(&self, old: &StoredEntry) -> Result<(), Error> {
        self.0.swap_queue_entries(vec![swap(old, String::new())]).await?;
        Ok(())
    }
}

fn live(text: Option<String>, now: i64) -> Option<Entry> {
    let entry = StoredEntry::parse(text?)?.entry;
    (!entry.is_abandoned(now)).then_some(entry)
}

fn swap(old: &StoredEntry, to: String) -> QueueSwap {
    QueueSwap { player: old.entry.player.clone(), from: old.text.clone(), to }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_release_can_read_only_a_lone_player_in_the_unnamed_queue() {
        let party = vec!["ada".to_owned(), "bo".to_owned()];
        let entries = [
            Entry::default(),
            Entry { party, ..Entry::default() },
            Entry { queue: "doubles".into(), ..Entry::default() },
        ];
        let texts = entries.map(|entry| StoredEntry::new(entry).text);
        let is_json = |text: &String| serde_json::from_str::<serde_json::Value>(text).is_ok();
        assert_eq!(texts.each_ref().map(is_json), [true, false, false]);
        assert!(texts.into_iter().all(|text| StoredEntry::parse(text).is_some()));
    }
}
