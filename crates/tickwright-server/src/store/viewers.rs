//! The page and module of each rules id, kept so that its replays can always be shown.

use bytes::Bytes;
use tickwright_core::RulesId;

use super::error::StoreError;
use super::files::Prefix;
use super::handle::Store;
use super::sql::sql;

impl Store {
    pub(crate) async fn has_viewer(&self, rules: &RulesId) -> Result<bool, StoreError> {
        let select = sql!("SELECT path FROM viewer_files WHERE rules = $1 LIMIT 1", rules.as_str());
        Ok(select.value::<String>(self).await?.is_some())
    }

    /// Makes `files`, each with its path, the viewer of `rules`.
    pub(crate) async fn put_viewer(
        &self,
        rules: &RulesId,
        files: Vec<(String, Bytes)>,
    ) -> Result<(), StoreError> {
        let mut stored = Vec::new();
        for (path, bytes) in files {
            stored.push((path, self.files.put(Prefix::Viewers, bytes).await?));
        }
        // All of a viewer's files are listed, or none. Another node may be listing them too.
        let mut transaction = self.begin().await?;
        sql!("DELETE FROM viewer_files WHERE rules = $1", rules.as_str())
            .run(&mut transaction)
            .await?;
        for (path, hash) in stored {
            let insert = "INSERT INTO viewer_files VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
            sql!(insert, rules.as_str(), path, hash).run(&mut transaction).await?;
        }
        transaction.commit().await
    }

    /// The id and replay of the newest match that has a result.
    pub(crate) async fn newest_replay(&self) -> Result<Option<(String, Bytes)>, StoreError> {
        let select = "SELECT id, replay FROM matches WHERE ending = 'result' AND replay <> ''
            ORDER BY ended_at DESC LIMIT 1";
        let Some((id, hash)) = sql!(select).row::<(String, String)>(self).await? else {
            return Ok(None);
        };
        Ok(Some((id, self.file(Prefix::Replays, &hash).await?)))
    }

    /// The file at `path` in the viewer of `rules`, or without them in any viewer, and its hash.
    pub(crate) async fn viewer_file(
        &self,
        rules: Option<&str>,
        path: &str,
    ) -> Result<Option<(String, Bytes)>, StoreError> {
        let select =
            "SELECT hash FROM viewer_files WHERE path = $1 AND ($2 IS NULL OR rules = $2) LIMIT 1";
        let Some(hash) = sql!(select, path, rules).value::<String>(self).await? else {
            return Ok(None);
        };
        let bytes = self.file(Prefix::Viewers, &hash).await?;
        Ok(Some((hash, bytes)))
    }
}
