//! Trying the database, the files and the data folder, so that a failure shows before a player
//! meets it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tickwright_host::Outage;
use tokio::time::{sleep, timeout};

use crate::store::{Store, StoreError};

/// With [`TIME_LIMIT`], this is how long a failure can go unnoticed.
const INTERVAL: Duration = Duration::from_millis(1500);
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// The checks of all that a node stores things in.
pub(crate) struct Probes {
    store: Arc<Store>,
    /// The file by which this node holds its data folder.
    lock_file: PathBuf,
    database: Probe,
    files: Probe,
    folder: Probe,
}

struct Probe {
    /// What it means when this probe fails, in words that anyone may see.
    failure: &'static str,
    outage: Outage,
}

impl Probes {
    pub(crate) fn new(store: Arc<Store>, lock_file: PathBuf) -> Probes {
        let probe = |failure| Probe { failure, outage: Outage::default() };
        Probes {
            store,
            lock_file,
            database: probe("the database cannot be written"),
            files: probe("the stored files cannot be read"),
            folder: probe("the data folder is gone"),
        }
    }

    /// Probes until this future is dropped.
    pub(crate) async fn run(&self) {
        let check_folder = || async {
            tokio::fs::metadata(&self.lock_file).await?;
            Ok(())
        };
        tokio::join!(
            self.database.run(|| self.store.check_database()),
            self.files.run(|| self.store.check_files()),
            self.folder.run(check_folder),
        );
    }

    pub(super) fn has_database(&self) -> bool {
        self.database.outage.cause().is_none()
    }

    /// What failed when it was last tried.
    pub(super) fn failures(&self) -> impl Iterator<Item = &'static str> {
        let probes = [&self.database, &self.files, &self.folder].into_iter();
        probes.filter(|probe| probe.outage.cause().is_some()).map(|probe| probe.failure)
    }
}

impl Probe {
    async fn run<F: Future<Output = Result<(), StoreError>>>(&self, check: impl Fn() -> F) {
        loop {
            sleep(INTERVAL).await;
            let error = match timeout(TIME_LIMIT, check()).await {
                Ok(checked) => checked.err().map(|error| error.to_string()),
                Err(_) => Some("there was no answer in time".into()),
            };
            match error {
                Some(error) if self.outage.begin(&error) => {
                    tracing::error!(error, "{}", self.failure);
                }
                None if self.outage.end() => {
                    tracing::info!(outage = self.failure, "an outage has ended");
                }
                _ => {}
            }
        }
    }
}
