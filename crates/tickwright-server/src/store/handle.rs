//! Opening the store, and the settings that tie its parts to one installation.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use bytes::Bytes;

use super::database::Database;
use super::error::StoreError;
use super::files::{Files, MARKS_FOLDER, Prefix};
use super::location::Location;
use super::sql::{Target, Transaction, sql};
use crate::clock::now_ms;
use crate::model::{Secret, new_id};
use crate::private_file;

pub(super) const SECRET_FILE: &str = "secret";
pub(crate) const INSTALLATION_FILE: &str = "installation";

/// An installation's database and files.
pub(crate) struct Store {
    pub(super) database: Database,
    pub(super) files: Files,
    /// Tells this installation from any other that shares a service with it.
    pub(crate) installation: String,
}

impl Store {
    /// Opens the database and the files, making or migrating them as needed.
    pub(crate) async fn open(location: &Location) -> Result<Store, StoreError> {
        let store = Store::open_unchecked(location).await?;
        if store.setting("files").await?.is_some() {
            store.check_files().await?;
            return Ok(store);
        }
        if store.has_served_another(location) {
            return Err(StoreError::Unusable(format!(
                "the database is empty, but {} has served another; restore that database or correct \
                 --database-url, or start a new installation in an empty folder",
                location.data.display()
            )));
        }
        tracing::info!(id = store.installation, "this is a new installation");
        store.mark_files().await?;
        Ok(store)
    }

    /// Opens the database and the files, without asking whether they belong together.
    pub(crate) async fn open_unchecked(location: &Location) -> Result<Store, StoreError> {
        let files = Files::open(location)?;
        let database = Database::open(location).await?;
        let mut store = Store { database, files, installation: String::new() };
        store.installation = store.setting_or_insert("installation", &new_id()).await?;
        Ok(store)
    }

    /// Leaves this installation's id in the folder `data`, by which an empty database is later noticed.
    pub(crate) fn note_in(&self, data: &Path) -> std::io::Result<()> {
        let path = data.join(INSTALLATION_FILE);
        if fs::read_to_string(&path).is_ok_and(|id| id == self.installation) {
            return Ok(());
        }
        private_file::write(&path, self.installation.as_bytes())
    }

    /// Fails unless the database takes a write.
    pub(crate) async fn check_database(&self) -> Result<(), StoreError> {
        // SQLite goes on writing to a file that has been deleted.
        if let Some(file) = self.database.file().filter(|file| !file.exists()) {
            return Err(StoreError::Unusable(format!("{} is gone", file.display())));
        }
        let write = "INSERT INTO settings VALUES ('checked_at', $1)
            ON CONFLICT (name) DO UPDATE SET value = $1";
        sql!(write, now_ms().to_string()).run(self).await?;
        Ok(())
    }

    /// Fails unless the files can be read and are this database's. With somebody else's, or none, it
    /// would list replays that cannot be fetched.
    pub(crate) async fn check_files(&self) -> Result<(), StoreError> {
        if !self.files.is_marked(&self.installation).await? {
            return Err(StoreError::Unusable(format!(
                "the stored files are not this database's: {MARKS_FOLDER}/{} is not among them, or \
                 may not be read; check --storage-url and its credentials",
                self.installation
            )));
        }
        Ok(())
    }

    /// Gives the secret in the folder `data`, unless a cluster has put one in the database for all.
    /// With `share`, that is done now if it has not been.
    pub(crate) async fn secret(&self, data: &Path, share: bool) -> Result<Secret, StoreError> {
        let shared = match self.setting("secret").await? {
            Some(shared) => shared,
            None if share => self.setting_or_insert("secret", secret_in(data)?.reveal()).await?,
            None => return secret_in(data),
        };
        let damaged = || StoreError::Unusable("the secret in the database is damaged".into());
        Secret::parse(&shared).ok_or_else(damaged)
    }

    /// How many results are worth storing at once. SQLite has one writer.
    pub(crate) fn concurrent_writes(&self) -> usize {
        if self.database.file().is_some() { 1 } else { 6 }
    }

    pub(crate) async fn close(&self) {
        self.database.close().await;
    }

    pub(super) async fn begin(&self) -> Result<Transaction, StoreError> {
        Transaction::begin(&self.database).await
    }

    /// Gives a stored file. It is called missing only if the storage itself is there.
    pub(super) async fn file(&self, prefix: Prefix, hash: &str) -> Result<Bytes, StoreError> {
        let read = self.files.get(prefix, hash).await;
        if let Err(StoreError::Missing(_)) = read {
            self.check_files().await?;
        }
        read
    }

    /// Makes the storage this database's.
    pub(super) async fn mark_files(&self) -> Result<(), StoreError> {
        self.files.mark(&self.installation).await?;
        self.setting_or_insert("files", "marked").await?;
        Ok(())
    }

    pub(super) async fn setting(&self, name: &str) -> Result<Option<String>, StoreError> {
        sql!("SELECT value FROM settings WHERE name = $1", name).value(self).await
    }

    /// Whether the data folder has the id or the files of some other installation.
    fn has_served_another(&self, location: &Location) -> bool {
        let noted = fs::read_to_string(location.data.join(INSTALLATION_FILE));
        let marks = location.data.join(MARKS_FOLDER);
        let has_marks = fs::read_dir(&marks).is_ok_and(|mut marks| marks.next().is_some());
        noted.is_ok_and(|id| id != self.installation)
            || (has_marks && !marks.join(&self.installation).exists())
    }

    /// Gives the setting's value, which is `proposed` only for the first node to ask.
    async fn setting_or_insert(&self, name: &str, proposed: &str) -> Result<String, StoreError> {
        if let Some(value) = self.setting(name).await? {
            return Ok(value);
        }
        let insert = "INSERT INTO settings VALUES ($1, $2) ON CONFLICT DO NOTHING";
        sql!(insert, name, proposed).run(self).await?;
        Ok(self.setting(name).await?.ok_or(sqlx::Error::RowNotFound)?)
    }
}

impl<'a> From<&'a Store> for Target<'a> {
    fn from(store: &'a Store) -> Target<'a> {
        Target::Pool(&store.database)
    }
}

/// Reads the file `secret` in `data`, making it first if there is none.
fn secret_in(data: &Path) -> Result<Secret, StoreError> {
    const DAMAGED: &str = "the file `secret` is damaged or newer; restore it, or delete it";
    let unusable = |error: std::io::Error| StoreError::Unusable(error.to_string());
    let path = data.join(SECRET_FILE);
    match fs::read_to_string(&path) {
        Ok(text) => Secret::parse(&text).ok_or_else(|| StoreError::Unusable(DAMAGED.into())),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let secret = Secret::random();
            let line = format!("{}\n", secret.reveal());
            private_file::write(&path, line.as_bytes()).map_err(unusable)?;
            Ok(secret)
        }
        Err(error) => Err(unusable(error)),
    }
}
