use std::fs::File;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tickwright_net::SavedMatch;
use tokio::sync::mpsc::UnboundedSender;

use super::Health;
use crate::HostEvent;

/// How long appended records may wait for a sync, unless a result is waiting behind them.
const SYNC_DELAY: Duration = Duration::from_millis(600);

/// Syncs the journal's file, and only then announces the matches that ended in it. So a result is
/// never stored that a power cut could take back from the journal.
pub(super) struct Syncer {
    shared: Arc<(Mutex<Work>, Condvar)>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
struct Work {
    file: Option<Arc<File>>,
    ended: Vec<SavedMatch>,
    stopping: bool,
}

impl Work {
    fn is_urgent(&self) -> bool {
        self.stopping || !self.ended.is_empty()
    }
}

impl Syncer {
    pub(super) fn start(
        health: Arc<Health>,
        events: UnboundedSender<HostEvent>,
    ) -> io::Result<Syncer> {
        let shared = Arc::<(Mutex<Work>, Condvar)>::default();
        let theirs = shared.clone();
        let thread = thread::Builder::new().name("journal-sync".into());
        Ok(Syncer { shared, thread: thread.spawn(move || run(&theirs, &health, &events))? })
    }

    pub(super) fn request(&self, file: Option<Arc<File>>, ended: Vec<SavedMatch>) {
        let mut work = lock(&self.shared.0);
        let was_idle = std::mem::replace(&mut work.file, file).is_none();
        work.ended.extend(ended);
        if was_idle || work.is_urgent() {
            self.shared.1.notify_one();
        }
    }

    /// Syncs what is left, and waits for that.
    pub(super) fn stop(self) {
        lock(&self.shared.0).stopping = true;
        self.shared.1.notify_one();
        if self.thread.join().is_err() {
            tracing::error!("the journal's sync thread had panicked");
        }
    }
}

fn run(
    (work, changed): &(Mutex<Work>, Condvar),
    health: &Health,
    events: &UnboundedSender<HostEvent>,
) {
    loop {
        let Work { file, ended, stopping } = {
            let waiting =
                changed.wait_while(lock(work), |work| work.file.is_none() && !work.is_urgent());
            let waiting = waiting.unwrap_or_else(PoisonError::into_inner);
            let due = changed.wait_timeout_while(waiting, SYNC_DELAY, |work| !work.is_urgent());
            std::mem::take(&mut *due.unwrap_or_else(PoisonError::into_inner).0)
        };
        if let Some(Err(error)) = file.map(|file| file.sync_data()) {
            health.note_failure(&error);
        }
        // With nobody listening they stay in the journal, for the next start.
        ended.into_iter().for_each(|saved| drop(events.send(HostEvent::Ended(Box::new(saved)))));
        if stopping {
            return;
        }
    }
}

fn lock(work: &Mutex<Work>) -> MutexGuard<'_, Work> {
    work.lock().unwrap_or_else(PoisonError::into_inner)
}
