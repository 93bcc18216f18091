//! Work for a shard from outside that is the same for every game.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;
use std::time::Duration;

use tickwright_core::internal::Payload;
use tickwright_core::{Game, Seat};
use tickwright_net::{
    CloseReason, MatchId, RematchRequest, RoomId, RoomReport, RoomSummary, SeatTransfer,
};
use tokio::sync::oneshot;

use super::Shard;
use crate::datagrams::Datagrams;
use crate::sockets::RoomKey;
use crate::tick_phases::TickPhases;
use crate::{DatagramPort, HostError, NewConnection};

/// The most from each queue that one wake-up takes before it runs the ticks that are due.
const MAX_ORDERS: usize = 64;

pub(crate) type Reply<T> = oneshot::Sender<Result<T, HostError>>;

/// What the [`Host`](crate::Host) asks of a shard. Each is described at the call that sends it.
pub(crate) enum Order {
    Describe {
        id: RoomId,
        reply: Reply<RoomSummary>,
    },
    Inspect {
        id: RoomId,
        reply: Reply<RoomReport>,
    },
    Close {
        id: RoomId,
        why: &'static str,
        reply: Reply<()>,
    },
    Attach {
        id: RoomId,
        connection: NewConnection,
    },
    Stored {
        id: MatchId,
        verified: bool,
    },
    Evict {
        is_unwelcome: Arc<dyn Fn(&str) -> bool + Send + Sync>,
        why: Arc<str>,
    },
    Rename {
        is_wanted: Arc<dyn Fn(&str) -> bool + Send + Sync>,
        name: &'static str,
    },
    TransferSeat {
        id: RoomId,
        transfer: SeatTransfer,
        reply: Reply<Option<Seat>>,
    },
    AnswerRematch {
        request: Box<RematchRequest>,
        answer: Result<Payload, String>,
    },
    SetDraining(bool),
    SetPort(Box<dyn DatagramPort>),
    /// The sender is dropped once the last tick of every room has been written.
    ReleaseRooms(Sender<()>),
    Stop,
}

impl<G: Game> Shard<G> {
    /// Carries out what is waiting, and gives the time that took.
    pub(super) fn take_orders(&mut self, now: Duration) -> Duration {
        let start = self.now();
        for _ in 0..MAX_ORDERS {
            let arrived = self.arrivals.try_recv().map(|arrival| self.handle_arrival(now, arrival));
            let ordered = self.orders.try_recv().map(|order| self.handle_order(now, order));
            self.behind = arrived.is_ok() || ordered.is_ok();
            if !self.behind {
                break;
            }
            self.deliver(now);
        }
        self.now() - start
    }

    fn handle_order(&mut self, now: Duration, order: Order) {
        let find = |id| self.rooms.find(id).ok_or(HostError::NoSuchRoom);
        match order {
            Order::Describe { id, reply } => {
                drop(reply.send(find(id).map(|key| self.rooms.get(key).summary())));
            }
            Order::Inspect { id, reply } => {
                let report = |key| self.rooms.get(key).report(|peer| self.sockets.loss_of(peer));
                drop(reply.send(find(id).map(report)));
            }
            Order::Close { id, why, reply } => {
                // A closed room stays on its shard until its next tick.
                let open = find(id).ok().filter(|key| !self.rooms.get(*key).is_closed());
                if let Some(key) = open {
                    self.rooms.with(key, |room, outbox| room.close(why, outbox));
                }
                drop(reply.send(open.map(|_| ()).ok_or(HostError::NoSuchRoom)));
            }
            Order::Attach { id, connection } => self.attach(now, id, connection),
            Order::Stored { id, verified } => {
                if let Ok(key) = find(id.room) {
                    self.rooms.with(key, |room, _| room.mark_stored(id, verified));
                }
            }
            Order::Evict { is_unwelcome, why } => {
                self.rooms.for_each(|room, outbox| room.evict(&*is_unwelcome, &why, outbox));
            }
            Order::Rename { is_wanted, name } => {
                self.rooms.for_each(|room, _| room.rename(&*is_wanted, name));
            }
            Order::TransferSeat { id, transfer, reply } => {
                let seat = find(id).and_then(|key| {
                    let seat =
                        self.rooms.with(key, |room, out| room.transfer_seat(now, transfer, out));
                    seat.ok_or(HostError::Panicked)
                });
                self.answer(id, reply, seat);
            }
            Order::AnswerRematch { request, answer } => {
                if let Ok(key) = find(request.id.room) {
                    self.rooms.with(key, |room, out| room.answer_rematch(*request, answer, out));
                }
            }
            Order::SetDraining(is_draining) => {
                self.draining = is_draining;
                self.rooms.for_each(|room, _| room.set_winding_down(is_draining));
            }
            Order::SetPort(port) => self.sockets.set_datagrams(Datagrams::new(port, self.origin)),
            Order::ReleaseRooms(done) => self.release_rooms(now, done),
            Order::Stop => self.stopping = true,
        }
    }

    fn release_rooms(&mut self, now: Duration, done: Sender<()>) {
        self.journal.after_write(|| drop(done));
        self.save_everything();
        self.sockets.close_all(now, CloseReason::Restarting, "the room is moving to another node");
        self.deliver(now);
        self.metrics.rooms.fetch_sub(self.rooms.len(), Relaxed);
        self.rooms.clear();
        self.phases = TickPhases::new(G::TICK_RATE);
    }

    fn attach(&mut self, now: Duration, id: RoomId, connection: NewConnection) {
        let NewConnection { ticket, feed, .. } = connection;
        let key = self.rooms.find(id);
        // A session may hold bytes that it read during the handshake.
        let spoke_early = !connection.already_read.is_empty() || connection.encryption.is_some();
        let peer = match self.sockets.add(connection, key.unwrap_or(RoomKey::MAX)) {
            Ok(peer) => peer,
            Err(error) => return tracing::debug!(%error, "a socket was lost on its way to a shard"),
        };
        if ticket.is_none() && self.sockets.spectator_count() > self.guard.spectator_limit {
            return self.send_spectator_away(now, peer);
        }
        let answered = key.and_then(|key| {
            self.rooms.with(key, |room, out| room.connect(now, peer, ticket.as_ref(), feed, out))
        });
        // The room has just panicked, ended or moved. The client's next socket will be told which.
        if answered.is_none() {
            self.sockets.close(now, peer, CloseReason::Restarting, "the room is no longer here");
        } else if spoke_early {
            self.unread.push(peer);
        }
    }
}
