//! Taking the data folder, and opening the store.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::config::ServerConfig;
use super::error::ServeError;
use crate::private_file;
use crate::store::{INSTALLATION_FILE, MARKS_FOLDER, SQLITE_FILE, Store};

pub(super) const JOURNAL_FILE: &str = "journal";
pub(super) const LOCK_FILE: &str = "lock";
/// What shows that a server has run in a folder.
const TRACES: [&str; 6] =
    [INSTALLATION_FILE, MARKS_FOLDER, "replays", "viewers", "media", JOURNAL_FILE];

/// Room for the journal of some 2,000 matches of a minute.
const RESERVE_BYTES: usize = 8 << 20;

/// A file that keeps room on the disk, so that a server can save its journal as it stops.
pub(super) struct Reserve(PathBuf);

impl Reserve {
    /// Makes the file in `data`, unless it is there or the disk has no room for it.
    pub(super) fn keep(data: &Path) -> Reserve {
        let reserve = Reserve(data.join("reserve"));
        let is_kept = fs::metadata(&reserve.0).is_ok_and(|it| it.len() == RESERVE_BYTES as u64);
        if !is_kept && let Err(error) = reserve.fill() {
            tracing::warn!(%error, "no room could be kept for the journal");
            reserve.release();
        }
        reserve
    }

    /// Zeros would take no room on a disk that compresses.
    fn fill(&self) -> io::Result<()> {
        let mut file = private_file::options().truncate(true).open(&self.0)?;
        let mut noise = vec![0; 64 << 10];
        for _ in 0..RESERVE_BYTES / noise.len() {
            getrandom::fill(&mut noise).map_err(|error| io::Error::other(error.to_string()))?;
            file.write_all(&noise)?;
        }
        Ok(())
    }

    /// Gives the room back.
    pub(super) fn release(&self) {
        fs::remove_file(&self.0).ok();
    }
}

/// Keeps other servers out of a data folder, until it is dropped or the process ends.
pub(super) struct DataLock(File);

impl DataLock {
    /// Makes the folder `data` if need be, and locks it.
    pub(super) fn take(data: &Path) -> Result<DataLock, ServeError> {
        let unusable = |error: io::Error| ServeError::Data(data.into(), error.to_string());
        fs::create_dir_all(data).map_err(unusable)?;
        let path = data.join(LOCK_FILE);
        let file = File::options().append(true).create(true).open(path).map_err(unusable)?;
        match file.try_lock() {
            Ok(()) => Ok(DataLock(file)),
            Err(TryLockError::WouldBlock) => Err(ServeError::DataInUse(data.into())),
            Err(TryLockError::Error(error)) => Err(unusable(error)),
        }
    }
}

impl Drop for DataLock {
    /// Closing the file is not enough. A process that another thread is starting has a copy of it
    /// for a moment, and the lock lasts as long as any copy.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

/// Opens the database and the files that `config` names.
pub(super) async fn open_store(config: &ServerConfig) -> Result<Store, ServeError> {
    if config.database_url.is_none() {
        refuse_lost_database(&config.data)?;
    }
    let has_url = config.database_url.is_some() || config.storage_url.is_some();
    Store::open(&config.location()?).await.map_err(|error| match has_url {
        true => error.into(),
        false => ServeError::Data(config.data.clone(), error.to_string()),
    })
}

/// Makes `folder` if need be. It must be empty.
pub(super) fn create_empty_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if fs::read_dir(folder)?.next().is_some() {
        return Err(io::Error::new(io::ErrorKind::DirectoryNotEmpty, "it is not empty"));
    }
    Ok(())
}

/// A folder that has lost its database must not become a new installation.
fn refuse_lost_database(data: &Path) -> Result<(), ServeError> {
    let state = match fs::metadata(data.join(SQLITE_FILE)) {
        Ok(file) if file.len() > 0 => return Ok(()),
        Ok(_) => "empty",
        Err(_) => "missing",
    };
    let found: Vec<&str> = TRACES.into_iter().filter(|name| data.join(name).exists()).collect();
    if found.is_empty() {
        return Ok(());
    }
    let why = format!(
        "its {SQLITE_FILE} is {state}, but it has {}; restore a backup, give --database-url, or \
         start a new installation in an empty folder",
        found.join(", ")
    );
    Err(ServeError::Data(data.into(), why))
}

/// Makes a write past the process's file-size limit an error, as on a full disk, and not its end.
#[cfg(unix)]
pub(super) fn survive_file_size_limit() {
    use tokio::signal::unix::{SignalKind, signal};
    // The handler outlasts the stream.
    if let Err(error) = signal(SignalKind::from_raw(libc::SIGXFSZ)) {
        tracing::warn!(%error, "a file-size limit would stop the server");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_lock_frees_the_folder_though_a_starting_process_has_its_file() {
        let data = tempfile::tempdir().unwrap();
        let lock = DataLock::take(data.path()).unwrap();
        let _inherited = lock.0.try_clone().unwrap();
        assert!(matches!(DataLock::take(data.path()), Err(ServeError::DataInUse(_))));
        drop(lock);
        DataLock::take(data.path()).unwrap();
    }
}
