//! Keeps the rooms' journal, on threads of its own.
//!
//! Shards hand over batches of records. One thread appends them and keeps the folded state; a
//! second syncs, so that a slow sync does not hold up the appends.

mod file;
mod format;
mod syncer;
#[cfg(test)]
mod tests;
mod writer;

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tickwright_net::Journal;
use tokio::sync::mpsc::UnboundedSender;

pub use file::JournalFile;
pub use format::{JournalDamage, JournalFileError, decode_journal, encode_journal};

use crate::{HostEvent, Outage};

/// Batches that may wait for the writer. Past this, shards keep their records until there is room.
const QUEUE_LENGTH: usize = 256;

/// Where a journal's bytes are kept. Its calls come from one thread, and may block.
pub trait JournalStore: Send + 'static {
    /// Adds `frame` at the end. After a failure, nothing is appended until a `replace` has worked.
    fn append(&mut self, frame: &[u8]) -> io::Result<()>;

    /// Durably replaces everything, or leaves it as it was.
    fn replace(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// The file to sync before what was appended is durable, if there is one. A store that has one
    /// from the start takes appends to what it held, with no `replace` first.
    fn file(&self) -> Option<Arc<File>> {
        None
    }

    /// How long after an append the next may wait, so that more can go with it. Ticks never wait.
    fn gathering_time(&self) -> Duration {
        Duration::ZERO
    }
}

pub(crate) type Callback = Box<dyn FnOnce() + Send>;

/// Records, and what is waiting for them to reach the system.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) records: Vec<u8>,
    /// What the writer's thread calls once the records have reached the system.
    pub(crate) after_write: Vec<Callback>,
    /// Where the emptied buffer goes once it is written.
    pub(crate) give_back: Option<SyncSender<Vec<u8>>>,
    pub(crate) maintenance: Option<Maintenance>,
    /// Whether it has the last ticks of all a shard's rooms, and so may not wait for other batches.
    pub(crate) has_ticks: bool,
}

/// What the writer does with a batch, other than append a shard's records.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Maintenance {
    /// Appends another host's records, and does not announce the matches that end in them.
    Adopt,
    /// Writes the whole journal afresh.
    Rewrite,
    /// Forgets every match, and writes the empty journal afresh.
    Clear,
}

/// Queues batches for the writer, which stops when the last sender is dropped.
#[derive(Clone)]
pub(crate) struct JournalSender {
    batches: SyncSender<Batch>,
    pub(crate) health: Arc<Health>,
}

/// Whether the journal is being written.
#[derive(Debug, Default)]
pub(crate) struct Health {
    /// An outage lasts from a failed write until the journal has been written afresh.
    writes: Outage,
    /// Whether the writer's queue was full when a shard last offered it a batch.
    backed_up: AtomicBool,
}

/// Has `store` hold `journal`, and starts the writer's thread.
pub(crate) fn start(
    journal: Journal,
    store: Box<dyn JournalStore>,
    events: UnboundedSender<HostEvent>,
) -> io::Result<(JournalSender, JoinHandle<()>)> {
    let (batches, queue) = mpsc::sync_channel(QUEUE_LENGTH);
    let health = Arc::<Health>::default();
    let writer = writer::Writer::new(store, journal, health.clone(), events)?;
    let thread = thread::Builder::new().name("journal".into()).spawn(|| writer.run(queue))?;
    Ok((JournalSender { batches, health }, thread))
}

impl JournalSender {
    /// Hands `batch` over without waiting, or gives it back if the writer is too far behind.
    pub(crate) fn offer(&self, batch: Batch) -> Result<(), Batch> {
        let offered = self.batches.try_send(batch);
        self.health.backed_up.store(offered.is_err(), Relaxed);
        offered.map_err(|(TrySendError::Full(batch) | TrySendError::Disconnected(batch))| batch)
    }

    /// Hands `batch` over, waiting for room. Only a shard that is giving up its rooms may.
    pub(crate) fn send(&self, batch: Batch) {
        if self.batches.send(batch).is_err() {
            tracing::error!("the journal's writer has stopped");
        }
        self.health.backed_up.store(false, Relaxed);
    }
}

impl Health {
    /// What keeps the journal from being written, if anything does.
    pub(crate) fn outage(&self) -> Option<String> {
        match self.writes.cause() {
            None if self.backed_up.load(Relaxed) => Some("its store is not keeping up".into()),
            cause => cause,
        }
    }

    /// Whether a write has failed since the journal was last written afresh.
    pub(crate) fn is_failing(&self) -> bool {
        self.writes.cause().is_some()
    }

    fn note_failure(&self, error: &io::Error) {
        if self.writes.begin(error) {
            tracing::error!(
                error = error.to_string(),
                "the journal cannot be written; matches go on, but would not survive a crash"
            );
        }
    }

    fn note_rewritten(&self) {
        if self.writes.end() {
            tracing::info!("the journal is being written again");
        }
    }
}
