use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use prometheus_client::registry::Registry;
use tickwright_core::internal::catch_panic;
use tickwright_core::{Game, Seat};
use tickwright_net::{
    Feed, Journal, MatchId, Player, Report, Room, RoomId, RoomSpec, RoomSummary, SavedMatch,
    TicketHash,
};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::oneshot;

use crate::journal::{Batch, Health, JournalLink};
use crate::metrics::HostMetrics;
use crate::pool::Pool;
use crate::shard::{Order, Surroundings, random_seed};
use crate::{HostConfig, HostError, JournalFile};

/// A pool of shards and their journal. Dropping it stops them.
pub struct Host<G: Game> {
    pool: Pool<G>,
    config: HostConfig,
    origin: Instant,
    /// The way to the journal's writer, and its thread, until the host stops.
    journal: Mutex<Option<(JournalLink, JoinHandle<()>)>>,
    health: Arc<Health>,
    winding_down: AtomicBool,
}

/// Where a room is. It stays on that shard for life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomHandle {
    /// Which room.
    pub id: RoomId,
    /// The shard that owns it.
    pub shard: usize,
}

/// A socket that has finished its WebSocket handshake.
#[derive(Debug)]
pub struct Guest {
    /// The socket.
    pub stream: std::net::TcpStream,
    /// Bytes read past the end of the handshake.
    pub already_read: Vec<u8>,
    /// The hash of the ticket that it showed; a spectator has none.
    pub ticket: Option<TicketHash>,
    /// The feed that it asked for.
    pub feed: Feed,
}

/// News from the shards.
#[derive(Debug)]
#[non_exhaustive]
pub enum HostEvent {
    /// A room had something to say.
    Report(Report),
    /// A match has ended and its journal is synced. It is announced again at each start until
    /// [`Host::mark_stored`] is called.
    Ended(Box<SavedMatch>),
    /// A room is gone.
    Closed(RoomId),
}

impl<G: Game> Host<G> {
    /// Starts the shards, writing to `journal`. Each open room in it is then to be given to
    /// [`restore`](Host::restore), [`abandon`](Host::abandon) or [`discard`](Host::discard).
    ///
    /// The receiver must be kept drained; it ends when the host has stopped.
    pub fn start(
        config: &HostConfig,
        journal: JournalFile,
    ) -> io::Result<(Self, UnboundedReceiver<HostEvent>)> {
        let (events, news) = unbounded_channel();
        let (journal, writer) = journal.start(events.clone())?;
        let surroundings =
            Surroundings { config: config.clone(), origin: Instant::now(), events, journal };
        let pool = Pool::start(&surroundings)?;
        let Surroundings { config, origin, journal, .. } = surroundings;
        let (health, journal) = (journal.health.clone(), Mutex::new(Some((journal, writer))));
        Ok((Host { pool, config, origin, journal, health, winding_down: false.into() }, news))
    }

    /// Opens a room on the least-loaded shard, with a seat kept for its first player. Without one,
    /// it is [kept open](Room::keep_open).
    pub async fn create_room(
        &self,
        id: RoomId,
        spec: RoomSpec<G>,
        player: Option<Player<G>>,
    ) -> Result<(RoomHandle, Option<Seat>), HostError> {
        if self.is_winding_down() {
            return Err(HostError::WindingDown);
        }
        let (reply, answer) = oneshot::channel();
        let order = Order::Create { id, spec, player, reply };
        let shard = self.pool.place(Some(self.config.max_rooms), order)?;
        Ok((RoomHandle { id, shard }, answer.await.map_err(|_| HostError::Busy)??))
    }

    /// Keeps a seat in `room` for `player`.
    pub async fn join(&self, room: RoomHandle, player: Player<G>) -> Result<Seat, HostError> {
        let (reply, answer) = oneshot::channel();
        self.pool.shards[room.shard].send(Order::Join { id: room.id, player, reply })?;
        answer.await.map_err(|_| HostError::Busy)?
    }

    /// Who is in `room` now.
    pub async fn describe(&self, room: RoomHandle) -> Result<RoomSummary, HostError> {
        let (reply, answer) = oneshot::channel();
        self.pool.shards[room.shard].send(Order::Describe { id: room.id, reply })?;
        answer.await.map_err(|_| HostError::Busy)?
    }

    /// Moves a socket to the shard of `room`, which answers it from then on.
    pub fn attach(&self, room: RoomHandle, guest: Guest) -> Result<(), HostError> {
        self.pool.shards[room.shard].send(Order::Attach { id: room.id, guest })
    }

    /// Whether there is a socket to spare after every seat of every room has one.
    pub fn takes_spectators(&self) -> bool {
        let seats = self.pool.rooms() * usize::from(*G::SEATS.end());
        self.pool.connections() < seats + self.config.max_spectators
    }

    /// Rebuilds a room from the journal, simulating its match on the caller's thread.
    pub async fn restore(
        &self,
        saved: &SavedMatch,
        keep_open: bool,
    ) -> Result<RoomHandle, HostError> {
        let (pacing, now) = (self.config.pacing, self.origin.elapsed());
        let room = catch_panic(|| Room::restore(saved, pacing, now, random_seed));
        let mut room = room.map_err(|_| HostError::Panicked)??;
        if keep_open {
            room.keep_open();
        }
        let (reply, answer) = oneshot::channel();
        let shard = self.pool.place(None, Order::Adopt { room: Box::new(room), reply })?;
        answer.await.map_err(|_| HostError::Busy)??;
        Ok(RoomHandle { id: saved.id().room, shard })
    }

    /// Gives up a room from the journal. A match running in it ends as no contest.
    pub fn abandon(&self, saved: &SavedMatch) {
        self.write(saved.abandon_records());
    }

    /// Forgets a room from the journal, and a match running in it.
    pub fn discard(&self, saved: &SavedMatch) {
        self.write(saved.discard_record());
    }

    /// Says that an ended match is safely stored, and whether its replay verified. The journal lets
    /// it go, and the players still in `room` are told that the result is final.
    pub fn mark_stored(&self, id: MatchId, verified: bool, room: Option<RoomHandle>) {
        self.write(Journal::stored_record(id, verified));
        if let Some(Err(error)) =
            room.map(|it| self.pool.shards[it.shard].send(Order::Stored { id, verified }))
        {
            tracing::debug!(%id, %error, "a room was not told that its result is stored");
        }
    }

    /// Lets running matches finish, and starts no other.
    pub fn wind_down(&self) {
        self.winding_down.store(true, Relaxed);
        self.pool.tell_all(|| Order::WindDown);
    }

    /// Whether [`wind_down`](Host::wind_down) has been called.
    pub fn is_winding_down(&self) -> bool {
        self.winding_down.load(Relaxed)
    }

    /// What is wrong, in words; nothing if all is well.
    pub fn faults(&self) -> Vec<String> {
        let journal =
            self.health.fault().map(|why| format!("the journal cannot be written: {why}"));
        journal
            .into_iter()
            .chain(self.pool.has_lost_a_shard().then(|| "a shard has died".into()))
            .collect()
    }

    /// Adds every shard's metrics to `registry`.
    pub fn register_metrics(&self, registry: &mut Registry) {
        let shards = self.pool.shards.iter().map(|shard| shard.metrics.clone());
        registry.register_collector(Box::new(HostMetrics(shards.collect())));
    }

    /// Tells every client that the server is restarting, and returns once every tick that has run
    /// is synced to the journal.
    pub fn stop(&self) {
        self.pool.stop();
        let journal = self.journal.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some((link, writer)) = journal {
            drop(link);
            if writer.join().is_err() {
                tracing::error!("the journal's writer had panicked");
            }
        }
    }

    /// Waits only if the disk has hung. After the host has stopped, the next start does it again.
    fn write(&self, records: Vec<u8>) {
        if let Some((link, _)) = &*self.journal.lock().unwrap_or_else(PoisonError::into_inner) {
            link.send(Batch { records, ..Batch::default() });
        }
    }
}

impl<G: Game> Drop for Host<G> {
    fn drop(&mut self) {
        self.stop();
    }
}
