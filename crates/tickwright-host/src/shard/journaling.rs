//! A shard's side of the journal. It only fills buffers and hands them over.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use tickwright_core::Game;
use tickwright_net::Room;

use super::Shard;
use crate::journal::{Batch, JournalSender};

/// The longest that a tick waits to be handed to the writer.
const SAVE_INTERVAL: Duration = Duration::from_millis(200);
/// Written buffers kept for reuse, so that saving does not allocate.
const SPARE_BUFFERS: usize = 2;

/// The records that a shard has not yet handed to the writer.
pub(super) struct JournalBuffer {
    sender: JournalSender,
    batch: Batch,
    /// Whether the writer had no room for the batch. Rooms then keep their own progress, which
    /// takes less memory than records do.
    refused: bool,
    /// Goes with each batch, for the writer to return the emptied buffer by.
    give_back: SyncSender<Vec<u8>>,
    /// The buffers that the writer has returned.
    spare: Receiver<Vec<u8>>,
    next_save: Duration,
}

impl JournalBuffer {
    pub(super) fn new(sender: JournalSender) -> JournalBuffer {
        let (give_back, spare) = mpsc::sync_channel(SPARE_BUFFERS);
        let batch = Batch::default();
        JournalBuffer { sender, batch, refused: false, give_back, spare, next_save: Duration::ZERO }
    }

    /// Runs `callback` on the writer's thread, once the records written so far have reached the
    /// system.
    pub(super) fn after_write(&mut self, callback: impl FnOnce() + Send + 'static) {
        self.batch.after_write.push(Box::new(callback));
    }

    pub(super) fn is_backed_up(&self) -> bool {
        self.refused
    }

    /// When there will next be something to hand over, if there is anything.
    pub(super) fn deadline(&self) -> Option<Duration> {
        (!self.batch.records.is_empty()).then_some(self.next_save)
    }

    fn hand_over(&mut self) {
        self.batch.give_back = Some(self.give_back.clone());
        match self.sender.offer(std::mem::take(&mut self.batch)) {
            Ok(()) => {
                self.refused = false;
                self.batch.records = self.spare.try_recv().unwrap_or_default();
            }
            Err(batch) => {
                self.refused = true;
                self.batch = batch;
            }
        }
    }
}

impl<G: Game> Shard<G> {
    /// Hands records over if it is time to, or if someone is waiting for them.
    pub(super) fn save(&mut self, now: Duration) {
        let journal = &mut self.journal;
        // In a game of few ticks a second, the next wake-up can be long past the deadline.
        let next_wake = self.phases.next().map_or(now, |(due, _)| due.max(now));
        let is_due = next_wake >= journal.next_save;
        if is_due {
            journal.next_save = now + SAVE_INTERVAL;
            if !journal.refused {
                self.rooms.for_each(Room::save);
            }
        }
        let batch = &mut journal.batch;
        batch.has_ticks = is_due || journal.refused;
        let has_urgent_records = self.rooms.outbox.take_journal(&mut batch.records);
        let is_urgent = has_urgent_records || !batch.after_write.is_empty();
        if is_urgent || (is_due && !batch.records.is_empty()) {
            journal.hand_over();
        }
    }

    /// Hands over every tick that has run, waiting if need be. The shard must be giving up its
    /// rooms.
    pub(super) fn save_everything(&mut self) {
        self.rooms.for_each(Room::save);
        self.rooms.outbox.take_journal(&mut self.journal.batch.records);
        self.journal.batch.has_ticks = true;
        self.journal.sender.send(std::mem::take(&mut self.journal.batch));
        self.journal.refused = false;
    }
}
