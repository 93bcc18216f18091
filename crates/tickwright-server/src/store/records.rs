//! What is kept for administrators to read: their own actions, and clients' desyncs.

use serde::{Deserialize, Serialize};
use tickwright_core::{RulesId, Seat, Tick};
use tickwright_net::MatchId;
use utoipa::ToSchema;

use super::error::StoreError;
use super::handle::Store;
use super::row::json_column;
use super::sql::{Statement, sql};
use crate::clock::now_ms;

const KEPT_DESYNCS: i64 = 1000;

/// What an administrator does, as it goes into the log.
#[derive(Clone, Copy)]
pub(crate) struct AuditEntry<'a> {
    pub(crate) actor: &'a str,
    pub(crate) action: &'static str,
    pub(crate) subject: &'a str,
    pub(crate) detail: &'a str,
}

/// Something that an administrator did.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct LogEntry {
    #[serde(rename(deserialize = "position"))]
    pub(crate) id: i64,
    /// Their name at the time.
    actor: String,
    action: String,
    subject: String,
    detail: String,
    done_at: i64,
}

/// A client's report that its state differed from the server's.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = DesyncReport)]
pub(crate) struct Desync {
    #[serde(rename(deserialize = "position"))]
    pub(crate) id: i64,
    match_id: String,
    rules: String,
    seat: u8,
    tick: u32,
    /// Such as `players[1].x: 1200 != 1201`. This is text from a user.
    #[serde(deserialize_with = "json_column")]
    fields: Vec<String>,
    reported_at: i64,
}

impl AuditEntry<'_> {
    pub(super) fn insert(self) -> Statement {
        let insert = "INSERT INTO admin_log (actor, action, subject, detail, done_at)
            VALUES ($1, $2, $3, $4, $5)";
        sql!(insert, self.actor, self.action, self.subject, self.detail, now_ms())
    }
}

impl Store {
    pub(crate) async fn log(&self, audit: AuditEntry<'_>) -> Result<(), StoreError> {
        audit.insert().run(self).await?;
        Ok(())
    }

    /// Up to `count` entries before position `before`, newest first.
    pub(crate) async fn admin_log(
        &self,
        before: i64,
        count: usize,
    ) -> Result<Vec<LogEntry>, StoreError> {
        let select = "SELECT * FROM admin_log WHERE position < $1 ORDER BY position DESC LIMIT $2";
        sql!(select, before, count).rows(self).await
    }

    pub(crate) async fn add_desync(
        &self,
        rules: &RulesId,
        id: MatchId,
        seat: Seat,
        tick: Tick,
        fields: Vec<String>,
    ) -> Result<(), StoreError> {
        let insert = "INSERT INTO desyncs (match_id, rules, seat, tick, fields, reported_at)
            VALUES ($1, $2, $3, $4, $5, $6) RETURNING position";
        let fields = serde_json::Value::from(fields).to_string();
        let insert = sql!(insert, id.to_string(), rules.as_str(), seat.0, tick.0, fields, now_ms());
        let newest_dropped = insert.value(self).await?.map(|position: i64| position - KEPT_DESYNCS);
        sql!("DELETE FROM desyncs WHERE position <= $1", newest_dropped).run(self).await?;
        Ok(())
    }

    /// Up to `count` reports before position `before`, newest first.
    pub(crate) async fn desyncs(
        &self,
        before: i64,
        count: usize,
    ) -> Result<Vec<Desync>, StoreError> {
        let select = "SELECT * FROM desyncs WHERE position < $1 ORDER BY position DESC LIMIT $2";
        sql!(select, before, count).rows(self).await
    }
}
