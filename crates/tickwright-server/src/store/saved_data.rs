//! The JSON that a game keeps for each player.

use serde::Deserialize;

use super::error::StoreError;
use super::handle::Store;
use super::sql::sql;
use crate::model::Error;

const SELECT: &str = "SELECT version, data AS \"json\" FROM saved_data WHERE player = $1";

/// A player's data, and how many times it has been written.
#[derive(Deserialize)]
pub(crate) struct SavedJson {
    pub(crate) version: i64,
    pub(crate) json: String,
}

/// Makes a player's new JSON from their old, if they have any.
pub(crate) type Rewrite<'a> = Box<dyn FnOnce(Option<&str>) -> Result<String, Error> + Send + 'a>;

impl Store {
    pub(crate) async fn saved_data(&self, player: &str) -> Result<Option<SavedJson>, StoreError> {
        sql!(SELECT, player).row(self).await
    }

    /// Rewrites a player's data with nobody else writing meanwhile, and gives it as it then is. With
    /// a `receipt` that has been used before, it changes nothing.
    pub(crate) async fn rewrite_saved_data(
        &self,
        player: &str,
        receipt: Option<&str>,
        rewrite: Rewrite<'_>,
    ) -> Result<Option<String>, Error> {
        let mut transaction = self.begin().await?;
        let lock = sql!("UPDATE players SET admin = admin WHERE id = $1", player);
        if lock.run(&mut transaction).await? == 0 {
            return Err(Error::not_found("there is no such player"));
        }
        let old: Option<SavedJson> = sql!(SELECT, player).row(&mut transaction).await?;
        let old = old.map(|old| old.json);
        if let Some(receipt) = receipt {
            let insert = "INSERT INTO saved_data_receipts VALUES ($1, $2) ON CONFLICT DO NOTHING";
            if sql!(insert, player, receipt).run(&mut transaction).await? == 0 {
                return Ok(old);
            }
        }
        let new = rewrite(old.as_deref())?;
        let upsert = "INSERT INTO saved_data VALUES ($1, 1, $2) ON CONFLICT (player)
            DO UPDATE SET version = saved_data.version + 1, data = $2 WHERE saved_data.data <> $2";
        sql!(upsert, player, &new).run(&mut transaction).await?;
        transaction.commit().await?;
        Ok(Some(new))
    }
}
