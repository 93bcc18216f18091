use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::Instant;

use prometheus_client::registry::Registry;
use tickwright_core::Game;
use tickwright_net::{
    Feed, Journal, MatchId, Report, RoomId, RoomReport, RoomSummary, SavedMatch, TicketHash,
};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::oneshot;

use crate::journal::{self, Batch, Chore, Health, JournalLink};
use crate::metrics::HostMetrics;
use crate::pool::Pool;
use crate::shard::{Order, Reply, Surroundings};
use crate::{Entrance, HostConfig, HostError, JournalStore, ShardReading};

/// A pool of shards and their journal. Dropping it stops them.
pub struct Host {
    pub(crate) pool: Pool,
    most_seats: usize,
    max_spectators: usize,
    /// The way to the journal's writer, and its thread, until the host stops.
    journal: Mutex<Option<(JournalLink, JoinHandle<()>)>>,
    health: Arc<Health>,
    draining: AtomicBool,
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
pub struct NewConnection {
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
    /// A match has ended and its journal is synced. The journal keeps it until
    /// [`Host::mark_stored`] is called.
    Ended(Box<SavedMatch>),
    /// A room is gone.
    Closed(RoomId),
}

impl Host {
    /// Starts the shards, and writes `journal` to `store`. Each open room in it is then to be given
    /// to [`Entrance::restore`], [`abandon`](Host::abandon) or [`discard`](Host::discard).
    ///
    /// The receiver must be kept drained; it ends when the host has stopped.
    pub fn start<G: Game>(
        config: &HostConfig,
        journal: Journal,
        store: Box<dyn JournalStore>,
    ) -> io::Result<(Entrance<G>, UnboundedReceiver<HostEvent>)> {
        let (events, news) = unbounded_channel();
        let (journal, writer) = journal::start(journal, store, events.clone())?;
        let surroundings =
            Surroundings { config: config.clone(), origin: Instant::now(), events, journal };
        let (pool, doors) = Pool::start(&surroundings)?;
        let Surroundings { config, origin, journal, .. } = surroundings;
        let host = Arc::new(Host {
            pool,
            most_seats: usize::from(*G::SEATS.end()),
            max_spectators: config.max_spectators,
            health: journal.health.clone(),
            journal: Mutex::new(Some((journal, writer))),
            draining: false.into(),
        });
        Ok((Entrance { host, doors, config, origin }, news))
    }

    /// Who is in `room` now.
    pub async fn describe(&self, room: RoomHandle) -> Result<RoomSummary, HostError> {
        self.ask(room, |reply| Order::Describe { id: room.id, reply }).await
    }

    /// The same, with how each seat's link is doing.
    pub async fn inspect(&self, room: RoomHandle) -> Result<RoomReport, HostError> {
        self.ask(room, |reply| Order::Inspect { id: room.id, reply }).await
    }

    /// Ends `room`, and tells everyone in it `why`.
    pub async fn close(&self, room: RoomHandle, why: &'static str) -> Result<(), HostError> {
        self.ask(room, |reply| Order::Close { id: room.id, why, reply }).await
    }

    /// Takes away every seat whose account is unwelcome, and tells its player `why`.
    pub fn evict(&self, is_unwelcome: impl Fn(&str) -> bool + Send + Sync + 'static, why: &str) {
        let (is_unwelcome, why) = (Arc::new(is_unwelcome), Arc::<str>::from(why));
        self.pool
            .tell_all(|| Order::Evict { is_unwelcome: is_unwelcome.clone(), why: why.clone() });
    }

    /// Moves a socket to the shard of `room`, which answers it from then on.
    pub fn attach(&self, room: RoomHandle, connection: NewConnection) -> Result<(), HostError> {
        self.pool.shards[room.shard].send(Order::Attach { id: room.id, connection })
    }

    /// Whether there is a socket to spare after every seat of every room has one.
    pub fn takes_spectators(&self) -> bool {
        self.pool.connections() < self.pool.rooms() * self.most_seats + self.max_spectators
    }

    /// Adds a match from another host's journal to this one's. Its end is not announced.
    pub fn adopt(&self, saved: &SavedMatch) {
        let mut batch = Batch { chore: Some(Chore::Inherit), ..Batch::default() };
        saved.write_records(&mut batch.records);
        self.send(batch);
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

    /// While set, lets running matches finish and starts no other.
    pub fn set_draining(&self, is_on: bool) {
        self.draining.store(is_on, Relaxed);
        self.pool.tell_all(|| Order::SetDraining(is_on));
    }

    /// What [`set_draining`](Host::set_draining) was last given.
    pub fn is_draining(&self) -> bool {
        self.draining.load(Relaxed)
    }

    /// What is wrong, in words; nothing if all is well.
    pub fn outages(&self) -> Vec<String> {
        let journal =
            self.health.outage().map(|why| format!("the journal cannot be written: {why}"));
        journal
            .into_iter()
            .chain(self.pool.has_lost_a_shard().then(|| "a shard has died".into()))
            .collect()
    }

    /// Whether the journal's store lacks some of what it has been given.
    pub fn is_journal_failing(&self) -> bool {
        self.health.is_failing()
    }

    /// What each shard has done so far.
    pub fn readings(&self) -> Vec<ShardReading> {
        self.pool.shards.iter().map(|shard| shard.metrics.read()).collect()
    }

    /// Adds every shard's metrics to `registry`.
    pub fn register_metrics(&self, registry: &mut Registry) {
        let shards = self.pool.shards.iter().map(|shard| shard.metrics.clone());
        registry.register_collector(Box::new(HostMetrics(shards.collect())));
    }

    /// Drops every room without ending it, and has its clients dial again. Blocks until the journal
    /// has been given every tick.
    pub fn release_rooms(&self) {
        let (done, all_done) = mpsc::channel();
        self.pool.tell_all(|| Order::ReleaseRooms(done.clone()));
        drop(done);
        all_done.iter().for_each(drop);
    }

    /// Has the whole journal written afresh, and says whether that worked.
    pub async fn rewrite_journal(&self) -> bool {
        self.await_chore(Chore::Rewrite).await
    }

    /// The same, after forgetting every match in it.
    pub async fn clear_journal(&self) -> bool {
        self.await_chore(Chore::Clear).await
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

    async fn ask<T>(
        &self,
        room: RoomHandle,
        order: impl FnOnce(Reply<T>) -> Order,
    ) -> Result<T, HostError> {
        let (reply, answer) = oneshot::channel();
        self.pool.shards[room.shard].send(order(reply))?;
        answer.await.map_err(|_| HostError::Busy)?
    }

    async fn await_chore(&self, chore: Chore) -> bool {
        let (done, is_done) = oneshot::channel();
        let then: Box<dyn FnOnce() + Send> = Box::new(|| _ = done.send(()));
        self.send(Batch { chore: Some(chore), then: vec![then], ..Batch::default() });
        is_done.await.is_ok() && !self.health.is_failing()
    }

    fn write(&self, records: Vec<u8>) {
        self.send(Batch { records, ..Batch::default() });
    }

    /// Waits only if the disk has hung. After the host has stopped, the next start does it again.
    fn send(&self, batch: Batch) {
        if let Some((link, _)) = &*self.journal.lock().unwrap_or_else(PoisonError::into_inner) {
            link.send(batch);
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.stop();
    }
}
