use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::Instant;

use prometheus_client::registry::Registry;
use tickwright_core::internal::Payload;
use tickwright_core::{Game, Seat};
use tickwright_net::{
    Feed, Journal, MatchId, Offer, RematchRequest, Report, RoomId, RoomReport, RoomSummary,
    SavedMatch, SeatTransfer, TicketHash,
};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::oneshot;

use crate::journal::{self, Batch, Callback, Health, JournalSender, Maintenance};
use crate::metrics::HostMetrics;
use crate::pool::Pool;
use crate::shard::{Order, Reply, ShardContext};
use crate::stream::Encryption;
use crate::{DatagramPort, Entrance, HostConfig, HostError, JournalStore, ShardReading};

/// A pool of shards and their journal. Dropping it stops them.
pub struct Host {
    pub(crate) pool: Pool,
    /// The queue to the journal's writer, and that writer's thread, until the host stops.
    journal: Mutex<Option<(JournalSender, JoinHandle<()>)>>,
    health: Arc<Health>,
    draining: AtomicBool,
}

/// Where a room is. It stays on that shard for life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomHandle {
    /// The room's id.
    pub id: RoomId,
    /// The shard that owns it.
    pub shard: usize,
}

/// A socket that has finished its WebSocket handshake.
#[derive(Debug)]
pub struct NewConnection {
    /// The socket.
    pub stream: std::net::TcpStream,
    /// Its session, if it is encrypted.
    pub encryption: Option<Box<dyn Encryption>>,
    /// Bytes read past the end of the handshake.
    pub already_read: Vec<u8>,
    /// The hash of the ticket that it showed; a spectator has none.
    pub ticket: Option<TicketHash>,
    /// The feed that it asked for.
    pub feed: Feed,
    /// Where it may open a WebTransport session, if it asked.
    pub offer: Option<Offer>,
    /// Its places among those that are limited. They are dropped with the socket.
    pub permits: Vec<Arc<()>>,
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
        let (events, event_receiver) = unbounded_channel();
        let (journal, writer) = journal::start(journal, store, events.clone())?;
        let context =
            ShardContext { config: config.clone(), origin: Instant::now(), events, journal };
        let (pool, arrivals) = Pool::start(&context)?;
        let ShardContext { config, origin, journal, .. } = context;
        let host = Arc::new(Host {
            pool,
            health: journal.health.clone(),
            journal: Mutex::new(Some((journal, writer))),
            draining: AtomicBool::new(false),
        });
        Ok((Entrance { host, arrivals, config, origin }, event_receiver))
    }

    /// Who is in `room` now.
    pub async fn describe(&self, room: RoomHandle) -> Result<RoomSummary, HostError> {
        self.ask(room, |reply| Order::Describe { id: room.id, reply }).await
    }

    /// Who is in `room` now, and how each seat's connection is doing.
    pub async fn inspect(&self, room: RoomHandle) -> Result<RoomReport, HostError> {
        self.ask(room, |reply| Order::Inspect { id: room.id, reply }).await
    }

    /// Ends `room`, and tells everyone in it `why`.
    pub async fn close(&self, room: RoomHandle, why: &'static str) -> Result<(), HostError> {
        self.ask(room, |reply| Order::Close { id: room.id, why, reply }).await
    }

    /// Takes away every seat whose account is unwelcome, and tells its player `why`.
    pub fn evict(&self, is_unwelcome: impl Fn(&str) -> bool + Send + Sync + 'static, why: &str) {
        let is_unwelcome = Arc::new(is_unwelcome);
        let why = Arc::<str>::from(why);
        self.pool
            .tell_all(|| Order::Evict { is_unwelcome: is_unwelcome.clone(), why: why.clone() });
    }

    /// Has every room show `name` for each player whose account is wanted.
    #[doc(hidden)]
    pub fn rename(
        &self,
        is_wanted: impl Fn(&str) -> bool + Send + Sync + 'static,
        name: &'static str,
    ) {
        let is_wanted = Arc::new(is_wanted);
        self.pool.tell_all(|| Order::Rename { is_wanted: is_wanted.clone(), name });
    }

    /// Passes a seat in `room` to another device, and answers once the journal has its new ticket.
    /// Gives `None` if the person holds no seat there.
    #[doc(hidden)]
    pub async fn transfer_seat(
        &self,
        room: RoomHandle,
        transfer: SeatTransfer,
    ) -> Result<Option<Seat>, HostError> {
        self.ask(room, |reply| Order::TransferSeat { id: room.id, transfer, reply }).await
    }

    /// Gives `room` the options that a player may bring to its rematch, or why they are refused.
    #[doc(hidden)]
    pub fn answer_rematch(
        &self,
        room: RoomHandle,
        request: RematchRequest,
        answer: Result<Payload, String>,
    ) -> Result<(), HostError> {
        let request = Box::new(request);
        self.pool.shards[room.shard].send(Order::AnswerRematch { request, answer })
    }

    /// Moves a socket to the shard of `room`, which answers it from then on.
    pub fn attach(&self, room: RoomHandle, connection: NewConnection) -> Result<(), HostError> {
        self.pool.shards[room.shard].send(Order::Attach { id: room.id, connection })
    }

    /// Gives a shard the port for its connections' WebTransport sessions.
    pub fn set_port(&self, shard: usize, port: Box<dyn DatagramPort>) -> Result<(), HostError> {
        self.pool.shards[shard].send(Order::SetPort(port))
    }

    /// How many rooms are open.
    pub fn room_count(&self) -> usize {
        self.pool.rooms()
    }

    /// Adds a match from another host's journal to this one's. Its end is not announced.
    pub fn adopt(&self, saved: &SavedMatch) {
        let mut batch = Batch { maintenance: Some(Maintenance::Adopt), ..Batch::default() };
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
        let Some(room) = room else { return };
        if let Err(error) = self.pool.shards[room.shard].send(Order::Stored { id, verified }) {
            tracing::debug!(%id, %error, "a room was not told that its result is stored");
        }
    }

    /// Starts or stops draining. A host that is draining lets running matches finish and starts no
    /// other.
    pub fn set_draining(&self, is_draining: bool) {
        self.draining.store(is_draining, Relaxed);
        self.pool.tell_all(|| Order::SetDraining(is_draining));
    }

    /// Whether the host is letting its matches finish, and starting no other.
    pub fn is_draining(&self) -> bool {
        self.draining.load(Relaxed)
    }

    /// Each part of the host that is out of order, in words; none if all is well.
    pub fn outages(&self) -> Vec<String> {
        let mut outages = Vec::new();
        if let Some(cause) = self.health.outage() {
            outages.push(format!("the journal cannot be written: {cause}"));
        }
        if self.pool.has_lost_a_shard() {
            outages.push("a shard has died".into());
        }
        outages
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
        // Nothing is ever sent: this returns when every shard has dropped its sender.
        _ = all_done.recv();
    }

    /// Has the whole journal written afresh, and says whether that worked.
    pub async fn rewrite_journal(&self) -> bool {
        self.maintain_journal(Maintenance::Rewrite).await
    }

    /// Forgets every match, has the empty journal written, and says whether that worked.
    pub async fn clear_journal(&self) -> bool {
        self.maintain_journal(Maintenance::Clear).await
    }

    /// Tells every client that the server is restarting, and returns once every tick that has run
    /// is synced to the journal.
    pub fn stop(&self) {
        self.pool.stop();
        let journal = self.journal.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some((sender, writer)) = journal {
            drop(sender);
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

    async fn maintain_journal(&self, maintenance: Maintenance) -> bool {
        let (done, is_done) = oneshot::channel();
        let callback: Callback = Box::new(|| _ = done.send(()));
        self.send(Batch {
            maintenance: Some(maintenance),
            after_write: vec![callback],
            ..Batch::default()
        });
        is_done.await.is_ok() && !self.health.is_failing()
    }

    fn write(&self, records: Vec<u8>) {
        self.send(Batch { records, ..Batch::default() });
    }

    /// Hands `batch` to the writer, and waits only if the disk has hung. Once the host has stopped
    /// the batch is dropped, and the next start does the work that led to it again.
    fn send(&self, batch: Batch) {
        if let Some((sender, _)) = &*self.journal.lock().unwrap_or_else(PoisonError::into_inner) {
            sender.send(batch);
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.stop();
    }
}
