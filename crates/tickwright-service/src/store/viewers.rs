use axum::body::Bytes;
use tickwright_core::RulesId;

use super::files::Shelf;
use super::sql::sql;
use super::{Store, StoreError};
use crate::Assets;

impl Store {
    /// Keeps `assets` as the viewer of `rules`, unless those rules have one already. A live page is
    /// not built yet, and is left to [`Store::replace_viewer`].
    pub(crate) async fn archive_viewer(
        &self,
        rules: &RulesId,
        assets: Assets,
    ) -> Result<(), StoreError> {
        let known = sql!("SELECT path FROM viewer_files WHERE rules = $1 LIMIT 1", rules.as_str());
        if assets.is_live() || known.value::<String>(self).await?.is_some() {
            return Ok(());
        }
        self.replace_viewer(rules, assets).await
    }

    /// Makes `assets` the viewer of `rules`.
    pub(crate) async fn replace_viewer(
        &self,
        rules: &RulesId,
        assets: Assets,
    ) -> Result<(), StoreError> {
        let mut stored = Vec::new();
        for (path, bytes) in assets.viewer_files() {
            stored.push((path, self.files.put(Shelf::Viewers, bytes).await?));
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
        Ok(Some((id, self.files.get(Shelf::Replays, &hash).await?)))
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
        let bytes = self.files.get(Shelf::Viewers, &hash).await?;
        Ok(Some((hash, bytes)))
    }
}
