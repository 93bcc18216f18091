//! Stored matches that the game's `finished` hook has yet to accept.

use super::error::StoreError;
use super::handle::Store;
use super::matches::StoredMatch;
use super::sql::sql;
use crate::clock::now_ms;

/// A match that one node is to offer to the hook.
pub(crate) struct HookDelivery {
    pub(crate) stored: StoredMatch,
    pub(crate) tag: String,
    pub(crate) attempts: u32,
}

impl Store {
    /// Takes the delivery that has been due longest, and keeps it from every node `until` then.
    pub(crate) async fn claim_delivery(
        &self,
        until: i64,
    ) -> Result<Option<HookDelivery>, StoreError> {
        let claim = "UPDATE unheard_matches SET due_at = $1, attempts = attempts + 1
            WHERE due_at <= $2 AND match_position = (
                SELECT match_position FROM unheard_matches WHERE due_at <= $2
                ORDER BY due_at, match_position LIMIT 1
            ) RETURNING (SELECT id FROM matches WHERE position = match_position), tag, attempts";
        let claimed: Option<(String, String, u32)> = sql!(claim, until, now_ms()).row(self).await?;
        let Some((id, tag, attempts)) = claimed else { return Ok(None) };
        let Ok(id) = id.parse() else { return Ok(None) };
        let stored = self.find_match(id).await?;
        Ok(stored.map(|stored| HookDelivery { stored, tag, attempts }))
    }

    pub(crate) async fn next_delivery_at(&self) -> Result<Option<i64>, StoreError> {
        sql!("SELECT due_at FROM unheard_matches ORDER BY due_at LIMIT 1").value(self).await
    }

    pub(crate) async fn postpone_delivery(
        &self,
        position: i64,
        until: i64,
    ) -> Result<(), StoreError> {
        let update = "UPDATE unheard_matches SET due_at = $1 WHERE match_position = $2";
        sql!(update, until, position).run(self).await?;
        Ok(())
    }

    pub(crate) async fn finish_delivery(&self, position: i64) -> Result<(), StoreError> {
        sql!("DELETE FROM unheard_matches WHERE match_position = $1", position).run(self).await?;
        Ok(())
    }
}
