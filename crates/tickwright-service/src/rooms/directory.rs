use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use tickwright_host::RoomHandle;
use tickwright_net::{Phase, RoomId, RoomSummary};
use utoipa::ToSchema;

use super::Label;
use crate::clock::now_ms;

/// The rooms of this node, by id, by invitation code and by age. Shards never touch it.
pub(crate) struct Directory(Mutex<Index>);

/// All that it takes to find or list a room. A cluster keeps a copy of each in Redis.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Card {
    pub(crate) label: Label,
    /// Microseconds since 1970 when it came to its node, which lists are paged by.
    pub(crate) position: i64,
    pub(crate) listing: Listing,
}

/// A room, as a list shows it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = RoomListing)]
pub(crate) struct Listing {
    pub(crate) id: String,
    /// `waiting`, `countdown`, `playing` or `ended`.
    #[schema(value_type = String)]
    pub(crate) phase: Phase,
    /// Their names, which are text from users.
    pub(crate) players: Vec<String>,
    pub(crate) seats: u8,
    /// How many more could join now.
    pub(crate) free_seats: u8,
    /// Whether it came from quick match.
    pub(crate) ranked: bool,
}

#[derive(Default)]
struct Index {
    rooms: HashMap<RoomId, (Card, Option<RoomHandle>)>,
    codes: HashMap<String, RoomId>,
    by_position: BTreeMap<i64, RoomId>,
    last_position: i64,
    /// In a cluster, the rooms whose copy in Redis is out of date.
    changed: Option<HashSet<RoomId>>,
}

impl Card {
    pub(crate) fn is_running(&self) -> bool {
        matches!(self.listing.phase, Phase::Playing | Phase::Countdown)
    }

    /// Whether it is public, with a match under way or a seat free.
    pub(crate) fn is_listed(&self) -> bool {
        self.label.public && (self.is_running() || self.listing.free_seats > 0)
    }
}

impl Listing {
    /// Nobody can join a ranked room, even where a seat has been left.
    pub(crate) fn of(summary: RoomSummary, ranked: bool) -> Listing {
        let RoomSummary { id, phase, players, seats, free_seats, .. } = summary;
        let free_seats = if ranked { 0 } else { free_seats };
        Listing { id: id.to_string(), phase, players, seats, free_seats, ranked }
    }
}

impl Directory {
    pub(crate) fn new(is_copied: bool) -> Directory {
        Directory(Mutex::new(Index { changed: is_copied.then(HashSet::new), ..Index::default() }))
    }

    /// Enters a room before its shard has it, so that no news of it can come too early.
    pub(crate) fn insert(&self, id: RoomId, label: Label) {
        let mut index = self.lock();
        let position = (now_ms() * 1000 + (id.0 % 1000) as i64).max(index.last_position + 1);
        let (phase, players, ranked) = (Phase::Waiting, Vec::new(), label.ranked);
        let listing =
            Listing { id: id.to_string(), phase, players, seats: 0, free_seats: 0, ranked };
        index.last_position = position;
        index.codes.insert(label.code.clone(), id);
        index.by_position.insert(position, id);
        index.rooms.insert(id, (Card { label, position, listing }, None));
    }

    pub(crate) fn place(&self, handle: RoomHandle) {
        let mut index = self.lock();
        if let Some((_, place)) = index.rooms.get_mut(&handle.id) {
            *place = Some(handle);
            index.note(handle.id);
        }
    }

    pub(crate) fn update(&self, summary: RoomSummary) {
        let (mut index, id) = (self.lock(), summary.id);
        if let Some((card, _)) = index.rooms.get_mut(&id) {
            card.listing = Listing::of(summary, card.label.ranked);
            index.note(id);
        }
    }

    pub(crate) fn remove(&self, id: RoomId) {
        let mut index = self.lock();
        if let Some((card, _)) = index.rooms.remove(&id) {
            index.codes.remove(&card.label.code);
            index.by_position.remove(&card.position);
        }
        index.note(id);
    }

    /// Forgets every room, and leaves their copies to whoever takes them over.
    pub(crate) fn clear(&self) {
        let mut index = self.lock();
        *index =
            Index { changed: index.changed.as_ref().map(|_| HashSet::new()), ..Index::default() };
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lock().rooms.is_empty()
    }

    pub(crate) fn has_running_matches(&self) -> bool {
        self.lock().rooms.values().any(|(card, _)| card.is_running())
    }

    pub(crate) fn handle(&self, id: RoomId) -> Option<RoomHandle> {
        self.lock().rooms.get(&id)?.1
    }

    pub(crate) fn card(&self, id: RoomId) -> Option<Card> {
        self.lock().rooms.get(&id).map(|(card, _)| card.clone())
    }

    /// The room whose invitation code has this hash.
    pub(crate) fn by_code(&self, hash: &str) -> Option<RoomId> {
        self.lock().codes.get(hash).copied()
    }

    /// Up to `count` rooms before position `before`, newest first.
    pub(crate) fn page(&self, only_listed: bool, before: i64, count: usize) -> Vec<Card> {
        let index = self.lock();
        let cards = index.by_position.range(..before).rev().map(|(_, id)| &index.rooms[id].0);
        cards.filter(|card| !only_listed || card.is_listed()).take(count).cloned().collect()
    }

    /// The rooms that have changed since this was last called, or all; one that is gone has no card.
    pub(crate) fn take_changes(&self, all: bool) -> Vec<(RoomId, Option<Card>)> {
        let mut index = self.lock();
        let mut ids = index.changed.as_mut().map(std::mem::take).unwrap_or_default();
        ids.extend(index.rooms.keys().filter(|_| all));
        ids.into_iter().map(|id| (id, index.rooms.get(&id).map(|(card, _)| card.clone()))).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Index> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Index {
    fn note(&mut self, id: RoomId) {
        if let Some(changed) = &mut self.changed {
            changed.insert(id);
        }
    }
}
