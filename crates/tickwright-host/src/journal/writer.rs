use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use tickwright_net::{Journal, SavedMatch};
use tokio::sync::mpsc::UnboundedSender;

use super::syncer::Syncer;
use super::{Batch, Health, file};
use crate::HostEvent;

/// The file is written afresh once it has grown by this much and to four times its fresh size.
const MIN_GROWTH_BYTES: u64 = 1 << 20;
/// After a failure, how often it is tried afresh; and how long a quiet journal waits to be tidied.
const RETRY: Duration = Duration::from_secs(1);

/// Appends batches to the file. It also keeps what they add up to, from which a file that has grown
/// or failed is written afresh.
pub(super) struct Writer {
    path: PathBuf,
    journal: Journal,
    file: Option<Arc<File>>,
    /// The file's size when it was last written afresh, and what has been appended since.
    fresh_bytes: u64,
    appended_bytes: u64,
    last_rewrite: Instant,
    frame: Vec<u8>,
    health: Arc<Health>,
    syncer: Syncer,
}

impl Writer {
    pub(super) fn new(
        path: PathBuf,
        journal: Journal,
        health: Arc<Health>,
        events: UnboundedSender<HostEvent>,
    ) -> io::Result<Writer> {
        let mut writer = Writer {
            path,
            journal,
            file: None,
            fresh_bytes: 0,
            appended_bytes: 0,
            last_rewrite: Instant::now(),
            frame: Vec::new(),
            syncer: Syncer::start(health.clone(), events)?,
            health,
        };
        writer.rewrite();
        let unstored = writer.journal.matches().filter(|saved| saved.awaits_storage());
        writer.syncer.request(None, unstored.cloned().collect());
        Ok(writer)
    }

    pub(super) fn run(mut self, batches: Receiver<Batch>) {
        loop {
            // The sync of what was appended may yet fail, with no later batch to bring that to light.
            let is_settled = self.appended_bytes == 0 && !self.health.is_failing();
            match batches.recv_timeout(if is_settled { Duration::MAX } else { RETRY }) {
                Ok(batch) => self.write(batch),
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

    fn write(&mut self, mut batch: Batch) {
        let mut ended: Vec<SavedMatch> = Vec::new();
        if let Err(error) = self.journal.apply(&batch.records, |saved| ended.push(saved.clone())) {
            tracing::error!(%error, "a room wrote a bad record");
        }
        if let Some(mut file) = self.file.as_deref().filter(|_| !self.health.is_failing()) {
            self.appended_bytes += batch.records.len() as u64;
            // Nothing may follow a torn frame, so after a failure only a rewrite clears the fault.
            if let Err(error) = file.write_all(file::put_frame(&batch.records, &mut self.frame)) {
                self.health.note(Err(error));
            }
        }
        if let Some(shard) = batch.give_back {
            batch.records.clear();
            drop(shard.try_send(batch.records));
        }
        batch.then.into_iter().for_each(|then| then());
        let has_grown = self.appended_bytes > MIN_GROWTH_BYTES.max(3 * self.fresh_bytes);
        if (has_grown || self.health.is_failing()) && self.last_rewrite.elapsed() >= RETRY {
            self.rewrite();
        }
        self.syncer.request(self.file.clone(), ended);
    }

    fn rewrite(&mut self) {
        self.last_rewrite = Instant::now();
        let rewritten = file::rewrite(&self.path, &self.journal).and_then(|file| {
            (self.fresh_bytes, self.appended_bytes) = (file.metadata()?.len(), 0);
            self.file = Some(Arc::new(file));
            Ok(())
        });
        self.health.note(rewritten);
    }
}
