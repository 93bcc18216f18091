use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::error::StoreError;
use super::handle::Store;
use super::records::AuditEntry;
use super::sql::{Transaction, sql};
use crate::clock::now_ms;
use crate::model::{DELETED_NAME, Name, name_key, new_id};

/// No name holds it, so a key that does is nobody's registered name.
const KEY_SEPARATOR: char = '\u{1f}';

/// How a player proves who they are: by a cookie alone, by a password, or through the game's hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = PlayerKind)]
pub(crate) enum AccountKind {
    Guest,
    Registered,
    External,
}

/// A row of `players`. It has no `Debug` or `Serialize`, as it holds a password's hash.
#[derive(Clone, Deserialize)]
pub(crate) struct Account {
    pub(crate) id: String,
    pub(crate) kind: AccountKind,
    pub(crate) name: String,
    pub(crate) name_key: String,
    pub(crate) password: Option<String>,
    /// The game's own id for an external player.
    #[serde(rename = "account")]
    pub(crate) external_id: Option<String>,
    pub(crate) email: Option<String>,
    pub(crate) email_verified: bool,
    pub(crate) admin: bool,
    pub(crate) ban: Option<String>,
    pub(crate) rating: i64,
    pub(crate) ranked_matches: u32,
    pub(crate) ranked_wins: u32,
    pub(crate) created_at: i64,
}

impl Account {
    /// How the administrators' log names this player.
    pub(crate) fn audit_subject(&self) -> String {
        format!("{} ({})", self.name, self.id)
    }
}

impl Store {
    pub(crate) async fn player(&self, id: &str) -> Result<Option<Account>, StoreError> {
        sql!("SELECT * FROM players WHERE id = $1", id).row(self).await
    }

    /// The registered player whose name has this key.
    pub(crate) async fn player_named(&self, key: &str) -> Result<Option<Account>, StoreError> {
        sql!("SELECT * FROM players WHERE name_key = $1 AND kind = 'registered'", key)
            .row(self)
            .await
    }

    /// The player whose name is `text`, and then those whose verified address it is.
    pub(crate) async fn players_known_as(&self, text: &str) -> Result<Vec<Account>, StoreError> {
        let mut players = self.players_with_email(&text.trim().to_lowercase()).await?;
        if let Some(named) = self.player_named(&name_key(text)).await? {
            players.retain(|player| player.id != named.id);
            players.insert(0, named);
        }
        Ok(players)
    }

    /// The first five players who have shown that `email` is theirs.
    async fn players_with_email(&self, email: &str) -> Result<Vec<Account>, StoreError> {
        let select = "SELECT * FROM players WHERE email = $1 AND email_verified = 1
            ORDER BY created_at LIMIT 5";
        sql!(select, email).rows(self).await
    }

    /// Up to `count` players past the key `after` whose key starts with `prefix`, or whose id or
    /// address is `exact`.
    pub(crate) async fn search_players(
        &self,
        prefix: &str,
        exact: &str,
        after: &str,
        count: usize,
    ) -> Result<Vec<Account>, StoreError> {
        let select = "SELECT * FROM (
                SELECT * FROM (
                    SELECT * FROM players WHERE name_key >= $1 AND name_key < $2 AND name_key > $3
                    ORDER BY name_key LIMIT $4
                ) AS named
                UNION SELECT * FROM players WHERE id = $5 OR email = $5
            ) AS found WHERE name_key > $3 ORDER BY name_key LIMIT $4";
        let start = prefix.max(after);
        let end = format!("{prefix}{}", char::MAX);
        sql!(select, start, end, after, count, exact).rows(self).await
    }

    /// Up to `count` administrators, in order of name.
    pub(crate) async fn administrators(&self, count: usize) -> Result<Vec<Account>, StoreError> {
        let select = "SELECT * FROM players WHERE admin = 1 ORDER BY name_key LIMIT $1";
        sql!(select, count).rows(self).await
    }

    pub(crate) async fn add_guest(&self) -> Result<Account, StoreError> {
        let id = new_id();
        let name = Name::of_guest(&id);
        let insert = "INSERT INTO players (id, kind, name, name_key, created_at)
            VALUES ($1, 'guest', $2, $3, $4) RETURNING *";
        let insert = sql!(insert, &id, name.text(), unowned_key(&name, &id), now_ms());
        Ok(insert.row(self).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The player that the game knows as `account`, made if need be, and now called `name`.
    pub(crate) async fn put_external(
        &self,
        account: &str,
        name: &Name,
    ) -> Result<Account, StoreError> {
        let upsert = "INSERT INTO players (id, kind, name, name_key, account, created_at)
            VALUES ($1, 'external', $2, $3 || $1, $4, $5)
            ON CONFLICT (account) DO UPDATE SET name = $2, name_key = $3 || players.id RETURNING *";
        let upsert = sql!(upsert, new_id(), name.text(), unowned_key(name, ""), account, now_ms());
        Ok(upsert.row(self).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// Gives `guest`, or without one a new player, a name and a password. None if the name is taken.
    pub(crate) async fn register(
        &self,
        guest: Option<&str>,
        name: &Name,
        password: &str,
    ) -> Result<Option<Account>, StoreError> {
        let upsert = "INSERT INTO players (id, kind, name, name_key, password, created_at)
            VALUES ($1, 'registered', $2, $3, $4, $5)
            ON CONFLICT (id) DO UPDATE SET kind = 'registered', name = $2, name_key = $3, password = $4
            WHERE players.kind = 'guest' RETURNING *";
        let id = guest.map_or_else(new_id, String::from);
        match sql!(upsert, id, name.text(), name.key(), password, now_ms()).row(self).await {
            Err(StoreError::Database(sqlx::Error::Database(it))) if it.is_unique_violation() => {
                Ok(None)
            }
            other => other,
        }
    }

    /// Sets a player's password, and gives the sign-ins that this ended: all but `kept`.
    pub(crate) async fn change_password(
        &self,
        player: &str,
        password: &str,
        kept: &str,
    ) -> Result<Vec<String>, StoreError> {
        let mut transaction = self.begin().await?;
        let ended = set_password(player, password, kept, &mut transaction).await?;
        transaction.commit().await?;
        Ok(ended)
    }

    /// Deletes a player, whose matches stay without their name. Gives the sign-ins that this ended.
    pub(crate) async fn delete_player(&self, id: &str) -> Result<Vec<String>, StoreError> {
        let mut transaction = self.begin().await?;
        // This locks the row, so that no result or sign-in is added meanwhile.
        sql!("UPDATE players SET admin = 0 WHERE id = $1", id).run(&mut transaction).await?;
        let ended = end_sign_ins(id, "", &mut transaction).await?;
        let forget =
            "UPDATE match_players SET name = $1, account = NULL, player = NULL WHERE player = $2";
        sql!(forget, DELETED_NAME, id).run(&mut transaction).await?;
        sql!("DELETE FROM players WHERE id = $1", id).run(&mut transaction).await?;
        transaction.commit().await?;
        Ok(ended)
    }

    /// Bans a player, and gives their sign-ins, which no longer work. These are kept so that each
    /// browser can be told the reason. The same ban twice is logged once.
    pub(crate) async fn ban(
        &self,
        id: &str,
        reason: &str,
        audit: AuditEntry<'_>,
    ) -> Result<Vec<String>, StoreError> {
        let mut transaction = self.begin().await?;
        let update = "UPDATE players SET ban = $1 WHERE id = $2 AND (ban IS NULL OR ban <> $1)";
        if sql!(update, reason, id).run(&mut transaction).await? > 0 {
            audit.insert().run(&mut transaction).await?;
        }
        let select = sql!("SELECT id FROM sign_ins WHERE player = $1", id);
        let sign_ins = select.values(&mut transaction).await?;
        transaction.commit().await?;
        Ok(sign_ins)
    }

    /// Lifts a player's ban and logs that, if they have one. A guest's sign-in works again, as they
    /// have no other way back. Anyone else signs in anew.
    pub(crate) async fn unban(&self, id: &str, audit: AuditEntry<'_>) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        let update =
            "UPDATE players SET ban = NULL WHERE id = $1 AND ban IS NOT NULL RETURNING kind";
        let Some(kind) = sql!(update, id).value::<AccountKind>(&mut transaction).await? else {
            return Ok(());
        };
        if kind != AccountKind::Guest {
            end_sign_ins(id, "", &mut transaction).await?;
        }
        audit.insert().run(&mut transaction).await?;
        transaction.commit().await
    }

    /// Makes a player an administrator or no longer one, and logs that if it is a change.
    pub(crate) async fn set_admin(
        &self,
        id: &str,
        admin: bool,
        audit: AuditEntry<'_>,
    ) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        let update = "UPDATE players SET admin = $1 WHERE id = $2 AND admin <> $1";
        if sql!(update, admin, id).run(&mut transaction).await? > 0 {
            audit.insert().run(&mut transaction).await?;
        }
        transaction.commit().await
    }
}

/// Sets a password, voids any link that could reset it, and ends every sign-in but `kept`.
pub(super) async fn set_password(
    player: &str,
    password: &str,
    kept: &str,
    transaction: &mut Transaction,
) -> Result<Vec<String>, StoreError> {
    let update = sql!("UPDATE players SET password = $1 WHERE id = $2", password, player);
    update.run(&mut *transaction).await?;
    let void = sql!("DELETE FROM mailed_links WHERE player = $1 AND purpose = 'reset'", player);
    void.run(&mut *transaction).await?;
    end_sign_ins(player, kept, transaction).await
}

async fn end_sign_ins(
    player: &str,
    kept: &str,
    transaction: &mut Transaction,
) -> Result<Vec<String>, StoreError> {
    let delete = "DELETE FROM sign_ins WHERE player = $1 AND id <> $2 RETURNING id";
    sql!(delete, player, kept).values(transaction).await
}

/// A key for a name that others may have too, made unique by the player's id.
fn unowned_key(name: &Name, id: &str) -> String {
    format!("{}{KEY_SEPARATOR}{id}", name.key())
}
