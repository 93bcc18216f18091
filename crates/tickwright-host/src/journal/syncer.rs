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
    shared: Arc<Shared>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
struct Shared {
    work: Mutex<Work>,
    changed: Condvar,
}

/// What the sync thread has still to do.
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
        let shared = Arc::<Shared>::default();
        let for_thread = shared.clone();
        let builder = thread::Builder::new().name("journal-sync".into());
        let thread = builder.spawn(move || run(&for_thread, &health, &events))?;
        Ok(Syncer { shared, thread })
    }

    /// Has `file` synced soon, and the `ended` matches announced after that.
    pub(super) fn request(&self, file: Option<Arc<File>>, ended: Vec<SavedMatch>) {
        let mut work = self.shared.lock();
        let was_idle = std::mem::replace(&mut work.file, file).is_none();
        work.ended.extend(ended);
        if was_idle || work.is_urgent() {
            self.shared.changed.notify_one();
        }
    }

    /// Syncs what is left, and waits for that.
    pub(super) fn stop(self) {
        self.shared.lock().stopping = true;
        self.shared.changed.notify_one();
        if self.thread.join().is_err() {
            tracing::error!("the journal's sync thread had panicked");
        }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until there is work and it is due, and takes it.
    fn take_due_work(&self) -> Work {
        let is_idle = |work: &mut Work| work.file.is_none() && !work.is_urgent();
        let work = self.changed.wait_while(self.lock(), is_idle);
        let work = work.unwrap_or_else(PoisonError::into_inner);
        let due = self.changed.wait_timeout_while(work, SYNC_DELAY, |work| !work.is_urgent());
        let (mut work, _) = due.unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut *work)
    }
}

fn run(shared: &Shared, health: &Health, events: &UnboundedSender<HostEvent>) {
    loop {
        let Work { file, ended, stopping } = shared.take_due_work();
        if let Some(file) = file
            && let Err(error) = file.sync_data()
        {
            health.note_failure(&error);
        }
        for saved in ended {
            // With nobody listening the match stays in the journal, for the next start.
            drop(events.send(HostEvent::Ended(Box::new(saved))));
        }
        if stopping {
            return;
        }
    }
}
