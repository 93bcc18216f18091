//! Stored matches that the game's `finished` hook has yet to accept.

use super::sql::sql;
use super::{Store, StoreError, StoredMatch};
use crate::clock::now_ms;

/// A match that one node is to offer to the hook.
pub(crate) struct Unheard {
    pub(crate) stored: StoredMatch,
    pub(crate) tag: String,
    pub(crate) attempts: u32,
}

impl Store {
    /// Takes the match that has been due longest, and keeps it from every node `until` then.
    pub(crate) async fn claim_unheard(&self, until: i64) -> Result<Option<Unheard>, StoreError> {
        let claim = "UPDATE unheard_matches SET due_at = $1, attempts = attempts + 1
            WHERE due_at <= $2 AND match_position = (
                SELECT match_position FROM unheard_matches WHERE due_at <= $2
                ORDER BY due_at, match_position LIMIT 1
            ) RETURNING (SELECT id FROM matches WHERE position = match_position), tag, attempts";
        let claimed = sql!(claim, until, now_ms()).row::<(String, _, _)>(self).await?;
        let Some((Ok(id), tag, attempts)) =
            claimed.map(|(id, tag, tries)| (id.parse(), tag, tries))
        else {
            return Ok(None);
        };
        Ok(self.find_match(id).await?.map(|stored| Unheard { stored, tag, attempts }))
    }

    pub(crate) async fn next_unheard_at(&self) -> Result<Option<i64>, StoreError> {
        sql!("SELECT due_at FROM unheard_matches ORDER BY due_at LIMIT 1").value(self).await
    }

    pub(crate) async fn postpone_unheard(
        &self,
        position: i64,
        until: i64,
    ) -> Result<(), StoreError> {
        let update = "UPDATE unheard_matches SET due_at = $1 WHERE match_position = $2";
        sql!(update, until, position).run(self).await.map(drop)
    }

    pub(crate) async fn mark_heard(&self, position: i64) -> Result<(), StoreError> {
        sql!("DELETE FROM unheard_matches WHERE match_position = $1", position).run(self).await?;
        Ok(())
    }
}
