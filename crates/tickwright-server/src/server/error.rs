use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use crate::store::StoreError;

/// Why a server could not start, or a command could not use its data.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The settings do not make sense, for this reason.
    #[error("{0}")]
    Config(String),
    /// This address could not be listened on.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// Another server has this data folder.
    #[error("another server is using the data folder {}", .0.display())]
    DataInUse(PathBuf),
    /// This data folder cannot be used, for this reason.
    #[error("cannot use the data folder {}: {}", .0.display(), .1)]
    Data(PathBuf, String),
    /// The database, the stored files or Redis cannot be used, for this reason.
    #[error("{0}")]
    Store(String),
    /// The journal cannot be read, for this reason.
    #[error("{0}")]
    Journal(String),
    /// The shards could not be started.
    #[error("cannot start the shards: {0}")]
    Shards(io::Error),
    /// The server stopped with this many results and open rooms, and could write them nowhere.
    #[error(
        "the journal could not be written: up to {results} results are lost, and the latest play in \
         {rooms} open rooms"
    )]
    #[non_exhaustive]
    Unsaved {
        /// The matches that had ended and were not yet stored.
        results: usize,
        /// The rooms that were open.
        rooms: usize,
    },
}

#[doc(hidden)]
impl From<StoreError> for ServeError {
    fn from(error: StoreError) -> ServeError {
        ServeError::Store(error.to_string())
    }
}
