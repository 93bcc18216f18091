//! What outlives the process, besides the journal: a database, and files named by their hash.

mod files;
mod matches;
mod viewers;

use std::path::Path;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{SqlSafeStr, SqlitePool};

pub use matches::MatchPlayer;
pub(crate) use matches::{NewMatch, StoredMatch};

use files::Files;

const MIGRATIONS: &[(&str, &str)] = &[
    ("matches", include_str!("../../migrations/0001_matches.sql")),
    ("unheard matches", include_str!("../../migrations/0002_unheard_matches.sql")),
];

/// How long a request waits for the database before it is told that the store is away.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct Store {
    database: SqlitePool,
    files: Files,
}

/// Why the store could not do something. Trying again later may work.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("the database failed: {0}")]
    Database(#[from] sqlx::Error),
    #[error("the database is from a newer release: it has migration {0}")]
    NewerDatabase(i64),
    #[error("the database could not be brought up to date: {0}")]
    Migration(MigrateError),
    #[error("file storage failed: {0}")]
    Files(#[from] object_store::Error),
    #[error("the stored file {0} is damaged")]
    Damaged(String),
}

impl Store {
    /// Opens the store in the folder `data`, making or migrating it as needed.
    pub(crate) async fn open(data: &Path) -> Result<Store, StoreError> {
        let options = SqliteConnectOptions::new()
            .filename(data.join("tickwright.sqlite"))
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            // A result is called final once this commits, so a commit must survive a power cut.
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(PATIENCE);
        let pool = SqlitePoolOptions::new().max_connections(4).acquire_timeout(PATIENCE);
        let database = pool.test_before_acquire(false).connect_with(options).await?;
        let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, sql), version)| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        Migrator::with_migrations(migrations.collect()).run(&database).await.map_err(|error| {
            match error {
                MigrateError::VersionMissing(version) => StoreError::NewerDatabase(version),
                other => StoreError::Migration(other),
            }
        })?;
        Ok(Store { database, files: Files::in_folder(data)? })
    }

    pub(crate) async fn close(&self) {
        self.database.close().await;
    }
}
