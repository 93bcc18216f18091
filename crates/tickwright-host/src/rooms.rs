use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use slab::Slab;
use tickwright_core::Game;
use tickwright_core::internal::catch_panic;
use tickwright_net::{Outbox, Room, RoomId};

use crate::metrics::ShardMetrics;
use crate::prefetch::prefetch;
use crate::sockets::RoomKey;

/// A shard's rooms, each behind a guard that keeps its panic to itself.
pub(crate) struct Rooms<G: Game> {
    rooms: Slab<Room<G>>,
    keys: HashMap<RoomId, RoomKey>,
    pub(crate) outbox: Outbox,
    metrics: Arc<ShardMetrics>,
}

impl<G: Game> Rooms<G> {
    pub(crate) fn new(metrics: Arc<ShardMetrics>) -> Self {
        Rooms { rooms: Slab::new(), keys: HashMap::new(), outbox: Outbox::journaling(), metrics }
    }

    pub(crate) fn insert(&mut self, room: Room<G>) -> RoomKey {
        let id = room.match_id().room;
        let key = self.rooms.insert(room);
        tracing::debug!(room = %id, "room opened");
        self.keys.insert(id, key);
        key
    }

    pub(crate) fn remove(&mut self, key: RoomKey) -> RoomId {
        let id = self.rooms.remove(key).match_id().room;
        tracing::debug!(room = %id, "room closed");
        self.keys.remove(&id);
        id
    }

    pub(crate) fn find(&self, id: RoomId) -> Option<RoomKey> {
        self.keys.get(&id).copied()
    }

    pub(crate) fn get(&self, key: RoomKey) -> &Room<G> {
        &self.rooms[key]
    }

    pub(crate) fn len(&self) -> usize {
        self.rooms.len()
    }

    /// Starts bringing a room from memory, to be run after some other work.
    #[inline]
    pub(crate) fn prefetch(&self, key: RoomKey) {
        if let Some(room) = self.rooms.get(key) {
            prefetch(room);
        }
    }

    /// Calls `work` on every room. It must not run the rules, as nothing catches their panic.
    pub(crate) fn for_each(&mut self, mut work: impl FnMut(&mut Room<G>, &mut Outbox)) {
        for (_, room) in &mut self.rooms {
            work(room, &mut self.outbox);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.rooms.clear();
        self.keys.clear();
    }

    /// Calls `work` on a room. If it panics, that room is closed and logged.
    #[inline]
    pub(crate) fn with<T>(
        &mut self,
        key: RoomKey,
        work: impl FnOnce(&mut Room<G>, &mut Outbox) -> T,
    ) -> Option<T> {
        let room = self.rooms.get_mut(key)?;
        let done = catch_panic(|| work(room, &mut self.outbox));
        if let Err(message) = &done {
            let id = room.match_id();
            let tick = room.simulation().map(|simulation| simulation.tick().0);
            tracing::error!(%id, tick, panic = ?message, "the rules panicked; the room is closed");
            self.metrics.panics.fetch_add(1, Relaxed);
            room.close_after_panic(&mut self.outbox);
        }
        done.ok()
    }
}
