//! The shards' threads, and the choice of one for a new room.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle, Thread};

use mio::{Poll, Waker};
use tickwright_core::Game;

use crate::HostError;
use crate::metrics::ShardMetrics;
use crate::shard::{Arrival, Order, Shard, ShardContext, WAKER};

/// Orders that a shard may have waiting. Past this, callers are told it is busy.
const QUEUE_LENGTH: usize = 4096;

/// A host's shards. Dropping the pool stops them.
pub(crate) struct Pool {
    pub(crate) shards: Vec<ShardHandle>,
    /// Held while a shard is chosen, so that rooms made at once see each other. No shard takes it.
    threads: Mutex<Vec<JoinHandle<()>>>,
}

/// What other threads have of one shard.
pub(crate) struct ShardHandle {
    orders: SyncSender<Order>,
    /// A shard with rooms sleeps parked; one without waits on its sockets.
    thread: Thread,
    waker: Waker,
    pub(crate) metrics: Arc<ShardMetrics>,
}

impl Pool {
    /// Starts the shards, and gives the pool and each shard's queue of arrivals.
    pub(crate) fn start<G: Game>(
        context: &ShardContext,
    ) -> io::Result<(Pool, Vec<SyncSender<Arrival<G>>>)> {
        // Made first, so that a failure part of the way stops the shards already started.
        let mut pool = Pool { shards: Vec::new(), threads: Mutex::default() };
        let mut arrivals = Vec::new();
        for index in 0..context.config.shards.get() {
            let (orders, order_queue) = mpsc::sync_channel(QUEUE_LENGTH);
            let (arrival_sender, arrival_queue) = mpsc::sync_channel(QUEUE_LENGTH);
            arrivals.push(arrival_sender);
            let poll = Poll::new()?;
            let metrics = Arc::new(ShardMetrics::default());
            let waker = Waker::new(poll.registry(), WAKER)?;
            let shard = Shard::new(context, poll, order_queue, arrival_queue, metrics.clone())?;
            let thread =
                thread::Builder::new().name(format!("shard-{index}")).spawn(|| shard.run())?;
            pool.shards.push(ShardHandle {
                orders,
                thread: thread.thread().clone(),
                waker,
                metrics,
            });
            pool.threads().push(thread);
        }
        Ok((pool, arrivals))
    }

    /// Counts a room on the least-loaded shard, and has `send` queue it for that shard. A
    /// new room is held to `max_rooms` and to what the shards can bear; a recovered one is not.
    pub(crate) fn place(
        &self,
        max_rooms: Option<usize>,
        send: impl FnOnce(usize) -> Result<(), HostError>,
    ) -> Result<usize, HostError> {
        let threads = self.threads();
        if let Some(limit) = max_rooms.filter(|limit| self.rooms() >= *limit) {
            return Err(HostError::TooManyRooms(limit));
        }
        let is_recovered = max_rooms.is_none();
        let can_take_it = |&index: &usize| {
            let is_running = !threads[index].is_finished();
            is_running && (is_recovered || !self.shards[index].is_overloaded())
        };
        let room_count = |&index: &usize| self.shards[index].metrics.rooms.load(Relaxed);
        let chosen = (0..threads.len()).filter(can_take_it).min_by_key(room_count);
        let index = chosen.ok_or(HostError::Busy)?;

        let rooms = &self.shards[index].metrics.rooms;
        rooms.fetch_add(1, Relaxed);
        if let Err(error) = send(index) {
            rooms.fetch_sub(1, Relaxed);
            return Err(error);
        }
        Ok(index)
    }

    pub(crate) fn rooms(&self) -> usize {
        self.shards.iter().map(|shard| shard.metrics.rooms.load(Relaxed)).sum()
    }

    pub(crate) fn has_lost_a_shard(&self) -> bool {
        self.threads().iter().any(JoinHandle::is_finished)
    }

    /// Sends every shard an order, waiting for room in its queue.
    pub(crate) fn tell_all(&self, order: impl Fn() -> Order) {
        for shard in &self.shards {
            // An error means that the shard has stopped.
            if shard.orders.send(order()).is_ok() {
                shard.wake();
            }
        }
    }

    /// Stops every shard, and waits for its thread to end.
    pub(crate) fn stop(&self) {
        self.tell_all(|| Order::Stop);
        let threads = std::mem::take(&mut *self.threads());
        for thread in threads {
            if thread.join().is_err() {
                tracing::error!("a shard had panicked");
            }
        }
    }

    fn threads(&self) -> MutexGuard<'_, Vec<JoinHandle<()>>> {
        self.threads.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.stop();
    }
}

impl ShardHandle {
    pub(crate) fn send(&self, order: Order) -> Result<(), HostError> {
        self.orders.try_send(order).map_err(|_| HostError::Busy)?;
        self.wake();
        Ok(())
    }

    /// Whether the shard is too busy for a new room. One without rooms never is: it may be asleep,
    /// with its last reading stale.
    fn is_overloaded(&self) -> bool {
        self.metrics.rooms.load(Relaxed) >= self.metrics.room_limit.load(Relaxed).max(1)
    }

    pub(crate) fn wake(&self) {
        self.thread.unpark();
        if let Err(error) = self.waker.wake() {
            tracing::error!(%error, "a shard could not be woken");
        }
    }
}
