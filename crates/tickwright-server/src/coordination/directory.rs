use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use parking_lot::Mutex;
use tickwright_host::RoomHandle;
use tickwright_net::{Phase, RoomId, RoomSummary, TicketHash};

use crate::clock::now_ms;
use crate::model::{Handshake, Permit, RoomEntry, RoomLabel, RoomListing, SeatOwner};

/// Past this many in a room, the oldest handshake is forgotten.
const MAX_HANDSHAKES: usize = 64;

/// The rooms of this node, by id, by invitation code, by player and by age. Shards never touch it.
#[derive(Default)]
pub(crate) struct Directory(Mutex<Index>);

/// Which rooms a list holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RoomFilter {
    All,
    /// Those that are public, with a match under way or a seat free.
    Listed,
}

#[derive(Default)]
struct Index {
    rooms: HashMap<RoomId, LocalRoom>,
    codes: HashMap<String, RoomId>,
    /// Each player who holds a seat, and in which room.
    by_holder: BTreeSet<(String, RoomId)>,
    by_position: BTreeMap<i64, RoomId>,
    last_position: i64,
    /// In a cluster, the rooms whose copy in Redis is out of date.
    changed: Option<HashSet<RoomId>>,
}

struct LocalRoom {
    entry: RoomEntry,
    /// There once a shard has the room.
    handle: Option<RoomHandle>,
    /// The newest handshake of each ticket, oldest first. Only a game with hooks keeps them.
    handshakes: Vec<(TicketHash, Handshake)>,
    /// Its place among the rooms of the address that opened it.
    _permit: Option<Permit>,
}

impl Directory {
    /// A directory that remembers what has changed, for [`take_changes`](Directory::take_changes).
    pub(super) fn tracking_changes() -> Directory {
        Directory(Mutex::new(Index { changed: Some(HashSet::new()), ..Index::default() }))
    }

    /// Enters a room before its shard has it, so that no news of it can come too early.
    pub(crate) fn insert(&self, id: RoomId, label: RoomLabel, permit: Option<Permit>) {
        let mut index = self.0.lock();
        // The id's last digits keep apart rooms that two nodes open in one millisecond.
        let micros = now_ms() * 1000 + (id.0 % 1000) as i64;
        let position = micros.max(index.last_position + 1);
        let listing = RoomListing {
            id: id.to_string(),
            phase: Phase::Waiting,
            players: Vec::new(),
            seats: 0,
            free_seats: 0,
            ranked: label.ranked,
        };
        index.last_position = position;
        index.codes.insert(label.code.clone(), id);
        index.by_position.insert(position, id);
        let entry = RoomEntry { label, position, listing, holders: Vec::new() };
        index.set_holders(id, Vec::new());
        index
            .rooms
            .insert(id, LocalRoom { entry, handle: None, handshakes: Vec::new(), _permit: permit });
    }

    /// Notes which shard has taken a room.
    pub(crate) fn set_handle(&self, handle: RoomHandle) {
        let mut index = self.0.lock();
        if let Some(room) = index.rooms.get_mut(&handle.id) {
            room.handle = Some(handle);
            index.note_change(handle.id);
        }
    }

    pub(crate) fn update(&self, summary: RoomSummary) {
        let id = summary.id;
        let holders = summary.accounts.iter().filter_map(|it| SeatOwner::player_in(it)).collect();
        let mut index = self.0.lock();
        if let Some(LocalRoom { entry, .. }) = index.rooms.get_mut(&id) {
            entry.listing = RoomListing::of(summary, &entry.label);
            index.set_holders(id, holders);
        }
    }

    /// Notes that `player` has been given a seat, without waiting for the room to say so.
    pub(crate) fn add_holder(&self, id: RoomId, player: String) {
        let mut index = self.0.lock();
        if let Some(mut entry) = index.entry(id) {
            entry.holders.push(player);
            index.set_holders(id, entry.holders);
        }
    }

    pub(crate) fn note_handshake(&self, id: RoomId, ticket: TicketHash, handshake: Handshake) {
        if let Some(LocalRoom { handshakes, .. }) = self.0.lock().rooms.get_mut(&id) {
            handshakes.retain(|(known, _)| *known != ticket);
            handshakes.push((ticket, handshake));
            if handshakes.len() > MAX_HANDSHAKES {
                handshakes.remove(0);
            }
        }
    }

    pub(crate) fn handshake(&self, id: RoomId, ticket: TicketHash) -> Option<Handshake> {
        let index = self.0.lock();
        let (_, handshake) =
            index.rooms.get(&id)?.handshakes.iter().find(|(it, _)| *it == ticket)?;
        Some(handshake.clone())
    }

    pub(crate) fn remove(&self, id: RoomId) {
        let mut index = self.0.lock();
        index.set_holders(id, Vec::new());
        if let Some(LocalRoom { entry, .. }) = index.rooms.remove(&id) {
            index.codes.remove(&entry.label.code);
            index.by_position.remove(&entry.position);
        }
        index.note_change(id);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.lock().rooms.is_empty()
    }

    pub(crate) fn has_running_matches(&self) -> bool {
        self.0.lock().rooms.values().any(|room| room.entry.is_running())
    }

    pub(crate) fn handle(&self, id: RoomId) -> Option<RoomHandle> {
        self.0.lock().rooms.get(&id)?.handle
    }

    pub(crate) fn entry(&self, id: RoomId) -> Option<RoomEntry> {
        self.0.lock().entry(id)
    }

    /// The room whose invitation code has this hash.
    pub(super) fn by_code(&self, hash: &str) -> Option<RoomId> {
        self.0.lock().codes.get(hash).copied()
    }

    /// The rooms in which `player` holds a seat.
    pub(super) fn rooms_of(&self, player: &str) -> Vec<RoomEntry> {
        let index = self.0.lock();
        let theirs = (player.to_owned(), RoomId(0))..=(player.to_owned(), RoomId(u64::MAX));
        index.by_holder.range(theirs).filter_map(|(_, id)| index.entry(*id)).collect()
    }

    /// Up to `count` rooms before position `before`, newest first.
    pub(super) fn page(&self, filter: RoomFilter, before: i64, count: usize) -> Vec<RoomEntry> {
        let index = self.0.lock();
        let newest_first = index.by_position.range(..before).rev();
        let entries = newest_first.map(|(_, id)| &index.rooms[id].entry);
        let wanted = entries.filter(|entry| filter == RoomFilter::All || entry.is_listed());
        wanted.take(count).cloned().collect()
    }

    /// Forgets every room, and leaves their copies to whoever takes them over.
    pub(super) fn clear(&self) {
        let mut index = self.0.lock();
        let changed = index.changed.is_some().then(HashSet::new);
        *index = Index { changed, ..Index::default() };
    }

    /// Gives the rooms that have changed since this was last called, or with `all` every room. One
    /// that is gone has no entry.
    pub(super) fn take_changes(&self, all: bool) -> Vec<(RoomId, Option<RoomEntry>)> {
        let mut index = self.0.lock();
        let mut ids = index.changed.as_mut().map(std::mem::take).unwrap_or_default();
        if all {
            ids.extend(index.rooms.keys());
        }
        ids.into_iter().map(|id| (id, index.entry(id))).collect()
    }
}

impl Index {
    fn entry(&self, id: RoomId) -> Option<RoomEntry> {
        self.rooms.get(&id).map(|room| room.entry.clone())
    }

    fn set_holders(&mut self, id: RoomId, holders: Vec<String>) {
        let Some(LocalRoom { entry, .. }) = self.rooms.get_mut(&id) else { return };
        for player in std::mem::replace(&mut entry.holders, holders) {
            self.by_holder.remove(&(player, id));
        }
        self.by_holder.extend(entry.holders.iter().map(|player| (player.clone(), id)));
        self.note_change(id);
    }

    fn note_change(&mut self, id: RoomId) {
        if let Some(changed) = &mut self.changed {
            changed.insert(id);
        }
    }
}
