use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use tickwright_net::{Journal, SavedMatch};
use tokio::sync::mpsc::UnboundedSender;

use super::syncer::Syncer;
use super::{Batch, Health, JournalStore, Maintenance, format};
use crate::HostEvent;

/// The journal is written afresh once it has grown by this much and to four times its fresh size.
const MIN_GROWTH_BYTES: u64 = 1 << 20;
/// The least time between two rewrites that nobody asked for, as after a failure.
const REWRITE_INTERVAL: Duration = Duration::from_secs(1);

/// Appends batches to the store. It also keeps what they add up to, from which a journal that has
/// grown or failed is written afresh.
pub(super) struct Writer {
    store: Box<dyn JournalStore>,
    journal: Journal,
    /// The journal's size when it was last written afresh.
    fresh_bytes: u64,
    /// How much has been appended since it was last written afresh.
    appended_bytes: u64,
    last_rewrite: Instant,
    /// Until then, a batch that may wait does so for others to join it.
    gathers_until: Instant,
    /// A buffer that each frame is put together in.
    frame: Vec<u8>,
    health: Arc<Health>,
    syncer: Syncer,
}

impl Writer {
    pub(super) fn new(
        store: Box<dyn JournalStore>,
        journal: Journal,
        health: Arc<Health>,
        events: UnboundedSender<HostEvent>,
    ) -> io::Result<Writer> {
        let mut writer = Writer {
            store,
            journal,
            fresh_bytes: 0,
            appended_bytes: 0,
            last_rewrite: Instant::now(),
            gathers_until: Instant::now(),
            frame: Vec::new(),
            syncer: Syncer::start(health.clone(), events)?,
            health,
        };
        match writer.store.file() {
            // All of it counts as appended, so it is written afresh once its rooms are back.
            Some(file) => writer.appended_bytes = file.metadata()?.len(),
            None => writer.rewrite(),
        }
        Ok(writer)
    }

    pub(super) fn run(mut self, batches: Receiver<Batch>) {
        loop {
            // The sync of what was appended may yet fail, with no later batch to bring that to
            // light.
            let is_idle = self.appended_bytes == 0 && !self.health.is_failing();
            let timeout = if is_idle { Duration::MAX } else { REWRITE_INTERVAL };
            match batches.recv_timeout(timeout) {
                Ok(batch) => self.gather_and_write(batch, &batches),
                Err(RecvTimeoutError::Timeout) => {
                    if self.health.is_failing() || self.journal.matches().next().is_none() {
                        self.rewrite();
                    }
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        if self.health.is_failing() {
            self.rewrite();
        }
        self.syncer.stop();
    }

    /// Writes `batch`, together with those that come while it may wait.
    fn gather_and_write(&mut self, mut batch: Batch, batches: &Receiver<Batch>) {
        while !batch.has_ticks
            && batch.maintenance.is_none()
            && let Some(time_left) = self.gathers_until.checked_duration_since(Instant::now())
            && let Ok(mut next) = batches.recv_timeout(time_left)
        {
            if next.maintenance.is_some() {
                self.write(batch);
            } else {
                next.records.splice(..0, batch.records);
                next.after_write.splice(..0, batch.after_write);
            }
            batch = next;
        }
        self.write(batch);
    }

    fn write(&mut self, mut batch: Batch) {
        let mut ended: Vec<SavedMatch> = Vec::new();
        let applied = self.journal.apply(&batch.records, |saved| ended.push(saved.clone()));
        if let Err(error) = applied {
            tracing::error!(%error, "a room wrote a bad record");
        }
        match batch.maintenance {
            Some(Maintenance::Adopt) => ended.clear(),
            Some(Maintenance::Clear) => self.journal = Journal::default(),
            Some(Maintenance::Rewrite) | None => {}
        }
        // A bad record must not reach the store, where it would make the whole journal unreadable.
        if applied.is_err()
            || matches!(batch.maintenance, Some(Maintenance::Rewrite | Maintenance::Clear))
        {
            self.rewrite();
        } else if !self.health.is_failing() {
            self.append(&batch.records);
        }
        if let Some(shard) = batch.give_back {
            batch.records.clear();
            drop(shard.try_send(batch.records));
        }
        for callback in batch.after_write {
            callback();
        }
        let has_grown = self.appended_bytes > MIN_GROWTH_BYTES.max(3 * self.fresh_bytes);
        if (has_grown || self.health.is_failing())
            && self.last_rewrite.elapsed() >= REWRITE_INTERVAL
        {
            self.rewrite();
        }
        self.syncer.request(self.store.file(), ended);
    }

    fn append(&mut self, records: &[u8]) {
        self.appended_bytes += records.len() as u64;
        self.gathers_until = Instant::now() + self.store.gathering_time();
        self.frame.clear();
        format::put_frame(&mut self.frame, records);
        // Nothing may follow a torn frame, so after a failure only a rewrite ends the outage.
        if let Err(error) = self.store.append(&self.frame) {
            self.health.note_failure(&error);
        }
    }

    fn rewrite(&mut self) {
        let bytes = format::encode_journal(self.journal.matches());
        let rewritten = self.store.replace(&bytes);
        // Counted from the end, so that a store which is slow to fail leaves time for the queue.
        self.last_rewrite = Instant::now();
        match rewritten {
            Ok(()) => {
                self.fresh_bytes = bytes.len() as u64;
                self.appended_bytes = 0;
                self.health.note_rewritten();
            }
            Err(error) => self.health.note_failure(&error),
        }
    }
}
