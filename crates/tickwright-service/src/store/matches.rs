use std::time::{SystemTime, UNIX_EPOCH};

use axum::body::Bytes;
use serde::Serialize;
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use tickwright_core::Ending;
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
    pub(crate) players: Vec<MatchPlayer>,
    pub(crate) replay: Bytes,
}

/// A match as the API shows it.
#[derive(Debug, Serialize)]
pub(crate) struct StoredMatch {
    pub(crate) id: String,
    pub(crate) rules: String,
    ending: String,
    ticks: u32,
    tick_rate: u32,
    /// Milliseconds since 1970, UTC.
    ended_at: i64,
    players: Vec<MatchPlayer>,
    #[serde(skip)]
    pub(crate) position: i64,
    #[serde(skip)]
    replay: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct MatchPlayer {
    pub(crate) seat: u8,
    pub(crate) name: String,
    #[serde(skip)]
    pub(crate) account: Option<String>,
    pub(crate) bot: bool,
    pub(crate) placing: Option<u8>,
    pub(crate) score: Option<i32>,
}

impl Store {
    /// Stores a match and its replay, unless its id is there already. The file goes first, so that
    /// no row ever names a replay that is missing.
    pub(crate) async fn put_match(&self, new: &NewMatch) -> Result<(), StoreError> {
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
                .bind(player.seat)
                .bind(&player.name)
                .bind(&player.account)
                .bind(player.bot)
                .bind(player.placing)
                .bind(player.score)
                .execute(&mut *transaction)
                .await?;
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
                seat,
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
