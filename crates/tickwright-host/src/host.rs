use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle, Thread};
use std::time::Instant;

use mio::{Poll, Waker};
use prometheus_client::registry::Registry;
use tickwright_core::{Game, Seat};
use tickwright_net::{Feed, JoinError, Player, Report, RoomId, RoomSpec, TicketHash};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::oneshot;

use crate::HostConfig;
use crate::metrics::{HostMetrics, ShardMetrics};
use crate::shard::{Order, Shard, WAKER};

/// Orders that a shard may have waiting. Past this, callers are told it is busy.
const QUEUE_LENGTH: usize = 4096;

/// A pool of shards. Dropping it stops them.
pub struct Host<G: Game> {
    shards: Vec<ShardLink<G>>,
    threads: Mutex<Vec<JoinHandle<()>>>,
    /// Held while a shard is chosen, so that rooms made at once see each other. Shards never take it.
    placement: Mutex<()>,
    max_rooms: usize,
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
    /// A room is gone.
    Closed(RoomId),
}

/// Why a host could not do what was asked.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HostError {
    /// It has this many rooms, which is its limit.
    #[error("the server has its limit of {0} rooms")]
    TooManyRooms(usize),
    /// The shard has more work than it can take, or has stopped.
    #[error("the server is too busy")]
    Busy,
    /// The room is gone.
    #[error("there is no such room")]
    NoSuchRoom,
    /// The room refused.
    #[error(transparent)]
    Refused(#[from] JoinError),
    /// The game panicked while checking what was asked.
    #[error("the game's rules panicked")]
    Panicked,
}

struct ShardLink<G: Game> {
    orders: SyncSender<Order<G>>,
    /// A shard with rooms sleeps parked; one without waits on its sockets.
    thread: Thread,
    waker: Waker,
    metrics: Arc<ShardMetrics>,
}

impl<G: Game> Host<G> {
    /// Starts the shards. The receiver must be kept drained; it ends when they have stopped.
    pub fn start(config: &HostConfig) -> io::Result<(Self, UnboundedReceiver<HostEvent>)> {
        let (events, news) = unbounded_channel();
        let (origin, max_rooms) = (Instant::now(), config.max_rooms);
        // Made first, so that a failure part of the way stops the shards already started.
        let (threads, placement) = Default::default();
        let mut host = Host { shards: Vec::new(), threads, placement, max_rooms };
        for index in 0..config.shards.get() {
            let (orders, queue) = mpsc::sync_channel(QUEUE_LENGTH);
            let (poll, metrics) = (Poll::new()?, Arc::new(ShardMetrics::default()));
            let waker = Waker::new(poll.registry(), WAKER)?;
            let shard = Shard::new(config, origin, poll, queue, events.clone(), metrics.clone())?;
            let thread =
                thread::Builder::new().name(format!("shard-{index}")).spawn(|| shard.run())?;
            host.shards.push(ShardLink { orders, thread: thread.thread().clone(), waker, metrics });
            host.threads.get_mut().unwrap_or_else(PoisonError::into_inner).push(thread);
        }
        Ok((host, news))
    }

    /// Opens a room on the least-loaded shard, with a seat kept for its first player.
    pub async fn create_room(
        &self,
        id: RoomId,
        spec: RoomSpec<G>,
        player: Player<G>,
    ) -> Result<(RoomHandle, Seat), HostError> {
        let (shard, (reply, answer)) = (self.place()?, oneshot::channel());
        let link = &self.shards[shard];
        link.send(Order::Create { id, spec, player, reply }).inspect_err(|_| {
            link.metrics.rooms.fetch_sub(1, Relaxed);
        })?;
        Ok((RoomHandle { id, shard }, answer.await.map_err(|_| HostError::Busy)??))
    }

    /// Keeps a seat in `room` for `player`.
    pub async fn join(&self, room: RoomHandle, player: Player<G>) -> Result<Seat, HostError> {
        let (reply, answer) = oneshot::channel();
        self.shards[room.shard].send(Order::Join { id: room.id, player, reply })?;
        answer.await.map_err(|_| HostError::Busy)?
    }

    /// Moves a socket to the shard of `room`, which answers it from then on.
    pub fn attach(&self, room: RoomHandle, guest: Guest) -> Result<(), HostError> {
        self.shards[room.shard].send(Order::Attach { id: room.id, guest })
    }

    /// Adds every shard's metrics to `registry`.
    pub fn register_metrics(&self, registry: &mut Registry) {
        let shards = self.shards.iter().map(|shard| shard.metrics.clone());
        registry.register_collector(Box::new(HostMetrics(shards.collect())));
    }

    /// Tells every client that the server is restarting, and waits up to a second for the shards.
    pub fn stop(&self) {
        let mut threads = self.threads.lock().unwrap_or_else(PoisonError::into_inner);
        for shard in &self.shards {
            // An error means that it has stopped already.
            if shard.orders.send(Order::Stop).is_ok() {
                shard.wake();
            }
        }
        for thread in threads.drain(..) {
            if thread.join().is_err() {
                tracing::error!("a shard had panicked");
            }
        }
    }

    fn place(&self) -> Result<usize, HostError> {
        let _choosing = self.placement.lock().unwrap_or_else(PoisonError::into_inner);
        let loads = self.shards.iter().map(|shard| shard.metrics.rooms.load(Relaxed));
        if loads.clone().sum::<usize>() >= self.max_rooms {
            return Err(HostError::TooManyRooms(self.max_rooms));
        }
        let (_, shard) = loads.zip(0..).min().expect("there is at least one shard");
        self.shards[shard].metrics.rooms.fetch_add(1, Relaxed);
        Ok(shard)
    }
}

impl<G: Game> Drop for Host<G> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<G: Game> ShardLink<G> {
    fn send(&self, order: Order<G>) -> Result<(), HostError> {
        self.orders.try_send(order).map_err(|_| HostError::Busy)?;
        self.wake();
        Ok(())
    }

    fn wake(&self) {
        self.thread.unpark();
        if let Err(error) = self.waker.wake() {
            tracing::error!(%error, "a shard could not be woken");
        }
    }
}
