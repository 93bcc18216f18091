//! Work for a shard from outside.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tickwright_core::internal::catch_panic;
use tickwright_core::{Game, Seat};
use tickwright_net::{CloseReason, MatchId, Player, Room, RoomId, RoomSpec, RoomSummary};
use tokio::sync::oneshot;

use super::Shard;
use crate::sockets::RoomKey;
use crate::{Guest, HostError};

/// The most orders that one wake-up takes before it runs the ticks that are due.
const MAX_ORDERS: usize = 64;

pub(crate) type Reply<T> = oneshot::Sender<Result<T, HostError>>;

pub(crate) enum Order<G: Game> {
    Create { id: RoomId, spec: RoomSpec<G>, player: Option<Player<G>>, reply: Reply<Option<Seat>> },
    Adopt { room: Box<Room<G>>, reply: Reply<()> },
    Join { id: RoomId, player: Player<G>, reply: Reply<Seat> },
    Describe { id: RoomId, reply: Reply<RoomSummary> },
    Attach { id: RoomId, guest: Guest },
    Stored { id: MatchId, verified: bool },
    WindDown,
    Stop,
}

impl<G: Game> Shard<G> {
    pub(super) fn take_orders(&mut self, now: Duration) {
        for _ in 0..MAX_ORDERS {
            let Ok(order) = self.orders.try_recv() else {
                self.behind = false;
                return;
            };
            self.obey(now, order);
            self.deliver(now);
        }
        self.behind = true;
    }

    fn obey(&mut self, now: Duration, order: Order<G>) {
        match order {
            Order::Create { id, spec, player, reply } => {
                let seat = self.create(now, id, spec, player).inspect_err(|_| {
                    self.metrics.rooms.fetch_sub(1, Relaxed);
                });
                self.answer(id, reply, seat);
            }
            Order::Adopt { room, reply } => {
                let id = room.match_id().room;
                self.add_room(now, *room);
                self.metrics.recovered.fetch_add(1, Relaxed);
                self.answer(id, reply, Ok(()));
            }
            Order::Join { id, player, reply } => {
                let seat = self.join(now, id, player);
                self.answer(id, reply, seat);
            }
            Order::Describe { id, reply } => {
                let summary = self.rooms.find(id).map(|key| self.rooms.get(key).summary());
                drop(reply.send(summary.ok_or(HostError::NoSuchRoom)));
            }
            Order::Attach { id, guest } => self.attach(now, id, guest),
            Order::Stored { id, verified } => {
                if let Some(key) = self.rooms.find(id.room) {
                    self.rooms.with(key, |room, _| room.mark_stored(id, verified));
                }
            }
            Order::WindDown => self.rooms.wind_down(),
            Order::Stop => self.stopping = true,
        }
    }

    /// A yes waits until the room is in the journal, so that a crash cannot void a ticket. A caller
    /// that has stopped listening leaves a seat that expires unused.
    fn answer<T: Send + 'static>(
        &mut self,
        id: RoomId,
        reply: Reply<T>,
        answer: Result<T, HostError>,
    ) {
        match self.rooms.find(id).filter(|_| answer.is_ok()) {
            Some(key) => {
                self.rooms.with(key, Room::save);
                self.saving.after_write(|| drop(reply.send(answer)));
            }
            None => drop(reply.send(answer)),
        }
    }

    fn create(
        &mut self,
        now: Duration,
        id: RoomId,
        spec: RoomSpec<G>,
        player: Option<Player<G>>,
    ) -> Result<Option<Seat>, HostError> {
        if self.saving.is_backed_up() {
            return Err(HostError::Busy);
        }
        let opened = catch_panic(|| {
            let mut room = Room::new(id, spec, self.pacing, now, random_seed)?;
            let seat = player.map(|player| room.join(now, player)).transpose()?;
            if seat.is_none() {
                room.keep_open();
            }
            Ok((room, seat))
        });
        let (room, seat) = opened.unwrap_or(Err(HostError::Panicked))?;
        self.add_room(now, room);
        Ok(seat)
    }

    fn add_room(&mut self, now: Duration, mut room: Room<G>) {
        let phase = self.phases.choose(now);
        room.reschedule(phase.schedule.next());
        phase.rooms.push(self.rooms.insert(room));
    }

    /// A panic here comes from checking a newcomer's options, so the room is none the worse.
    fn join(&mut self, now: Duration, id: RoomId, player: Player<G>) -> Result<Seat, HostError> {
        let key = self.rooms.find(id).ok_or(HostError::NoSuchRoom)?;
        let joined = self.rooms.with(key, |room, _| catch_panic(|| room.join(now, player)).ok());
        Ok(joined.flatten().ok_or(HostError::Panicked)??)
    }

    fn attach(&mut self, now: Duration, id: RoomId, guest: Guest) {
        let Guest { stream, already_read, ticket, feed } = guest;
        let (key, spoke_early) = (self.rooms.find(id), !already_read.is_empty());
        let peer = match self.sockets.add(stream, already_read, key.unwrap_or(RoomKey::MAX)) {
            Ok(peer) => peer,
            Err(error) => return tracing::debug!(%error, "a socket was lost on its way to a shard"),
        };
        let answered = key.and_then(|key| {
            self.rooms.with(key, |room, out| room.connect(now, peer, ticket.as_ref(), feed, out))
        });
        // A room that panics here has not yet counted the socket among those that it closes.
        if answered.is_none() {
            self.sockets.close(now, peer, CloseReason::NoSuchRoom, "the room is over");
        } else if spoke_early {
            self.unread.push(peer);
        }
    }
}

pub(crate) fn random_seed() -> u64 {
    getrandom::u64().expect("the system gives random numbers, or no ticket could have been made")
}
