//! What players have said, whom they have muted, and what they have reported.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::error::StoreError;
use super::handle::Store;
use super::records::AuditEntry;
use super::sql::sql;
use crate::clock::{days, now_ms};
use crate::model::SentMessage;

pub(super) const MESSAGE_LIFETIME: Duration = days(1);
pub(super) const REPORT_LIFETIME: Duration = days(90);

/// Someone whose messages a player does not get.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct MutedPlayer {
    id: String,
    /// Text from a user.
    name: String,
}

/// A message that a player has reported.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ChatReport {
    pub(crate) id: i64,
    /// Where it was said, such as `party:ID` or `team:ROOM:1`.
    channel: String,
    /// The id of whoever said it.
    player: String,
    /// Their name, which is text from a user.
    name: String,
    /// Text from a user.
    text: String,
    /// The name of whoever reported it, while they have their account.
    #[schema(required)]
    reporter: Option<String>,
    reported_at: i64,
}

impl Store {
    /// Stores a message, and gives its id.
    pub(crate) async fn add_message(
        &self,
        channel: &str,
        player: &str,
        text: &str,
        sent_at: i64,
        audience: &[String],
    ) -> Result<i64, StoreError> {
        let insert = "INSERT INTO chat_messages (channel, player, body, sent_at, audience)
            VALUES ($1, $2, $3, $4, $5) RETURNING position";
        let id =
            sql!(insert, channel, player, text, sent_at, audience.join(" ")).value(self).await?;
        Ok(id.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// Up to `count` messages that were said to `reader` before position `before`, newest first, but
    /// for those of players whom they have muted.
    pub(crate) async fn messages(
        &self,
        channel: &str,
        reader: &str,
        before: i64,
        count: usize,
    ) -> Result<Vec<SentMessage>, StoreError> {
        let select = r#"SELECT position AS id, player, name, body AS "text", sent_at
            FROM chat_messages JOIN players ON players.id = player
            WHERE channel = $1 AND position < $3 AND audience LIKE '%' || $2 || '%'
                AND player NOT IN (SELECT muted FROM mutes WHERE mutes.player = $2)
            ORDER BY position DESC LIMIT $4"#;
        sql!(select, channel, reader, before, count).rows(self).await
    }

    pub(crate) async fn muted_by(&self, player: &str) -> Result<Vec<MutedPlayer>, StoreError> {
        let select = "SELECT id, name FROM mutes JOIN players ON id = muted WHERE player = $1
            ORDER BY name_key";
        sql!(select, player).rows(self).await
    }

    /// The players who have muted `player`.
    pub(crate) async fn muters_of(&self, player: &str) -> Result<Vec<String>, StoreError> {
        sql!("SELECT player FROM mutes WHERE muted = $1", player).values(self).await
    }

    pub(crate) async fn mute(&self, player: &str, muted: &str) -> Result<(), StoreError> {
        let insert = "INSERT INTO mutes VALUES ($1, $2) ON CONFLICT DO NOTHING";
        sql!(insert, player, muted).run(self).await?;
        Ok(())
    }

    pub(crate) async fn unmute(&self, player: &str, muted: &str) -> Result<(), StoreError> {
        sql!("DELETE FROM mutes WHERE player = $1 AND muted = $2", player, muted).run(self).await?;
        Ok(())
    }

    /// Reports a message, once for each reporter. Gives false if none such was said to them.
    pub(crate) async fn report_message(
        &self,
        message: i64,
        reporter: &str,
    ) -> Result<bool, StoreError> {
        let upsert =
            "INSERT INTO chat_reports (message, channel, player, body, reporter, reported_at)
            SELECT position, channel, player, body, $2, $3 FROM chat_messages
            WHERE position = $1 AND audience LIKE '%' || $2 || '%'
            ON CONFLICT (reporter, message) DO UPDATE SET reported_at = $3";
        Ok(sql!(upsert, message, reporter, now_ms()).run(self).await? > 0)
    }

    /// Up to `count` reports before position `before`, newest first.
    pub(crate) async fn chat_reports(
        &self,
        before: i64,
        count: usize,
    ) -> Result<Vec<ChatReport>, StoreError> {
        let select = r#"SELECT position AS id, channel, player, authors.name, body AS "text",
                reporters.name AS reporter, reported_at
            FROM chat_reports JOIN players AS authors ON authors.id = player
            LEFT JOIN players AS reporters ON reporters.id = reporter
            WHERE position < $1 ORDER BY position DESC LIMIT $2"#;
        sql!(select, before, count).rows(self).await
    }

    /// Removes a report and logs that, if it is there.
    pub(crate) async fn dismiss_report(
        &self,
        id: i64,
        audit: AuditEntry<'_>,
    ) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        let delete = sql!("DELETE FROM chat_reports WHERE position = $1", id);
        if delete.run(&mut transaction).await? > 0 {
            audit.insert().run(&mut transaction).await?;
        }
        transaction.commit().await
    }
}
