//! Mail that waits to be sent, and what became of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::error::StoreError;
use super::handle::Store;
use super::records::AuditEntry;
use super::sql::{Statement, sql};
use crate::clock::{days, now_ms};

/// What a mail says. It has no `Debug`, as its body holds a link.
#[derive(Deserialize)]
pub(crate) struct MailContent {
    pub(crate) recipient: String,
    pub(crate) subject: String,
    pub(crate) body: String,
    /// When its link stops working, and so there is no point in sending it.
    pub(crate) expires_at: i64,
}

/// A mail in the outbox. Not even administrators see its body.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Mail {
    #[serde(rename(deserialize = "position"))]
    pub(crate) id: i64,
    recipient: String,
    subject: String,
    state: MailState,
    pub(crate) attempts: u32,
    /// Why the last attempt failed.
    #[schema(required)]
    error: Option<String>,
    created_at: i64,
    /// When it will next be tried, while it is waiting.
    due_at: i64,
    /// After this it cannot be retried.
    expires_at: i64,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum MailState {
    Waiting,
    Sent,
    Failed,
}

/// How an attempt to send a mail went.
pub(crate) enum SendOutcome {
    Sent,
    Deferred { error: String, until: i64 },
    Failed(String),
}

impl Mail {
    /// How long the outbox remembers a mail.
    pub(crate) const KEPT: Duration = days(30);
}

impl MailContent {
    pub(super) fn insert(&self, player: &str) -> Statement {
        let insert = "INSERT INTO outbox
            (player, recipient, subject, body, state, attempts, created_at, due_at, expires_at)
            VALUES ($1, $2, $3, $4, 'waiting', 0, $5, $5, $6)";
        sql!(insert, player, &self.recipient, &self.subject, &self.body, now_ms(), self.expires_at)
    }
}

impl Store {
    /// Takes the mail that has been due longest, and keeps it from every node `until` then.
    pub(crate) async fn claim_mail(
        &self,
        until: i64,
    ) -> Result<Option<(Mail, MailContent)>, StoreError> {
        let claim = "UPDATE outbox SET due_at = $1, attempts = attempts + 1
            WHERE state = 'waiting' AND due_at <= $2 AND position = (
                SELECT position FROM outbox WHERE state = 'waiting' AND due_at <= $2
                ORDER BY due_at LIMIT 1
            ) RETURNING *";
        let mut rows = sql!(claim, until, now_ms()).raw_rows(self.into()).await?;
        let Some(row) = rows.pop() else { return Ok(None) };
        Ok(Some((row.clone().read()?, row.read()?)))
    }

    pub(crate) async fn next_mail_at(&self) -> Result<Option<i64>, StoreError> {
        let select = "SELECT due_at FROM outbox WHERE state = 'waiting' ORDER BY due_at LIMIT 1";
        sql!(select).value(self).await
    }

    pub(crate) async fn note_attempt(
        &self,
        id: i64,
        outcome: SendOutcome,
    ) -> Result<(), StoreError> {
        let update = match outcome {
            SendOutcome::Sent => {
                let update =
                    "UPDATE outbox SET state = 'sent', body = '', error = NULL WHERE position = $1";
                sql!(update, id)
            }
            SendOutcome::Deferred { error, until } => {
                let update = "UPDATE outbox SET error = $1, due_at = $2 WHERE position = $3";
                sql!(update, error, until, id)
            }
            SendOutcome::Failed(error) => {
                let update = "UPDATE outbox SET state = 'failed', error = $1 WHERE position = $2";
                sql!(update, error, id)
            }
        };
        update.run(self).await?;
        Ok(())
    }

    /// Up to `count` mails before position `before`, newest first.
    pub(crate) async fn outbox(&self, before: i64, count: usize) -> Result<Vec<Mail>, StoreError> {
        let select = "SELECT * FROM outbox WHERE position < $1 ORDER BY position DESC LIMIT $2";
        sql!(select, before, count).rows(self).await
    }

    /// Makes a mail that has had an error due now. False if there is none that can still be sent.
    pub(crate) async fn retry_mail(
        &self,
        id: i64,
        audit: AuditEntry<'_>,
    ) -> Result<bool, StoreError> {
        let mut transaction = self.begin().await?;
        let update = "UPDATE outbox SET state = 'waiting', due_at = $1, error = NULL
            WHERE position = $2 AND error IS NOT NULL AND expires_at > $1";
        if sql!(update, now_ms(), id).run(&mut transaction).await? == 0 {
            return Ok(false);
        }
        audit.insert().run(&mut transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
