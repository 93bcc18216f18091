//! A server's work while it runs, and its shutdown.

use std::net::SocketAddr;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use parking_lot::Mutex;
use tickwright_net::SavedMatch;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::config::ServerConfig;
use super::data_folder::{DataLock, Reserve};
use super::error::ServeError;
use super::parts::Parts;
use crate::http::Listener;
use crate::matchmaking::Matcher;
use crate::node::HostEvents;

/// How long a stopping server goes on storing results. The journal keeps the rest for next time.
const LAST_RESULTS: Duration = Duration::from_secs(2);
/// How long a stopping server waits for its database to close.
const CLOSING: Duration = Duration::from_millis(500);
/// How long a draining server must have nothing to do before it stops. A match that has ended is
/// still to be stored and shown, and another node may just have handed its rooms to this one.
const QUIET: Duration = Duration::from_secs(2);
const CLEANUP_INTERVAL: Duration = Duration::from_hours(1);

/// A server that has its addresses, its data and its rooms, and does not answer yet.
pub(super) struct BoundServer {
    pub(super) parts: Parts,
    pub(super) config: ServerConfig,
    pub(super) events: HostEvents,
    pub(super) ended_queue: UnboundedReceiver<SavedMatch>,
    pub(super) address: SocketAddr,
    pub(super) listeners: Vec<Listener>,
    /// Keeps the certificate current. The lock is only so that a `Server` is `Sync`.
    pub(super) upkeep: Mutex<BoxFuture<'static, ()>>,
    pub(super) lock: DataLock,
    pub(super) reserve: Reserve,
}

impl BoundServer {
    /// Serves until `stop` is dropped. The future is boxed, so that all of it is compiled here and
    /// not in each game.
    pub(super) fn run(
        self,
        stop: oneshot::Receiver<()>,
    ) -> BoxFuture<'static, Result<(), ServeError>> {
        self.serve(stop).boxed()
    }

    async fn serve(self, stop: oneshot::Receiver<()>) -> Result<(), ServeError> {
        let BoundServer {
            parts,
            config,
            events,
            ended_queue,
            listeners,
            upkeep,
            lock,
            reserve,
            ..
        } = self;
        let serve = |listener: Listener| listener.serve(parts.limits.clone());
        let mut listeners: JoinSet<()> = listeners.into_iter().map(serve).collect();
        let host = parts.game.host();
        // Gives the number of open rooms, unless they have been saved.
        let shut_down = async {
            stop.await.ok();
            drain(&parts, config.drain_limit()).await;
            let rooms = host.room_count();
            let is_handed_over = parts.coordinator.leave(&*parts.node).await;
            tracing::info!("stopping");
            listeners.shutdown().await;
            parts.coordinator.inboxes().close(|_| true);
            // A journal that is failing is written afresh as the host stops, and needs the room.
            reserve.release();
            let stopping = host.clone();
            tokio::task::spawn_blocking(move || stopping.stop()).await.ok();
            (!is_handed_over || host.is_journal_failing()).then_some(rooms)
        };
        let until_stopped = async {
            let ((), unsaved_rooms) = tokio::join!(events.run(), shut_down);
            let ended = &parts.node.results.ended;
            timeout(LAST_RESULTS, poll_until(|| ended.is_empty())).await.ok();
            match (ended.len(), unsaved_rooms) {
                (_, None) | (0, Some(0)) => Ok(()),
                (results, Some(rooms)) => Err(ServeError::Unsaved { results, rooms }),
            }
        };

        let matcher = Matcher::new(parts.rooms.clone());
        let workers = [
            parts.node.results.run(ended_queue).boxed(),
            matcher.run().boxed(),
            parts.mailer.run(&parts.store).boxed(),
            clean_up_hourly(&parts, config.keep_replays).boxed(),
            parts.node.probes.run().boxed(),
            upkeep.into_inner(),
            parts.coordinator.clone().run(parts.node.clone()),
        ];
        let stopped = tokio::select! {
            stopped = until_stopped => stopped,
            _ = join_all(workers) => Ok(()),
        };
        if let Err(error) = &stopped {
            tracing::error!("{error}");
        }
        timeout(CLOSING, parts.store.close()).await.ok();
        drop(lock);
        stopped
    }
}

/// Removes what has had its time, at the start and then hourly, until this future is dropped.
async fn clean_up_hourly(parts: &Parts, keep_replays: Option<Duration>) {
    loop {
        parts.limits.forget_idle();
        parts.mailer.clean_up().await;
        if let Err(error) = parts.store.sweep(keep_replays).await {
            tracing::warn!(%error, "old sign-ins, mail and replays could not be cleared out");
        }
        sleep(CLEANUP_INTERVAL).await;
    }
}

/// Lets matches finish for up to `limit`. A node hands them over instead, if it can.
async fn drain(parts: &Parts, limit: Duration) {
    parts.rooms.local.is_stopping.store(true, Relaxed);
    if !limit.is_zero() {
        tracing::info!("draining");
        parts.game.host().set_draining(true);
        timeout(limit, until_quiet(parts)).await.ok();
    }
}

async fn until_quiet(parts: &Parts) {
    let directory = parts.coordinator.directory();
    let mut last_busy = Instant::now();
    let is_quiet = || {
        let awaits_successor = !directory.is_empty() && parts.coordinator.has_successor();
        let has_results = !parts.node.results.ended.is_empty();
        if directory.has_running_matches() || has_results || awaits_successor {
            last_busy = Instant::now();
        }
        last_busy.elapsed() >= QUIET
    };
    poll_until(is_quiet).await;
}

async fn poll_until(mut is_done: impl FnMut() -> bool) {
    while !is_done() {
        sleep(Duration::from_millis(20)).await;
    }
}
