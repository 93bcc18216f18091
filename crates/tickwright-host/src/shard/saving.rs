//! A shard's side of the journal. It only fills buffers and hands them over.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use tickwright_core::Game;
use tickwright_net::Room;

use super::Shard;
use crate::journal::{Batch, JournalLink};

/// The longest that a tick waits to be handed to the writer.
const SAVE_INTERVAL: Duration = Duration::from_millis(200);
/// Written buffers kept for reuse, so that saving does not allocate.
const SPARE_BUFFERS: usize = 2;

pub(super) struct Saving {
    link: JournalLink,
    batch: Batch,
    /// Whether the writer had no room for the batch. Rooms then keep their own progress, which
    /// takes less memory than records do.
    refused: bool,
    /// The two ends of the way by which the writer gives buffers back.
    spent: SyncSender<Vec<u8>>,
    spare: Receiver<Vec<u8>>,
    next_save: Duration,
}

impl Saving {
    pub(super) fn new(link: JournalLink) -> Saving {
        let (spent, spare) = mpsc::sync_channel(SPARE_BUFFERS);
        let batch = Batch::default();
        Saving { link, batch, refused: false, spent, spare, next_save: Duration::ZERO }
    }

    /// Runs `then` on the writer's thread, once the records written so far have reached the system.
    pub(super) fn after_write(&mut self, then: impl FnOnce() + Send + 'static) {
        self.batch.then.push(Box::new(then));
    }

    pub(super) fn is_backed_up(&self) -> bool {
        self.refused
    }

    /// When there will next be something to hand over, if there is anything.
    pub(super) fn deadline(&self) -> Option<Duration> {
        (!self.batch.records.is_empty()).then_some(self.next_save)
    }

    fn hand_over(&mut self) {
        self.batch.give_back = Some(self.spent.clone());
        let refused = self.link.offer(std::mem::take(&mut self.batch)).err();
        self.refused = refused.is_some();
        self.batch = refused.unwrap_or_else(|| Batch {
            records: self.spare.try_recv().unwrap_or_default(),
            ..Batch::default()
        });
    }
}

impl<G: Game> Shard<G> {
    /// Hands records over if it is time to, or if someone is waiting for them.
    pub(super) fn save(&mut self, now: Duration) {
        let saving = &mut self.saving;
        // In a game of few ticks a second, the next wake-up can be long past the deadline.
        let next_wake = self.phases.next().map_or(now, |(due, _)| due.max(now));
        let is_due = next_wake >= saving.next_save;
        if is_due {
            saving.next_save = now + SAVE_INTERVAL;
            if !saving.refused {
                self.rooms.for_each(Room::save);
            }
        }
        let batch = &mut saving.batch;
        let is_urgent =
            self.rooms.outbox.take_journal(&mut batch.records) || !batch.then.is_empty();
        if is_urgent || (is_due && !batch.records.is_empty()) {
            saving.hand_over();
        }
    }

    /// Hands over every tick that has run, waiting if need be. The shard must be giving up its rooms.
    pub(super) fn save_everything(&mut self) {
        self.rooms.for_each(Room::save);
        self.rooms.outbox.take_journal(&mut self.saving.batch.records);
        self.saving.link.send(std::mem::take(&mut self.saving.batch));
        self.saving.refused = false;
    }
}
