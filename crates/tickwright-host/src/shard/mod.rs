//! The loop of one shard.

mod arrivals;
mod journaling;
mod orders;
mod overload;

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token};
use tickwright_core::Game;
use tickwright_net::{CloseReason, Pacing, PeerId, Phase};
use tokio::sync::mpsc::UnboundedSender;

pub(crate) use arrivals::{Arrival, random_seed};
pub(crate) use orders::{Order, Reply};

use crate::journal::JournalSender;
use crate::load::MAX_STARTING_ROOMS;
use crate::metrics::ShardMetrics;
use crate::rooms::Rooms;
use crate::sockets::{RoomKey, Sockets};
use crate::tick_phases::TickPhases;
use crate::{HostConfig, HostEvent};
use journaling::JournalBuffer;
use overload::LoadGuard;

pub(crate) const WAKER: Token = Token(usize::MAX);

/// The most sockets that one wake-up reads. The rest wait for the next.
const MAX_EVENTS: usize = 4096;
/// The most reads of one socket in one wake-up. What is left waits for the next.
const MAX_READS: usize = 4;

/// Rooms run one after another for this long before their messages are written. Turning to the
/// kernel after each room would push the one's code out of the cache for the other's every time.
const MAX_HOLD: Duration = Duration::from_micros(50);

/// How long a stopping shard waits for its clients to take their goodbyes.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(500);

/// What all the shards of a host share.
pub(crate) struct ShardContext {
    pub(crate) config: HostConfig,
    /// Where the monotonic clock starts.
    pub(crate) origin: Instant,
    pub(crate) events: UnboundedSender<HostEvent>,
    pub(crate) journal: JournalSender,
}

/// A thread's rooms and sockets, which nothing else touches.
pub(crate) struct Shard<G: Game> {
    origin: Instant,
    pacing: Pacing,
    reviews_options: bool,
    poll: Poll,
    ready: Events,
    /// Sockets with something to read that no event will announce.
    unread: Vec<PeerId>,
    sockets: Sockets,
    rooms: Rooms<G>,
    phases: TickPhases,
    journal: JournalBuffer,
    guard: LoadGuard,
    orders: Receiver<Order>,
    arrivals: Receiver<Arrival<G>>,
    /// Whether the last wake-up left orders or arrivals waiting.
    behind: bool,
    draining: bool,
    stopping: bool,
    events: UnboundedSender<HostEvent>,
    metrics: Arc<ShardMetrics>,
}

impl<G: Game> Shard<G> {
    pub(crate) fn new(
        ShardContext { config, origin, events, journal }: &ShardContext,
        poll: Poll,
        orders: Receiver<Order>,
        arrivals: Receiver<Arrival<G>>,
        metrics: Arc<ShardMetrics>,
    ) -> io::Result<Self> {
        metrics.room_limit.store(MAX_STARTING_ROOMS, Relaxed);
        Ok(Shard {
            origin: *origin,
            pacing: config.pacing,
            reviews_options: config.reviews_options,
            sockets: Sockets::new(poll.registry().try_clone()?, config.rate_limit),
            poll,
            ready: Events::with_capacity(MAX_EVENTS),
            unread: Vec::new(),
            rooms: Rooms::new(metrics.clone()),
            phases: TickPhases::new(G::TICK_RATE),
            journal: JournalBuffer::new(journal.clone()),
            guard: LoadGuard::new(),
            orders,
            arrivals,
            behind: false,
            draining: false,
            stopping: false,
            events: events.clone(),
            metrics,
        })
    }

    pub(crate) fn run(mut self) {
        while !self.stopping {
            let woke = self.wait();
            self.read_sockets(woke);
            let ordering = self.take_orders(woke);
            let tending = self.update_due_rooms(woke);
            self.sockets.answer_datagrams(woke);
            self.deliver(woke);
            let played = self.now() - woke - ordering - tending;
            self.save(woke);
            self.publish();
            let now = self.now();
            self.metrics.iteration.observe(now - woke);
            self.note_work(now, now - woke, played);
        }
        self.save_everything();
        self.say_goodbye();
    }

    fn now(&self) -> Duration {
        self.origin.elapsed()
    }

    /// Sleeps until there is work, and finds which sockets are ready.
    ///
    /// With rooms to run it parks, which keeps time far better than a poll's timeout and does not
    /// wake for each packet. Without any, it waits on the sockets and uses no CPU.
    fn wait(&mut self) -> Duration {
        let now = self.now();
        let next_sweep = self.sockets.sweep(now);
        let next_deadline = [next_sweep, self.journal.deadline()].into_iter().flatten().min();
        self.metrics.connections.store(self.sockets.len(), Relaxed);
        let timeout = match self.phases.next() {
            Some((due, _)) if !self.behind => {
                std::thread::park_timeout(due.saturating_sub(now));
                let woke = self.now();
                self.poll_sockets(Some(Duration::ZERO));
                return woke;
            }
            _ if self.behind || !self.unread.is_empty() => Some(Duration::ZERO),
            _ => next_deadline.map(|due| due.saturating_sub(now)),
        };
        self.poll_sockets(timeout);
        self.now()
    }

    fn poll_sockets(&mut self, timeout: Option<Duration>) {
        if let Err(error) = self.poll.poll(&mut self.ready, timeout)
            && error.kind() != ErrorKind::Interrupted
        {
            tracing::error!(%error, "a shard could not poll its sockets");
        }
    }

    fn read_sockets(&mut self, now: Duration) {
        let Shard { sockets, rooms, unread, .. } = self;
        // Reads and answers one socket, and says whether it may have more to read.
        let read = |sockets: &mut Sockets, rooms: &mut Rooms<G>, peer: PeerId| {
            let more = (0..MAX_READS).all(|_| {
                sockets.read(now, peer, |key, message| {
                    rooms.with(key, |room, outbox| room.handle_message(now, peer, message, outbox));
                })
            });
            sockets.flush(now, peer);
            more
        };
        sockets.read_datagrams(now, |key, peer, message| {
            rooms.with(key, |room, outbox| room.handle_message(now, peer, message, outbox));
        });
        unread.retain(|&peer| read(sockets, rooms, peer));
        let events = self.ready.iter().filter(|event| event.token() != WAKER);
        // With no call to the system between them, these all wait for memory at once.
        for event in events.clone() {
            if let Some(key) = sockets.room_of(PeerId(event.token().0)) {
                rooms.prefetch(key);
            }
        }
        for event in events {
            let peer = PeerId(event.token().0);
            let ended = event.is_read_closed() || event.is_error();
            if ended {
                sockets.note_end(peer);
            }
            if !(event.is_readable() || ended) {
                sockets.flush(now, peer);
            } else if read(sockets, rooms, peer) && !unread.contains(&peer) {
                unread.push(peer);
            }
        }
        self.deliver(now);
    }

    /// Runs each phase that was due on waking, oldest first, so sockets are read between rounds.
    /// Gives the time that went to rooms which are not playing.
    fn update_due_rooms(&mut self, woke: Duration) -> Duration {
        let mut tending = Duration::ZERO;
        while let Some((due, index)) = self.phases.next().filter(|(due, _)| *due <= woke) {
            let mut keys = std::mem::take(&mut self.phases.get_mut(index).rooms);
            tending += self.update_rooms(&keys, due, woke);
            keys.retain(|&key| self.keep_if_open(key));
            let phase = self.phases.get_mut(index);
            phase.schedule.take_due(woke);
            phase.rooms = keys;
        }
        tending
    }

    fn update_rooms(&mut self, keys: &[RoomKey], due: Duration, woke: Duration) -> Duration {
        let mut tending = Duration::ZERO;
        let mut tending_since = None;
        let mut held_since = None;
        for (at, &key) in keys.iter().enumerate() {
            if let Some(&upcoming) = keys.get(at + 2) {
                self.rooms.prefetch(upcoming);
            }
            let mut now = self.now();
            if let Some(since) = tending_since.take() {
                tending += now - since;
            }
            if now - *held_since.get_or_insert(now) >= MAX_HOLD {
                self.deliver(woke);
                now = self.now();
                held_since = Some(now);
            }
            if self.rooms.get(key).phase() == Phase::Playing {
                self.metrics.lateness.observe(now - due);
            } else {
                tending_since = Some(now);
            }
            self.rooms.with(key, |room, outbox| room.update(woke, outbox));
        }
        self.deliver(woke);
        tending
    }

    /// Returns whether the room is still open, and removes it if not.
    #[inline]
    fn keep_if_open(&mut self, key: RoomKey) -> bool {
        if !self.rooms.get(key).is_closed() {
            return true;
        }
        self.publish();
        let id = self.rooms.remove(key);
        self.metrics.rooms.fetch_sub(1, Relaxed);
        self.tell(HostEvent::Closed(id));
        false
    }

    /// Carries out what the rooms asked for, and tells them of sockets that broke meanwhile.
    #[inline]
    fn deliver(&mut self, now: Duration) {
        self.sockets.deliver(now, &mut self.rooms.outbox);
        while let Some((key, peer)) = self.sockets.poll_broken() {
            self.rooms.with(key, |room, _| room.handle_disconnect(now, peer));
        }
    }

    fn publish(&mut self) {
        self.metrics.publish(&self.rooms.outbox.counters);
        self.metrics.publish_datagrams(self.sockets.on_datagrams, &self.sockets.datagram_counts);
        for report in self.rooms.outbox.drain_reports() {
            // With nobody listening there is nobody to tell.
            drop(self.events.send(HostEvent::Report(report)));
        }
    }

    fn tell(&self, event: HostEvent) {
        drop(self.events.send(event));
    }

    fn say_goodbye(mut self) {
        let start = self.now();
        self.sockets.close_all(start, CloseReason::Restarting, "the server is restarting");
        self.deliver(start);
        while let Some(left) = (start + GOODBYE_TIMEOUT).checked_sub(self.now()) {
            if self.sockets.len() == 0 {
                break;
            }
            self.poll_sockets(Some(left));
            self.read_sockets(self.now());
        }
    }
}
