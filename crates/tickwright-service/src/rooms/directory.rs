use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tickwright_host::RoomHandle;
use tickwright_net::{Phase, RoomId, RoomSummary};

use super::RoomInfo;
use super::label::{Label, hash_code};

/// Finds a room by its id or its invitation code, and lists the public ones. Shards never touch it.
#[derive(Default)]
pub(crate) struct Directory(Mutex<Index>);

#[derive(Default)]
struct Index {
    rooms: HashMap<RoomId, Entry>,
    codes: HashMap<String, RoomId>,
    /// Public rooms with a match under way or a seat free, by the order in which they were made.
    listed: BTreeMap<i64, RoomSummary>,
    made: i64,
}

struct Entry {
    code: String,
    tag: String,
    /// Its place in the list, if it is public.
    position: Option<i64>,
    handle: Option<RoomHandle>,
    is_running: bool,
}

impl Directory {
    pub(crate) fn insert(&self, id: RoomId, Label { code, public, tag, .. }: Label) {
        let mut index = self.lock();
        index.made += 1;
        let position = public.then_some(index.made);
        index.codes.insert(code.clone(), id);
        index.rooms.insert(id, Entry { code, tag, position, handle: None, is_running: false });
    }

    pub(crate) fn place(&self, handle: RoomHandle) {
        if let Some(entry) = self.lock().rooms.get_mut(&handle.id) {
            entry.handle = Some(handle);
        }
    }

    pub(crate) fn update(&self, summary: RoomSummary) {
        let mut index = self.lock();
        let Some(entry) = index.rooms.get_mut(&summary.id) else { return };
        entry.is_running = matches!(summary.phase, Phase::Playing | Phase::Countdown);
        match (entry.position, entry.is_running || summary.free_seats > 0) {
            (Some(position), true) => index.listed.insert(position, summary),
            (Some(position), false) => index.listed.remove(&position),
            (None, _) => None,
        };
    }

    pub(crate) fn has_running_matches(&self) -> bool {
        self.lock().rooms.values().any(|entry| entry.is_running)
    }

    pub(crate) fn remove(&self, id: RoomId) {
        let mut index = self.lock();
        if let Some(entry) = index.rooms.remove(&id) {
            index.codes.remove(&entry.code);
            entry.position.and_then(|position| index.listed.remove(&position));
        }
    }

    pub(crate) fn by_id(&self, id: RoomId) -> Option<RoomHandle> {
        self.lock().rooms.get(&id)?.handle
    }

    /// A public room's id is as good as its code.
    pub(crate) fn by_code(&self, code: &str) -> Option<(RoomHandle, RoomInfo)> {
        let (hash, index) = (hash_code(code), self.lock());
        let is_public = |id: &RoomId| index.rooms.get(id).is_some_and(|it| it.position.is_some());
        let id = index.codes.get(&hash).copied().or_else(|| code.parse().ok().filter(is_public))?;
        let entry = index.rooms.get(&id)?;
        Some((entry.handle?, RoomInfo { id, tag: entry.tag.clone() }))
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
