//! The fence of a cluster. A node holds its rooms under an epoch, and only a result played under an
//! epoch that still stands is stored.

use super::error::StoreError;
use super::handle::Store;
use super::sql::sql;
use crate::clock::now_ms;
use crate::model::Epoch;

impl Store {
    /// Gives an epoch that no node has had before.
    pub(crate) async fn issue_epoch(&self) -> Result<Epoch, StoreError> {
        let insert = sql!("INSERT INTO epochs (issued_at) VALUES ($1) RETURNING epoch", now_ms());
        Ok(insert.value(self).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    pub(crate) async fn is_fenced(&self, epoch: Epoch) -> Result<bool, StoreError> {
        let select = sql!("SELECT epoch FROM epochs WHERE epoch = $1", epoch);
        Ok(select.value::<i64>(self).await?.is_none())
    }

    /// When this returns, every result of `epoch` that will ever be stored has been.
    pub(crate) async fn fence(&self, epoch: Epoch) -> Result<(), StoreError> {
        sql!("DELETE FROM epochs WHERE epoch = $1", epoch).run(self).await?;
        Ok(())
    }
}
