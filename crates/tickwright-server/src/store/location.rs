//! Where a store's database and files are.

use std::path::{Path, PathBuf};

use super::error::StoreError;

pub(crate) const SQLITE_FILE: &str = "tickwright.sqlite";

/// The place of an installation's database and files. Without its URL, each is in the data folder.
pub(crate) struct Location {
    pub(crate) data: PathBuf,
    pub(crate) database_url: Option<String>,
    pub(crate) storage_url: Option<String>,
    /// Certificates to trust besides the system's.
    #[cfg_attr(not(any(feature = "postgres", feature = "s3")), allow(dead_code))]
    pub(crate) ca_pem: Option<Vec<u8>>,
}

impl Location {
    /// An installation that is all in the folder `data`.
    pub(crate) fn in_folder(data: &Path) -> Location {
        Location { data: data.into(), database_url: None, storage_url: None, ca_pem: None }
    }

    pub(crate) fn postgres_url(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| is_postgres(url))
    }

    /// The database's file. It is an error if the URL names another kind of database.
    pub(crate) fn sqlite_path(&self) -> Result<PathBuf, StoreError> {
        let Some(url) = &self.database_url else { return Ok(self.data.join(SQLITE_FILE)) };
        let path = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:"));
        let expected = "--database-url must start with postgres:// or sqlite:";
        path.map(PathBuf::from).ok_or_else(|| StoreError::Unusable(expected.into()))
    }
}

pub(crate) fn is_postgres(url: &str) -> bool {
    url.starts_with("postgres://") || url.starts_with("postgresql://")
}
