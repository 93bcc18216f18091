//! Keeps the rooms' journal on disk, on threads of its own.
//!
//! Shards hand over batches of records. One thread appends them and keeps the folded state; a
//! second syncs, so that a slow sync does not hold up the appends.

mod file;
mod syncer;
mod writer;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use tickwright_net::{Journal, SavedMatch};
use tokio::sync::mpsc::UnboundedSender;

use crate::HostEvent;

/// Batches that may wait for the writer. Past this, shards keep their records until there is room.
const QUEUE_LENGTH: usize = 256;

/// Why a journal could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalFileError {
    /// The file at this path could not be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// The file at this path is something else.
    #[error("{} is not a journal", .0.display())]
    NotAJournal(PathBuf),
    /// A later release wrote the file at this path, in this version of the format.
    #[error("{} has format version {}, which is newer than this release reads", .0.display(), .1)]
    NewerVersion(PathBuf, u16),
}

/// A journal as it was found on disk.
#[derive(Debug)]
pub struct JournalFile {
    path: PathBuf,
    journal: Journal,
}

/// Records, and what is waiting for them to reach the system.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) records: Vec<u8>,
    pub(crate) then: Vec<Box<dyn FnOnce() + Send>>,
    /// Where the emptied buffer goes once it is written.
    pub(crate) give_back: Option<SyncSender<Vec<u8>>>,
}

/// The way to the writer, which stops when the last of these is dropped.
#[derive(Clone)]
pub(crate) struct JournalLink {
    batches: SyncSender<Batch>,
    pub(crate) health: Arc<Health>,
}

#[derive(Debug, Default)]
pub(crate) struct Health {
    /// What last went wrong, until the file has been written afresh. Shards never take this lock.
    fault: Mutex<Option<String>>,
    backed_up: AtomicBool,
}

impl JournalFile {
    /// Reads the journal at `path`; an empty one if there is none. A torn tail is dropped.
    pub fn open(path: &Path) -> Result<JournalFile, JournalFileError> {
        Ok(JournalFile { path: path.into(), journal: file::read(path)? })
    }

    /// The matches in it.
    pub fn matches(&self) -> impl Iterator<Item = &SavedMatch> {
        self.journal.matches()
    }

    pub(crate) fn start(
        self,
        events: UnboundedSender<HostEvent>,
    ) -> io::Result<(JournalLink, JoinHandle<()>)> {
        let ((batches, queue), health) =
            (mpsc::sync_channel(QUEUE_LENGTH), Arc::<Health>::default());
        let writer = writer::Writer::new(self.path, self.journal, health.clone(), events)?;
        let thread = thread::Builder::new().name("journal".into()).spawn(|| writer.run(queue))?;
        Ok((JournalLink { batches, health }, thread))
    }
}

impl JournalLink {
    /// Hands `batch` over without waiting, or gives it back if the writer is too far behind.
    pub(crate) fn offer(&self, batch: Batch) -> Result<(), Batch> {
        let offered = self.batches.try_send(batch);
        self.health.backed_up.store(offered.is_err(), Relaxed);
        offered.map_err(|(TrySendError::Full(batch) | TrySendError::Disconnected(batch))| batch)
    }

    /// Hands `batch` over, waiting for room. Only a shard that has stopped may.
    pub(crate) fn send(&self, batch: Batch) {
        if self.batches.send(batch).is_err() {
            tracing::error!("the journal's writer has stopped");
        }
    }
}

impl Health {
    /// What keeps the journal from being written, if anything does.
    pub(crate) fn fault(&self) -> Option<String> {
        let fault = self.fault.lock().unwrap_or_else(PoisonError::into_inner).clone();
        fault.or(self.backed_up.load(Relaxed).then(|| "the disk is not keeping up".into()))
    }

    fn is_failing(&self) -> bool {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    /// Notes how a write went, and logs when that is a change.
    fn note(&self, result: io::Result<()>) {
        let new = result.err().map(|error| error.to_string());
        let mut fault = self.fault.lock().unwrap_or_else(PoisonError::into_inner);
        match (&*fault, &new) {
            (None, Some(error)) => {
                tracing::error!(
                    error,
                    "the journal cannot be written; matches go on, but would not survive a crash"
                );
            }
            (Some(_), None) => tracing::info!("the journal is being written again"),
            _ => {}
        }
        *fault = new;
    }
}
