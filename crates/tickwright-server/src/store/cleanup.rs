//! Removing what has had its time. Any number of nodes may do it at once.

use std::time::Duration;

use super::chat::{MESSAGE_LIFETIME, REPORT_LIFETIME};
use super::error::StoreError;
use super::files::Prefix;
use super::groups::GROUP_LIFETIME;
use super::handle::Store;
use super::outbox::Mail;
use super::room_keys::ROOM_KEY_LIFETIME;
use super::sign_ins::SignIn;
use super::sql::sql;
use crate::clock::{days, millis, now_ms};

/// Rows that one statement removes, so that no result waits long behind it.
const BATCH: usize = 200;
/// A new guest is given their sign-in a moment after their row.
const GUEST_GRACE: Duration = days(1);

/// Each removes up to `$2` rows that are older than `$1`, which is its age before now.
const SWEEPS: [(&str, Duration); 8] = [
    (
        "DELETE FROM sign_ins WHERE id IN (SELECT id FROM sign_ins WHERE used_at < $1 LIMIT $2)",
        SignIn::LIFETIME,
    ),
    (
        "DELETE FROM mailed_links WHERE token IN (
            SELECT token FROM mailed_links WHERE expires_at < $1 LIMIT $2)",
        Duration::ZERO,
    ),
    (
        "UPDATE outbox SET body = '' WHERE position IN (
            SELECT position FROM outbox WHERE expires_at < $1 AND body <> '' LIMIT $2)",
        Duration::ZERO,
    ),
    (
        "DELETE FROM outbox WHERE position IN (
            SELECT position FROM outbox WHERE created_at < $1 LIMIT $2)",
        Mail::KEPT,
    ),
    (
        "DELETE FROM room_keys WHERE hash IN (
            SELECT hash FROM room_keys WHERE opened_at < $1 LIMIT $2)",
        ROOM_KEY_LIFETIME,
    ),
    (
        "DELETE FROM player_groups WHERE id IN (
            SELECT id FROM player_groups WHERE used_at < $1 LIMIT $2)",
        GROUP_LIFETIME,
    ),
    (
        "DELETE FROM chat_messages WHERE position IN (
            SELECT position FROM chat_messages WHERE sent_at < $1 LIMIT $2)",
        MESSAGE_LIFETIME,
    ),
    (
        "DELETE FROM chat_reports WHERE position IN (
            SELECT position FROM chat_reports WHERE reported_at < $1 LIMIT $2)",
        REPORT_LIFETIME,
    ),
];

impl Store {
    /// Removes the rows and the guests that have had their time, and replays older than `keep_replays`.
    pub(crate) async fn sweep(&self, keep_replays: Option<Duration>) -> Result<(), StoreError> {
        for (sweep, age) in SWEEPS {
            while sql!(sweep, now_ms() - millis(age), BATCH).run(self).await? > 0 {}
        }
        while self.remove_guests().await? > 0 {}
        if let Some(age) = keep_replays {
            while self.remove_replays(now_ms() - millis(age)).await? > 0 {}
        }
        Ok(())
    }

    /// A guest with no sign-in can never come back. Finding them is a long read, kept out of any write.
    async fn remove_guests(&self) -> Result<usize, StoreError> {
        let select = "SELECT id FROM players WHERE kind = 'guest' AND created_at < $1
            AND NOT EXISTS (SELECT 1 FROM sign_ins WHERE player = players.id) LIMIT $2";
        let gone: Vec<String> =
            sql!(select, now_ms() - millis(GUEST_GRACE), BATCH).values(self).await?;
        for id in &gone {
            sql!("DELETE FROM players WHERE id = $1 AND kind = 'guest'", id).run(self).await?;
        }
        Ok(gone.len())
    }

    /// The file goes first: a crash then leaves a row that the next sweep finds again.
    async fn remove_replays(&self, before: i64) -> Result<usize, StoreError> {
        let select = "SELECT position, replay FROM matches WHERE replay <> '' AND ended_at < $1
            AND NOT EXISTS (SELECT 1 FROM unheard_matches WHERE match_position = position)
            ORDER BY ended_at LIMIT $2";
        let old: Vec<(i64, String)> = sql!(select, before, BATCH).rows(self).await?;
        for (_, hash) in &old {
            self.files.remove(Prefix::Replays, hash).await?;
        }
        let mut transaction = self.begin().await?;
        for (position, _) in &old {
            let update = sql!("UPDATE matches SET replay = '' WHERE position = $1", *position);
            update.run(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(old.len())
    }
}
