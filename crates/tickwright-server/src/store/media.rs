use bytes::Bytes;
use serde::Deserialize;

use super::error::StoreError;
use super::files::Prefix;
use super::handle::Store;
use super::records::AuditEntry;
use super::sql::sql;

/// An uploaded image or sound.
#[derive(Deserialize)]
pub(crate) struct MediaFile {
    pub(crate) name: String,
    pub(crate) hash: String,
    pub(crate) extension: String,
    pub(crate) bytes: u32,
    pub(crate) width: Option<u32>,
    pub(crate) height: Option<u32>,
}

impl Store {
    /// Every upload, in order of name.
    pub(crate) async fn media(&self) -> Result<Vec<MediaFile>, StoreError> {
        sql!("SELECT * FROM media ORDER BY name").rows(self).await
    }

    /// The bytes of a file that some name stands for now.
    pub(crate) async fn media_bytes(
        &self,
        hash: &str,
        extension: &str,
    ) -> Result<Option<Bytes>, StoreError> {
        let select = "SELECT name FROM media WHERE hash = $1 AND extension = $2 LIMIT 1";
        match sql!(select, hash, extension).value::<String>(self).await? {
            Some(_) => self.file(Prefix::Media, hash).await.map(Some),
            None => Ok(None),
        }
    }

    pub(crate) async fn put_media(
        &self,
        media: &MediaFile,
        file: Bytes,
        audit: AuditEntry<'_>,
    ) -> Result<(), StoreError> {
        self.files.put(Prefix::Media, file).await?;
        let MediaFile { name, hash, extension, bytes, width, height } = media;
        let upsert = "INSERT INTO media VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (name)
            DO UPDATE SET hash = $2, extension = $3, bytes = $4, width = $5, height = $6";
        let mut transaction = self.begin().await?;
        sql!(upsert, name, hash, extension, *bytes, *width, *height).run(&mut transaction).await?;
        audit.insert().run(&mut transaction).await?;
        transaction.commit().await
    }

    /// Removes an upload, and says whether there was one. Its file stays, unserved, as another upload
    /// may be about to name it.
    pub(crate) async fn remove_media(
        &self,
        name: &str,
        audit: AuditEntry<'_>,
    ) -> Result<bool, StoreError> {
        let mut transaction = self.begin().await?;
        if sql!("DELETE FROM media WHERE name = $1", name).run(&mut transaction).await? == 0 {
            return Ok(false);
        }
        audit.insert().run(&mut transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
