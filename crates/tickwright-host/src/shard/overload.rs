//! What a shard does about its load: it limits new rooms, sends spectators away, and logs overload.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tickwright_core::Game;
use tickwright_net::{CloseReason, PeerId, Phase, RoomId};

use super::Shard;
use crate::load::{Census, Load};

/// For this long, a room that waits for its players is expected to play.
const STARTING_TIME: Duration = Duration::from_secs(10);
/// An overload is over once there has been no sign of it for this long.
const CALM_TIME: Duration = Duration::from_secs(5);

/// A shard's load, and what it has concluded from that.
pub(super) struct LoadGuard {
    load: Load,
    /// The rooms that came in the last [`STARTING_TIME`] and may still be waiting, oldest first.
    new_rooms: VecDeque<(Duration, RoomId)>,
    pub(super) spectator_limit: usize,
    /// The ticks that had been dropped at the last measurement.
    dropped_ticks: u64,
    overload: Option<Overload>,
}

struct Overload {
    last_seen: Duration,
    dropped_before: u64,
}

impl LoadGuard {
    pub(super) fn new() -> LoadGuard {
        LoadGuard {
            load: Load::default(),
            new_rooms: VecDeque::new(),
            spectator_limit: usize::MAX,
            dropped_ticks: 0,
            overload: None,
        }
    }

    pub(super) fn note_room(&mut self, now: Duration, id: RoomId) {
        self.new_rooms.push_back((now, id));
    }

    /// Logs the start and the end of an overload. `dropped_ticks` counts from the shard's start.
    fn log_overload(&mut self, now: Duration, census: Census, is_full: bool, dropped_ticks: u64) {
        let dropped_before = std::mem::replace(&mut self.dropped_ticks, dropped_ticks);
        let is_overloaded = is_full || dropped_ticks > dropped_before;
        match &mut self.overload {
            Some(overload) if is_overloaded => overload.last_seen = now,
            Some(overload) if now - overload.last_seen >= CALM_TIME || census.rooms == 0 => {
                let dropped_ticks = dropped_ticks - overload.dropped_before;
                tracing::info!(dropped_ticks, "a shard is no longer overloaded");
                self.overload = None;
            }
            None if is_overloaded => {
                tracing::warn!(
                    rooms = census.rooms,
                    busy_percent = self.load.busy_percent(),
                    dropped_ticks = dropped_ticks - dropped_before,
                    refuses_rooms = is_full,
                    "a shard is overloaded"
                );
                self.overload = Some(Overload { last_seen: now, dropped_before });
            }
            _ => {}
        }
    }
}

impl<G: Game> Shard<G> {
    /// Counts a wake-up that took `worked`, of which `played` went to ticks and messages.
    #[inline]
    pub(super) fn note_work(&mut self, now: Duration, worked: Duration, played: Duration) {
        if self.guard.load.add(now, worked, played) {
            self.act_on_load(now);
        }
    }

    pub(super) fn send_spectator_away(&mut self, now: Duration, peer: PeerId) {
        if let Some(key) = self.sockets.room_of(peer) {
            self.rooms.with(key, |room, _| room.handle_disconnect(now, peer));
        }
        let why = "the server is too busy for more spectators";
        self.sockets.close(now, peer, CloseReason::RoomFull, why);
    }

    fn act_on_load(&mut self, now: Duration) {
        let census = self.take_census(now);
        let load = &mut self.guard.load;
        load.measure(now, census.playing);
        let room_limit = load.room_limit(census);
        self.metrics.room_limit.store(room_limit, Relaxed);
        self.metrics.busy_percent.store(load.busy_percent(), Relaxed);
        self.guard.spectator_limit = load.spectator_limit(census);

        if census.spectators > self.guard.spectator_limit {
            let spare: Vec<PeerId> =
                self.sockets.spectators().skip(self.guard.spectator_limit).collect();
            for peer in spare {
                self.send_spectator_away(now, peer);
            }
            self.deliver(now);
        }
        let is_full = census.rooms >= room_limit.max(1);
        self.guard.log_overload(now, census, is_full, self.rooms.outbox.counters.dropped_ticks);
    }

    fn take_census(&mut self, now: Duration) -> Census {
        let rooms = &self.rooms;
        let is_waiting =
            |id| rooms.find(id).is_some_and(|key| rooms.get(key).phase() == Phase::Waiting);
        self.guard.new_rooms.retain(|(came, id)| now - *came < STARTING_TIME && is_waiting(*id));
        let mut census = Census {
            rooms: rooms.len(),
            playing: 0,
            starting: self.guard.new_rooms.len(),
            sockets: self.sockets.len(),
            spectators: self.sockets.spectator_count(),
        };
        self.rooms.for_each(|room, _| match room.phase() {
            Phase::Playing => census.playing += 1,
            Phase::Countdown => census.starting += 1,
            _ => {}
        });
        census
    }
}
