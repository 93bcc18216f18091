//! Copying an installation into a folder that a server can start on.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use super::database::Database;
use super::error::StoreError;
use super::files::Files;
use super::handle::{SECRET_FILE, Store};
use super::location::{Location, SQLITE_FILE};
use super::sqlite;
use super::storage::sync_folder;
use super::transfer::Transferred;
use crate::private_file;

/// Copies the SQLite database, the files that it names and the secret into the empty folder `out`.
/// A server may be using them meanwhile.
///
/// The database is read first, as a file is always stored before the row that names it. It gets its
/// name last, so that no server starts on a copy that was cut short.
pub(crate) async fn back_up(
    source: &Location,
    out: &Path,
    progress: &(dyn Fn(Transferred) + Sync),
) -> Result<Transferred, StoreError> {
    let draft = out.join(SQLITE_FILE).with_extension("new");
    let database = Database::Sqlite(sqlite::snapshot(&source.sqlite_path()?, &draft).await?);
    let mut snapshot = Store { database, files: Files::open(source)?, installation: String::new() };
    let unused = || StoreError::Unusable("no server has used the database".into());
    snapshot.installation = snapshot.setting("installation").await?.ok_or_else(unused)?;
    snapshot.check_files().await?;

    let copies = Files::in_folder(out)?;
    copies.mark(&snapshot.installation).await?;
    let mut done = Transferred::default();
    snapshot.copy_files(&copies, &mut done, progress).await?;
    snapshot.close().await;

    match fs::read(source.data.join(SECRET_FILE)) {
        // It has been deleted so that the next start makes another.
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        secret => private_file::write(&out.join(SECRET_FILE), &secret?)?,
    }
    File::options().write(true).open(&draft)?.sync_all()?;
    fs::rename(draft, out.join(SQLITE_FILE))?;
    sync_folder(out)?;
    Ok(done)
}
