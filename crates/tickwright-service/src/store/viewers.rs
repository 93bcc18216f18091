use axum::body::Bytes;
use tickwright_core::RulesId;

use super::files::Shelf;
use super::{Store, StoreError};
use crate::Assets;

impl Store {
    /// Keeps `assets` as the viewer of `rules`, unless those rules have one already.
    pub(crate) async fn archive_viewer(
        &self,
        rules: &RulesId,
        assets: Assets,
    ) -> Result<(), StoreError> {
        let known =
            sqlx::query("SELECT 1 FROM viewer_files WHERE rules = $1 LIMIT 1").bind(rules.as_str());
        if known.fetch_optional(&self.database).await?.is_some() {
            return Ok(());
        }
        let mut stored = Vec::new();
        for (path, bytes) in assets.files() {
            stored.push((path, self.files.put(Shelf::Viewers, Bytes::from_static(bytes)).await?));
        }
        // All of a viewer's files are listed, or none.
        let mut transaction = self.database.begin().await?;
        for (path, hash) in stored {
            let insert = sqlx::query("INSERT INTO viewer_files VALUES ($1, $2, $3)");
            insert.bind(rules.as_str()).bind(path).bind(hash).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The file at `path` in the viewer of `rules`, or without them in any viewer, and its hash.
    pub(crate) async fn viewer_file(
        &self,
        rules: Option<&str>,
        path: &str,
    ) -> Result<Option<(String, Bytes)>, StoreError> {
        let select =
            "SELECT hash FROM viewer_files WHERE path = $1 AND ($2 IS NULL OR rules = $2) LIMIT 1";
        let found = sqlx::query_scalar::<_, String>(select).bind(path).bind(rules);
        let Some(hash) = found.fetch_optional(&self.database).await? else { return Ok(None) };
        let bytes = self.files.get(Shelf::Viewers, &hash).await?;
        Ok(Some((hash, bytes)))
    }
}
