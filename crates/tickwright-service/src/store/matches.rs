use std::time::{SystemTime, UNIX_EPOCH};

use axum::body::Bytes;
use serde::Serialize;
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use tickwright_core::{Ending, Seat};
use tickwright_net::MatchId;

use super::files::Shelf;
use super::{Store, StoreError};

/// A match that has ended, ready to be stored.
pub(crate) struct NewMatch {
    pub(crate) id: MatchId,
    pub(crate) rules: String,
    pub(crate) ending: Ending,
    pub(crate) ticks: u32,
    pub(crate) tick_rate: u32,
    pub(crate) public: bool,
    pub(crate) tag: String,
    pub(crate) players: Vec<MatchPlayer>,
    pub(crate) replay: Bytes,
}

/// A match as the API shows it.
#[derive(Debug, Serialize)]
pub(crate) struct StoredMatch {
    pub(crate) id: String,
    pub(crate) rules: String,
    pub(crate) ending: String,
    ticks: u32,
    tick_rate: u32,
    /// Milliseconds since 1970, UTC.
    ended_at: i64,
    pub(crate) players: Vec<MatchPlayer>,
    #[serde(skip)]
    pub(crate) position: i64,
    #[serde(skip)]
    replay: String,
}

/// One seat of a finished match.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchPlayer {
    /// Which seat.
    pub seat: Seat,
    /// As the others saw it.
    pub name: String,
    /// What the game's [`join`](crate::Hooks::join) hook set. It is never serialised.
    #[serde(skip)]
    pub account: Option<String>,
    /// Whether a bot played it.
    pub bot: bool,
    /// 1 is first. There is none unless the rules ended the match and placed this seat.
    pub placing: Option<u8>,
    /// There with the placing.
    pub score: Option<i32>,
}

impl Store {
    /// Stores a match and its replay, unless its id is there already. The file goes first, so that
    /// no row ever names a replay that is missing. If it is to be announced, it starts unheard.
    pub(crate) async fn put_match(&self, new: &NewMatch, announce: bool) -> Result<(), StoreError> {
        let replay = self.files.put(Shelf::Replays, new.replay.clone()).await?;
        let ended_at =
            SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
        let mut transaction = self.database.begin().await?;
        let insert =
            "INSERT INTO matches (id, rules, ending, ticks, tick_rate, public, ended_at, replay)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (id) DO NOTHING RETURNING position";
        let position: Option<i64> = sqlx::query_scalar(insert)
            .bind(new.id.to_string())
            .bind(&new.rules)
            .bind(new.ending.as_str())
            .bind(new.ticks)
            .bind(new.tick_rate)
            .bind(new.public)
            .bind(ended_at)
            .bind(replay)
            .fetch_optional(&mut *transaction)
            .await?;
        for player in new.players.iter().filter(|_| position.is_some()) {
            sqlx::query("INSERT INTO match_players VALUES ($1, $2, $3, $4, $5, $6, $7)")
                .bind(position)
                .bind(player.seat.0)
                .bind(&player.name)
                .bind(&player.account)
                .bind(player.bot)
                .bind(player.placing)
                .bind(player.score)
                .execute(&mut *transaction)
                .await?;
        }
        if position.is_some() && announce {
            let insert = sqlx::query("INSERT INTO unheard_matches VALUES ($1, $2)");
            insert.bind(position).bind(&new.tag).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn find_match(&self, id: MatchId) -> Result<Option<StoredMatch>, StoreError> {
        let select = "SELECT * FROM matches LEFT JOIN match_players ON match_position = position
            WHERE id = $1 ORDER BY seat";
        Ok(gather(&sqlx::query(select).bind(id.to_string()).fetch_all(&self.database).await?)?
            .pop())
    }

    /// Up to `count` public matches before position `before`, newest first.
    pub(crate) async fn public_matches(
        &self,
        before: i64,
        count: usize,
    ) -> Result<Vec<StoredMatch>, StoreError> {
        let select = "SELECT * FROM (
                SELECT * FROM matches WHERE public = 1 AND position < $1 ORDER BY position DESC LIMIT $2
            ) AS page LEFT JOIN match_players ON match_position = position
            ORDER BY position DESC, seat";
        Ok(gather(
            &sqlx::query(select).bind(before).bind(count as i64).fetch_all(&self.database).await?,
        )?)
    }

    /// The first match after `position` that the game's hook has not accepted, and its tag.
    pub(crate) async fn next_unheard(
        &self,
        position: i64,
    ) -> Result<Option<(StoredMatch, String)>, StoreError> {
        let select = "SELECT * FROM (
                SELECT match_position AS position, tag FROM unheard_matches
                WHERE match_position > $1 ORDER BY match_position LIMIT 1
            ) AS next JOIN matches USING (position)
            LEFT JOIN match_players ON match_position = position ORDER BY seat";
        let rows = sqlx::query(select).bind(position).fetch_all(&self.database).await?;
        let tag = rows.first().map(|row| row.try_get("tag")).transpose()?;
        Ok(gather(&rows)?.pop().zip(tag))
    }

    pub(crate) async fn mark_heard(&self, stored: &StoredMatch) -> Result<(), StoreError> {
        let delete = sqlx::query("DELETE FROM unheard_matches WHERE match_position = $1");
        delete.bind(stored.position).execute(&self.database).await?;
        Ok(())
    }

    pub(crate) async fn replay(&self, stored: &StoredMatch) -> Result<Bytes, StoreError> {
        self.files.get(Shelf::Replays, &stored.replay).await
    }
}

/// Turns a row for each player into an item for each match.
fn gather(rows: &[SqliteRow]) -> Result<Vec<StoredMatch>, sqlx::Error> {
    let mut matches: Vec<StoredMatch> = Vec::new();
    for row in rows {
        let position = row.try_get("position")?;
        let mut stored = match matches.pop_if(|last| last.position == position) {
            Some(same) => same,
            None => StoredMatch {
                id: row.try_get("id")?,
                rules: row.try_get("rules")?,
                ending: row.try_get("ending")?,
                ticks: row.try_get("ticks")?,
                tick_rate: row.try_get("tick_rate")?,
                ended_at: row.try_get("ended_at")?,
                players: Vec::new(),
                position,
                replay: row.try_get("replay")?,
            },
        };
        if let Some(seat) = row.try_get("seat")? {
            stored.players.push(MatchPlayer {
                seat: Seat(seat),
                name: row.try_get("name")?,
                account: row.try_get("account")?,
                bot: row.try_get("bot")?,
                placing: row.try_get("place")?,
                score: row.try_get("score")?,
            });
        }
        matches.push(stored);
    }
    Ok(matches)
}
