//! What outlives the process, besides the journal: a database, and files named by their hash.

mod database;
mod epochs;
mod files;
mod links;
mod matches;
mod media;
mod outbox;
mod players;
mod records;
mod results;
mod sign_ins;
mod sql;
mod standings;
mod transfer;
mod unheard;
mod upkeep;
mod viewers;

use std::path::Path;

use sqlx::AnyPool;
use sqlx::migrate::MigrateError;

pub(crate) use database::is_postgres;
pub(crate) use links::{Link, Purpose};
pub(crate) use matches::{Listed, StoredMatch, StoredSeat};
pub(crate) use media::Medium;
pub(crate) use outbox::{Delivery, Letter, Mail};
pub(crate) use players::{Account, Kind};
pub(crate) use records::{Deed, Desync, LogEntry};
pub(crate) use results::{NewMatch, Seated};
pub(crate) use sign_ins::{Presented, SignIn};
pub(crate) use standings::{Rated, RatingPoint};
pub use transfer::Transferred;
pub(crate) use unheard::Unheard;

use crate::secret::{Secret, new_id};
use files::Files;
use sql::sql;

pub(crate) const SQLITE_FILE: &str = "tickwright.sqlite";

pub(crate) struct Store {
    database: AnyPool,
    is_postgres: bool,
    files: Files,
    /// Tells this installation from any other that shares a service with it.
    pub(crate) installation: String,
}

/// Why the store could not do something. Trying again later may work.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("the database failed: {0}")]
    Database(#[from] sqlx::Error),
    #[error("the database did not answer in time")]
    Silent,
    #[error("the database is from a newer release: it has migration {0}")]
    NewerDatabase(i64),
    #[error("the database could not be brought up to date: {0}")]
    Migration(MigrateError),
    #[error("file storage failed: {0}")]
    Files(#[from] object_store::Error),
    #[error("the stored file {0} is damaged")]
    Damaged(String),
    #[error("{0}")]
    Unusable(String),
}

impl Store {
    /// Opens the database and the files, making or migrating them as needed. Without its URL, each
    /// is in the folder `data`.
    pub(crate) async fn open(
        data: &Path,
        database_url: Option<&str>,
        storage_url: Option<&str>,
    ) -> Result<Store, StoreError> {
        let files = storage_url.map_or_else(|| Files::in_folder(data), Files::at)?;
        let url = match database_url {
            None => database::sqlite_url(&data.join(SQLITE_FILE))?,
            Some(url) if is_postgres(url) => url.into(),
            Some(url) => {
                let expected = "--database-url must start with postgres:// or sqlite:";
                let path = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:"));
                database::sqlite_url(Path::new(path.ok_or(StoreError::Unusable(expected.into()))?))?
            }
        };
        let (database, is_postgres) = (database::connect(&url).await?, is_postgres(&url));
        let mut store = Store { database, is_postgres, files, installation: String::new() };
        store.installation = store.settle("installation", &new_id()).await?;
        store.check_files_belong().await?;
        Ok(store)
    }

    /// The secret in the folder `data`, unless a cluster has put one in the database for all.
    pub(crate) async fn secret(&self, data: &Path, to_share: bool) -> Result<Secret, StoreError> {
        let own = || Secret::in_folder(data).map_err(|it| StoreError::Unusable(it.to_string()));
        let shared = match self.setting("secret").await? {
            Some(shared) => shared,
            None if to_share => self.settle("secret", own()?.reveal()).await?,
            None => return own(),
        };
        Secret::parse(&shared).ok_or_else(|| StoreError::Damaged("secret".into()))
    }

    /// How many results are worth storing at once. SQLite has one writer.
    pub(crate) fn lanes(&self) -> usize {
        if self.is_postgres { 6 } else { 1 }
    }

    pub(crate) async fn close(&self) {
        self.database.close().await;
    }

    /// A database with somebody else's files, or none, would list replays that cannot be fetched.
    async fn check_files_belong(&self) -> Result<(), StoreError> {
        let is_first_use = self.setting("files").await?.is_none();
        if is_first_use {
            self.files.mark(&self.installation).await?;
            self.settle("files", "marked").await?;
        } else if !self.files.is_marked(&self.installation).await? {
            return Err(StoreError::Unusable(format!(
                "the stored files are not this database's: installations/{} is not among them; \
                 check --storage-url",
                self.installation
            )));
        }
        Ok(())
    }

    async fn setting(&self, name: &str) -> Result<Option<String>, StoreError> {
        sql!("SELECT value FROM settings WHERE name = $1", name).value(self).await
    }

    /// The setting's value, which is `proposed` only for the first to ask.
    async fn settle(&self, name: &str, proposed: &str) -> Result<String, StoreError> {
        if let Some(value) = self.setting(name).await? {
            return Ok(value);
        }
        let insert = "INSERT INTO settings VALUES ($1, $2) ON CONFLICT DO NOTHING";
        sql!(insert, name, proposed).run(self).await?;
        Ok(self.setting(name).await?.ok_or(sqlx::Error::RowNotFound)?)
    }
}
