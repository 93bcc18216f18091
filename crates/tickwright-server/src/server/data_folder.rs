//! Taking the data folder, and opening the store.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use super::config::ServerConfig;
use super::error::ServeError;
use crate::store::Store;

/// Makes the folder if need be, and locks it until the file returned is dropped or the process ends.
pub(super) fn lock_data(data: &Path) -> Result<File, ServeError> {
    let unusable = |error: io::Error| ServeError::Data(data.into(), error.to_string());
    fs::create_dir_all(data).map_err(unusable)?;
    let lock =
        File::options().append(true).create(true).open(data.join("lock")).map_err(unusable)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(ServeError::DataInUse(data.into())),
        Err(TryLockError::Error(error)) => Err(unusable(error)),
    }
}

/// Opens the database and the files that `config` names.
pub(super) async fn open_store(config: &ServerConfig) -> Result<Store, ServeError> {
    let database = config.database_url.as_deref();
    let storage = config.storage_url.as_deref();
    Store::open(&config.data, database, storage).await.map_err(|error| match database.or(storage) {
        Some(_) => error.into(),
        None => ServeError::Data(config.data.clone(), error.to_string()),
    })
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
