use axum::body::Bytes;
use serde::Deserialize;

use super::files::Shelf;
use super::sql::sql;
use super::{Deed, Store, StoreError};

/// An uploaded image or sound.
#[derive(Deserialize)]
pub(crate) struct Medium {
    pub(crate) name: String,
    pub(crate) hash: String,
    pub(crate) extension: String,
    pub(crate) bytes: u32,
    pub(crate) width: Option<u32>,
    pub(crate) height: Option<u32>,
}

impl Store {
    /// All of them, by name.
    pub(crate) async fn media(&self) -> Result<Vec<Medium>, StoreError> {
        sql!("SELECT * FROM media ORDER BY name").rows(self).await
    }

    /// The bytes of a file that some name stands for now.
    pub(crate) async fn medium(
        &self,
        hash: &str,
        extension: &str,
    ) -> Result<Option<Bytes>, StoreError> {
        let select = "SELECT name FROM media WHERE hash = $1 AND extension = $2 LIMIT 1";
        match sql!(select, hash, extension).value::<String>(self).await? {
            Some(_) => self.files.get(Shelf::Media, hash).await.map(Some),
            None => Ok(None),
        }
    }

    pub(crate) async fn put_medium(
        &self,
        medium: &Medium,
        file: Bytes,
        deed: Deed<'_>,
    ) -> Result<(), StoreError> {
        self.files.put(Shelf::Media, file).await?;
        let Medium { name, hash, extension, bytes, width, height } = medium;
        let upsert = "INSERT INTO media VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (name)
            DO UPDATE SET hash = $2, extension = $3, bytes = $4, width = $5, height = $6";
        let mut transaction = self.begin().await?;
        sql!(upsert, name, hash, extension, *bytes, *width, *height).run(&mut transaction).await?;
        deed.insert().run(&mut transaction).await?;
        transaction.commit().await
    }

    /// Whether there was one. Its file stays, unserved, as another upload may be about to name it.
    pub(crate) async fn remove_medium(
        &self,
        name: &str,
        deed: Deed<'_>,
    ) -> Result<bool, StoreError> {
        let mut transaction = self.begin().await?;
        if sql!("DELETE FROM media WHERE name = $1", name).run(&mut transaction).await? == 0 {
            return Ok(false);
        }
        deed.insert().run(&mut transaction).await?;
        transaction.commit().await.map(|()| true)
    }
}
