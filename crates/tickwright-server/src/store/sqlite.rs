//! Opening and copying a SQLite file.

use std::path::Path;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqlitePool};

use super::error::StoreError;
use super::migrations::migrator;
use super::time_limit::{TIME_LIMIT, within_time_limit};
use crate::private_file;

/// Opens the file at `path`, which is made private if it is new, and brings it up to date.
pub(super) async fn open(path: &Path) -> Result<SqlitePool, StoreError> {
    create_if_missing(path)?;
    // A result is called final once it commits, so a commit must survive a power cut.
    let options =
        at(path).journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
    // A pool would try again until its time ran out, and then say only that.
    within_time_limit(options.connect()).await?.close().await?;
    let pool = pool(options);
    migrator(str::to_owned).run(&pool).await?;
    Ok(pool)
}

/// Copies the database at `from`, as it is at one moment, to the new file `to`. It checks the copy,
/// and opens it for reading. Writers go on meanwhile, and neither file is migrated.
pub(super) async fn snapshot(from: &Path, to: &Path) -> Result<SqlitePool, StoreError> {
    let not_text = || StoreError::Unusable(format!("{} is not UTF-8", to.display()));
    create_if_missing(to)?;
    let mut source = at(from).connect().await?;
    let vacuum = sqlx::query("VACUUM INTO $1").bind(to.to_str().ok_or_else(not_text)?);
    vacuum.execute(&mut source).await?;
    source.close().await?;

    let copy = pool(at(to).read_only(true));
    let verdict: String = sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&copy).await?;
    if verdict != "ok" {
        return Err(StoreError::Unusable(format!("the database is damaged: {verdict}")));
    }
    Ok(copy)
}

fn at(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new().filename(path)
}

fn pool(options: SqliteConnectOptions) -> SqlitePool {
    SqlitePoolOptions::new()
        .max_connections(4)
        .acquire_timeout(TIME_LIMIT)
        .test_before_acquire(false)
        .connect_lazy_with(options)
}

fn create_if_missing(path: &Path) -> Result<(), StoreError> {
    // Closing a file drops every lock that this process has on it, so one in use is not opened.
    if !path.exists() {
        let unusable = |error| StoreError::Unusable(format!("{}: {error}", path.display()));
        private_file::options().open(path).map_err(unusable)?;
    }
    Ok(())
}
