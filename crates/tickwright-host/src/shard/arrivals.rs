//! Rooms and players that come to a shard.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tickwright_core::internal::catch_panic;
use tickwright_core::{Game, Seat};
use tickwright_net::{Player, Room, RoomId, RoomSpec, Wait};

use super::{Reply, Shard};
use crate::HostError;

/// Work for a shard from outside that holds the game's own types.
pub(crate) enum Arrival<G: Game> {
    New {
        id: RoomId,
        spec: RoomSpec<G>,
        wait: Wait,
        players: Vec<Player<G>>,
        reply: Reply<Vec<Seat>>,
    },
    Rebuilt {
        room: Box<Room<G>>,
        reply: Reply<()>,
    },
    Player {
        id: RoomId,
        player: Player<G>,
        reply: Reply<Seat>,
    },
}

impl<G: Game> Shard<G> {
    pub(super) fn handle_arrival(&mut self, now: Duration, arrival: Arrival<G>) {
        match arrival {
            Arrival::New { id, spec, wait, players, reply } => {
                let seats = self.create(now, id, spec, wait, players);
                if seats.is_err() {
                    self.metrics.rooms.fetch_sub(1, Relaxed);
                }
                self.answer(id, reply, seats);
            }
            Arrival::Rebuilt { room, reply } => {
                let id = room.match_id().room;
                self.add_room(now, *room);
                self.metrics.recovered.fetch_add(1, Relaxed);
                self.answer(id, reply, Ok(()));
            }
            Arrival::Player { id, player, reply } => {
                let seat = self.join(now, id, player);
                self.answer(id, reply, seat);
            }
        }
    }

    /// Sends `answer`. A success first waits until the room is in the journal, so that a crash
    /// cannot void a ticket. A caller that has stopped listening leaves a seat that expires unused.
    pub(super) fn answer<T: Send + 'static>(
        &mut self,
        id: RoomId,
        reply: Reply<T>,
        answer: Result<T, HostError>,
    ) {
        match self.rooms.find(id).filter(|_| answer.is_ok()) {
            Some(key) => {
                self.rooms.with(key, Room::save);
                self.journal.after_write(|| drop(reply.send(answer)));
            }
            None => drop(reply.send(answer)),
        }
    }

    fn create(
        &mut self,
        now: Duration,
        id: RoomId,
        spec: RoomSpec<G>,
        wait: Wait,
        players: Vec<Player<G>>,
    ) -> Result<Vec<Seat>, HostError> {
        if self.journal.is_backed_up() {
            return Err(HostError::Busy);
        }
        let opened = catch_panic(|| {
            let mut room = Room::new(id, spec, self.pacing, now, random_seed)?;
            room.set_wait(now, wait);
            let seats: Result<_, _> = players.into_iter().map(|it| room.join(now, it)).collect();
            Ok((room, seats?))
        });
        let (room, seats) = opened.unwrap_or(Err(HostError::Panicked))?;
        self.add_room(now, room);
        Ok(seats)
    }

    fn add_room(&mut self, now: Duration, mut room: Room<G>) {
        self.guard.note_room(now, room.match_id().room);
        let phase = self.phases.choose(now);
        room.reschedule(phase.schedule.next());
        room.set_winding_down(self.draining);
        room.set_reviews_options(self.reviews_options);
        phase.rooms.push(self.rooms.insert(room));
    }

    /// Keeps a seat for `player`. A panic can only come from checking their options, and so leaves
    /// the room open.
    fn join(&mut self, now: Duration, id: RoomId, player: Player<G>) -> Result<Seat, HostError> {
        let key = self.rooms.find(id).ok_or(HostError::NoSuchRoom)?;
        match self.rooms.with(key, |room, _| catch_panic(|| room.join(now, player))) {
            Some(Ok(joined)) => Ok(joined?),
            Some(Err(_)) | None => Err(HostError::Panicked),
        }
    }
}

pub(crate) fn random_seed() -> u64 {
    getrandom::u64().expect("the system gives random numbers, or no ticket could have been made")
}
