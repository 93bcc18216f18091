use sqlx::migrate::MigrateError;

use crate::model::Error;

/// Why the store could not do something. Trying again later may work.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("the database failed: {0}")]
    Database(#[from] sqlx::Error),
    #[error("the database did not answer in time")]
    TimedOut,
    #[error("the database is from a newer release: it has migration {0}")]
    NewerDatabase(i64),
    #[error("the database could not be brought up to date: {0}")]
    Migration(MigrateError),
    #[error("file storage failed: {0}")]
    Files(#[from] std::io::Error),
    #[error("the stored file {0} is missing, or may not be read")]
    Missing(String),
    #[error("the stored file {0} is damaged")]
    Damaged(String),
    #[error("{0}")]
    Unusable(String),
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> StoreError {
        match error {
            MigrateError::VersionMissing(version) => StoreError::NewerDatabase(version),
            other => StoreError::Migration(other),
        }
    }
}

impl StoreError {
    /// Whether one file is lost, though the storage works.
    pub(crate) fn is_lost_file(&self) -> bool {
        matches!(self, StoreError::Missing(_) | StoreError::Damaged(_))
    }
}

/// The cause can name paths and hosts, so it goes to the log alone.
impl From<StoreError> for Error {
    fn from(error: StoreError) -> Error {
        tracing::error!(%error, "a request failed");
        if error.is_lost_file() {
            return Error::not_found("this file is missing from the server's storage, or damaged");
        }
        Error::unavailable("the server's storage is not working")
    }
}
