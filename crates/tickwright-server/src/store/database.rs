//! The database, which is SQLite or PostgreSQL.

use std::path::PathBuf;

#[cfg(feature = "postgres")]
use sqlx::PgPool;
use sqlx::SqlitePool;

use super::error::StoreError;
use super::location::Location;
#[cfg(feature = "postgres")]
use super::postgres;
use super::sqlite;

/// A pool of connections to an installation's database.
pub(super) enum Database {
    Sqlite(SqlitePool),
    #[cfg(feature = "postgres")]
    Postgres(PgPool),
}

impl Database {
    /// Connects, and makes the tables or brings them up to date.
    pub(super) async fn open(location: &Location) -> Result<Database, StoreError> {
        #[cfg(feature = "postgres")]
        if let Some(url) = location.postgres_url() {
            return postgres::open(url, location.ca_pem.as_deref()).await.map(Database::Postgres);
        }
        sqlite::open(&location.sqlite_path()?).await.map(Database::Sqlite)
    }

    /// The database's file, if it is SQLite.
    pub(super) fn file(&self) -> Option<PathBuf> {
        match self {
            Database::Sqlite(pool) => Some(pool.connect_options().get_filename().into()),
            #[cfg(feature = "postgres")]
            Database::Postgres(_) => None,
        }
    }

    pub(super) async fn close(&self) {
        match self {
            Database::Sqlite(pool) => pool.close().await,
            #[cfg(feature = "postgres")]
            Database::Postgres(pool) => pool.close().await,
        }
    }
}
