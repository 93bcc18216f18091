//! Opening the store, and the settings that tie its parts to one installation.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use sqlx::AnyPool;

use super::database;
use super::error::StoreError;
use super::files::Files;
use super::sql::{Target, Transaction, sql};
use crate::model::{Secret, new_id};
use crate::private_file;

/// An installation's database and files.
pub(crate) struct Store {
    database: AnyPool,
    is_postgres: bool,
    pub(super) files: Files,
    /// Tells this installation from any other that shares a service with it.
    pub(crate) installation: String,
}

impl Store {
    /// Opens the database and the files, making or migrating them as needed. Without its URL, each
    /// is in the folder `data`.
    pub(crate) async fn open(
        data: &Path,
        database_url: Option<&str>,
        storage_url: Option<&str>,
    ) -> Result<Store, StoreError> {
        let files = match storage_url {
            Some(url) => Files::at(url)?,
            None => Files::in_folder(data)?,
        };
        let url = database::resolve_url(data, database_url)?;
        let mut store = Store {
            database: database::connect(&url).await?,
            is_postgres: database::is_postgres(&url),
            files,
            installation: String::new(),
        };
        store.installation = store.setting_or_insert("installation", &new_id()).await?;
        store.check_files_belong().await?;
        Ok(store)
    }

    /// Gives the secret in the folder `data`, unless a cluster has put one in the database for all.
    /// With `share`, that is done now if it has not been.
    pub(crate) async fn secret(&self, data: &Path, share: bool) -> Result<Secret, StoreError> {
        let shared = match self.setting("secret").await? {
            Some(shared) => shared,
            None if share => self.setting_or_insert("secret", secret_in(data)?.reveal()).await?,
            None => return secret_in(data),
        };
        Secret::parse(&shared).ok_or_else(|| StoreError::Damaged("secret".into()))
    }

    /// How many results are worth storing at once. SQLite has one writer.
    pub(crate) fn concurrent_writes(&self) -> usize {
        if self.is_postgres { 6 } else { 1 }
    }

    pub(crate) async fn close(&self) {
        self.database.close().await;
    }

    pub(super) async fn begin(&self) -> Result<Transaction, StoreError> {
        // SQLite does not wait for the write lock in a transaction that has already read.
        let begin = if self.is_postgres { "BEGIN" } else { "BEGIN IMMEDIATE" };
        Transaction::begin(&self.database, begin).await
    }

    /// A database with somebody else's files, or none, would list replays that cannot be fetched.
    async fn check_files_belong(&self) -> Result<(), StoreError> {
        let is_first_use = self.setting("files").await?.is_none();
        if is_first_use {
            self.files.mark(&self.installation).await?;
            self.setting_or_insert("files", "marked").await?;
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
    let path = data.join("secret");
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
