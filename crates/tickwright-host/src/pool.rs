//! The shards' threads, and the choice of one for a new room.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle, Thread};

use mio::{Poll, Waker};
use tickwright_core::Game;

use crate::HostError;
use crate::metrics::ShardMetrics;
use crate::shard::{Arrival, Order, Shard, Surroundings, WAKER};
use crate::strain::Strain;

/// Orders that a shard may have waiting. Past this, callers are told it is busy.
const QUEUE_LENGTH: usize = 4096;

/// Dropping it stops the shards.
pub(crate) struct Pool {
    pub(crate) shards: Vec<ShardLink>,
    /// Held while a shard is chosen, so that rooms made at once see each other. No shard takes it.
    threads: Mutex<Vec<JoinHandle<()>>>,
}

pub(crate) struct ShardLink {
    orders: SyncSender<Order>,
    /// A shard with rooms sleeps parked; one without waits on its sockets.
    thread: Thread,
    waker: Waker,
    pub(crate) metrics: Arc<ShardMetrics>,
}

impl Pool {
    /// Also gives each shard's queue of arrivals.
    pub(crate) fn start<G: Game>(
        surroundings: &Surroundings,
    ) -> io::Result<(Pool, Vec<SyncSender<Arrival<G>>>)> {
        // Made first, so that a failure part of the way stops the shards already started.
        let mut pool = Pool { shards: Vec::new(), threads: Mutex::default() };
        let mut doors = Vec::new();
        for index in 0..surroundings.config.shards.get() {
            let (orders, queue) = mpsc::sync_channel(QUEUE_LENGTH);
            let (door, arrivals) = mpsc::sync_channel(QUEUE_LENGTH);
            doors.push(door);
            let (poll, metrics) = (Poll::new()?, Arc::new(ShardMetrics::default()));
            let waker = Waker::new(poll.registry(), WAKER)?;
            let shard = Shard::new(surroundings, poll, (queue, arrivals), metrics.clone())?;
            let thread =
                thread::Builder::new().name(format!("shard-{index}")).spawn(|| shard.run())?;
            pool.shards.push(ShardLink { orders, thread: thread.thread().clone(), waker, metrics });
            pool.threads.get_mut().unwrap_or_else(PoisonError::into_inner).push(thread);
        }
        Ok((pool, doors))
    }

    /// Counts a room on the least-loaded shard, and has `send` queue it for that shard. A
    /// new room is held to `max_rooms` and to what the shards can bear; a recovered one is not.
    pub(crate) fn place(
        &self,
        max_rooms: Option<usize>,
        send: impl FnOnce(usize) -> Result<(), HostError>,
    ) -> Result<usize, HostError> {
        let threads = self.threads.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(limit) = max_rooms.filter(|limit| self.rooms() >= *limit) {
            return Err(HostError::TooManyRooms(limit));
        }
        let running =
            self.shards.iter().zip(&*threads).zip(0..).filter(|((_, it), _)| !it.is_finished());
        let able = running.filter(|((shard, _), _)| max_rooms.is_none() || !shard.is_strained());
        let loads = able.map(|((shard, _), index)| (shard.metrics.rooms.load(Relaxed), index));
        let (_, index): (_, usize) = loads.min().ok_or(HostError::Busy)?;
        let shard = &self.shards[index];
        shard.metrics.rooms.fetch_add(1, Relaxed);
        send(index).map(|()| index).inspect_err(|_| {
            shard.metrics.rooms.fetch_sub(1, Relaxed);
        })
    }

    pub(crate) fn rooms(&self) -> usize {
        self.shards.iter().map(|shard| shard.metrics.rooms.load(Relaxed)).sum()
    }

    pub(crate) fn connections(&self) -> usize {
        self.shards.iter().map(|shard| shard.metrics.connections.load(Relaxed)).sum()
    }

    pub(crate) fn has_lost_a_shard(&self) -> bool {
        self.threads
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .any(JoinHandle::is_finished)
    }

    /// Sends every shard an order, waiting for room in its queue.
    pub(crate) fn tell_all(&self, order: impl Fn() -> Order) {
        // An error means that the shard has stopped.
        self.shards
            .iter()
            .filter(|shard| shard.orders.send(order()).is_ok())
            .for_each(ShardLink::wake);
    }

    pub(crate) fn stop(&self) {
        self.tell_all(|| Order::Stop);
        let threads =
            std::mem::take(&mut *self.threads.lock().unwrap_or_else(PoisonError::into_inner));
        for _ in threads.into_iter().filter_map(|thread| thread.join().err()) {
            tracing::error!("a shard had panicked");
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.stop();
    }
}

impl ShardLink {
    pub(crate) fn send(&self, order: Order) -> Result<(), HostError> {
        self.orders.try_send(order).map_err(|_| HostError::Busy)?;
        self.wake();
        Ok(())
    }

    /// A shard without rooms may be asleep, with its last reading stale.
    fn is_strained(&self) -> bool {
        self.metrics.rooms.load(Relaxed) > 0
            && self.metrics.busy_percent.load(Relaxed) as u64 >= Strain::LIMIT_PERCENT
    }

    pub(crate) fn wake(&self) {
        self.thread.unpark();
        if let Err(error) = self.waker.wake() {
            tracing::error!(%error, "a shard could not be woken");
        }
    }
}
