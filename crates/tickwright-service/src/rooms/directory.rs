use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tickwright_host::RoomHandle;
use tickwright_net::{Phase, RoomId, RoomSummary, TicketHash};

use crate::ticket::hash_ticket;

/// Finds a room by its id or its invitation code, and lists the public ones. Shards never touch it.
#[derive(Default)]
pub(crate) struct Directory(Mutex<Index>);

#[derive(Default)]
struct Index {
    rooms: HashMap<RoomId, Entry>,
    codes: HashMap<[u8; 32], RoomId>,
    /// Public rooms with a match under way, by the order in which they were made.
    listed: BTreeMap<i64, RoomSummary>,
    made: i64,
}

struct Entry {
    code: TicketHash,
    /// Its place in the list, if it is public.
    position: Option<i64>,
    handle: Option<RoomHandle>,
}

impl Directory {
    pub(crate) fn insert(&self, id: RoomId, code: &str, public: bool) {
        let (mut index, code) = (self.lock(), hash_ticket(code));
        index.made += 1;
        let position = public.then_some(index.made);
        index.codes.insert(code.0, id);
        index.rooms.insert(id, Entry { code, position, handle: None });
    }

    pub(crate) fn place(&self, handle: RoomHandle) {
        if let Some(entry) = self.lock().rooms.get_mut(&handle.id) {
            entry.handle = Some(handle);
        }
    }

    pub(crate) fn update(&self, summary: RoomSummary) {
        let mut index = self.lock();
        let Some(position) = index.rooms.get(&summary.id).and_then(|it| it.position) else {
            return;
        };
        match summary.phase {
            Phase::Playing | Phase::Countdown => index.listed.insert(position, summary),
            _ => index.listed.remove(&position),
        };
    }

    pub(crate) fn remove(&self, id: RoomId) {
        let mut index = self.lock();
        if let Some(entry) = index.rooms.remove(&id) {
            index.codes.remove(&entry.code.0);
            entry.position.and_then(|position| index.listed.remove(&position));
        }
    }

    pub(crate) fn by_id(&self, id: RoomId) -> Option<RoomHandle> {
        self.lock().rooms.get(&id)?.handle
    }

    pub(crate) fn by_code(&self, code: &str) -> Option<RoomHandle> {
        let id = *self.lock().codes.get(&hash_ticket(code).0)?;
        self.by_id(id)
    }

    /// Up to `count` listed rooms before position `before`, newest first.
    pub(crate) fn public(&self, before: i64, count: usize) -> Vec<(i64, RoomSummary)> {
        let index = self.lock();
        index.listed.range(..before).rev().take(count).map(|(at, it)| (*at, it.clone())).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Index> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
