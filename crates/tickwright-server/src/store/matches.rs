//! Reading stored matches.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use tickwright_core::{Ending, Outcome, Seat, Standing};
use tickwright_net::{Forfeit, MatchId, RoomId, winners_by_team};
use utoipa::ToSchema;

use super::error::StoreError;
use super::files::Prefix;
use super::handle::Store;
use super::row::json_column;
use super::sql::{Statement, sql};

/// A finished match.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct StoredMatch {
    pub(crate) id: String,
    /// The id of the rules that it was played under.
    pub(crate) rules: String,
    /// `result`, `closed`, `panic` or `no-contest`.
    #[schema(value_type = String)]
    pub(crate) ending: Ending,
    /// Whether it was played for ratings.
    pub(crate) ranked: bool,
    /// The queue on whose ladder it was played. It is empty for the unnamed one, and if not `ranked`.
    pub(crate) queue: String,
    /// Whether the game's own code has finished with it, so that any rewards are stored.
    rewards_stored: bool,
    ticks: u32,
    tick_rate: u32,
    /// Milliseconds since 1970, UTC.
    ended_at: i64,
    /// Replays past the server's retention are removed.
    has_replay: bool,
    #[serde(default)]
    #[schema(required)]
    pub(crate) players: Vec<StoredSeat>,
    /// The seats that won; none in a draw, or if nobody was placed.
    #[serde(default)]
    #[schema(required, value_type = Vec<u8>)]
    pub(crate) winners: Vec<Seat>,
    #[serde(skip_serializing)]
    #[schema(ignore)]
    pub(crate) position: i64,
    #[serde(skip_serializing)]
    #[schema(ignore)]
    replay: String,
}

/// One seat of a finished match.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = MatchPlayer)]
pub(crate) struct StoredSeat {
    /// Which seat.
    #[schema(value_type = u8)]
    pub(crate) seat: Seat,
    /// Its team, counted from 0, if the match had teams.
    #[schema(required)]
    pub(crate) team: Option<u8>,
    /// The player's name now; for anyone else, as the others saw it.
    pub(crate) name: String,
    /// The id of the player, if they were signed in and still have their account.
    #[schema(required)]
    pub(crate) player: Option<String>,
    /// The game's own id for a player whom its `identify` hook vouched for. It is never serialised.
    #[serde(skip_serializing)]
    #[schema(ignore)]
    pub(crate) account: Option<String>,
    /// Whether a bot played it.
    pub(crate) bot: bool,
    /// 1 is first. In a rated match it is the one that was rated, which puts a leaver last. In any
    /// other there is none unless the rules ended the match and placed this seat.
    #[schema(required)]
    pub(crate) placing: Option<u8>,
    /// There if the rules placed this seat.
    #[schema(required)]
    pub(crate) score: Option<i32>,
    /// What else the rules say of this seat, by name.
    #[serde(deserialize_with = "json_column")]
    pub(crate) figures: BTreeMap<String, i32>,
    /// `left` or `cut-off`, if they lost by not being there.
    #[schema(required, value_type = Option<String>)]
    pub(crate) forfeit: Option<Forfeit>,
    /// Their rating afterwards, if the match was rated.
    #[schema(required)]
    pub(crate) rating: Option<i32>,
    /// How far that moved.
    #[schema(required)]
    pub(crate) rating_change: Option<i32>,
}

/// Which matches a list holds.
#[derive(Clone, Copy)]
pub(crate) enum MatchFilter<'a> {
    Public,
    PublicOf(&'a str),
    AllOf(&'a str),
}

/// A row for each player of each match whose position `$page` selects.
macro_rules! with_players {
    ($page:literal) => {
        concat!(
            "SELECT matches.*, CASE replay WHEN '' THEN 0 ELSE 1 END AS has_replay,
                CASE WHEN due_at IS NULL THEN 1 ELSE 0 END AS rewards_stored, team, figures,
                seat, COALESCE(players.name, seats.name) AS name, player, seats.account, bot,
                place AS \"placing\", score, forfeit, rating_after / 1000 AS rating,
                rating_after / 1000 - rating_before / 1000 AS rating_change
            FROM (",
            $page,
            ") AS page CROSS JOIN matches
            LEFT JOIN unheard_matches AS unheard ON unheard.match_position = position
            LEFT JOIN match_players AS seats ON seats.match_position = position
            LEFT JOIN players ON players.id = player
            WHERE position = wanted ORDER BY position DESC, seat"
        )
    };
}

impl Store {
    pub(crate) async fn find_match(&self, id: MatchId) -> Result<Option<StoredMatch>, StoreError> {
        let select = with_players!("SELECT position AS wanted FROM matches WHERE id = $1");
        Ok(self.gather(sql!(select, id.to_string())).await?.pop())
    }

    /// The match that was stored last of those played in `room`.
    pub(crate) async fn last_match_in(
        &self,
        room: RoomId,
    ) -> Result<Option<StoredMatch>, StoreError> {
        // A match's id is its room's, a hyphen and a number, and a full stop sorts after a hyphen.
        let select = with_players!(
            "SELECT position AS wanted FROM matches WHERE id > $1 AND id < $2
            ORDER BY position DESC LIMIT 1"
        );
        Ok(self.gather(sql!(select, format!("{room}-"), format!("{room}."))).await?.pop())
    }

    /// The room that an invitation led to, if a match was played in it.
    pub(crate) async fn past_room(&self, code_hash: &str) -> Result<Option<RoomId>, StoreError> {
        let select = sql!("SELECT room FROM past_invitations WHERE code = $1", code_hash);
        let room: Option<String> = select.value(self).await?;
        Ok(room.and_then(|room| room.parse().ok()))
    }

    /// Up to `count` matches before position `before`, newest first.
    pub(crate) async fn matches(
        &self,
        filter: MatchFilter<'_>,
        before: i64,
        count: usize,
    ) -> Result<Vec<StoredMatch>, StoreError> {
        let mut select = sql!(filter.select(), before, count);
        if let MatchFilter::PublicOf(player) | MatchFilter::AllOf(player) = filter {
            select = select.bind(player);
        }
        self.gather(select).await
    }

    /// Gives a match's replay, or `None` if that has been removed for its age.
    pub(crate) async fn replay(&self, stored: &StoredMatch) -> Result<Option<Bytes>, StoreError> {
        if !stored.has_replay {
            return Ok(None);
        }
        self.file(Prefix::Replays, &stored.replay).await.map(Some)
    }

    /// Runs a query that gives a row for each seat, and groups those by match.
    async fn gather(&self, select: Statement) -> Result<Vec<StoredMatch>, StoreError> {
        #[derive(Deserialize)]
        struct Key {
            position: i64,
            seat: Option<u8>,
        }
        let mut matches: Vec<StoredMatch> = Vec::new();
        for row in select.raw_rows(self.into()).await? {
            let Key { position, seat } = row.clone().read()?;
            let mut stored = match matches.pop_if(|last| last.position == position) {
                Some(same_match) => same_match,
                None => row.clone().read()?,
            };
            if seat.is_some() {
                stored.players.push(row.read()?);
            }
            matches.push(stored);
        }
        for stored in &mut matches {
            stored.winners = winners_among(&stored.players);
        }
        Ok(matches)
    }
}

fn winners_among(players: &[StoredSeat]) -> Vec<Seat> {
    let standing =
        |player: &StoredSeat| Standing { placing: player.placing.unwrap_or(0), score: 0 };
    let winners = Outcome::new(players.iter().map(standing)).winners();
    // A seat that nobody played has no row, so a place in the list need not be the seat.
    let winners: Vec<Seat> = winners.into_iter().map(|place| players[place.index()].seat).collect();
    let sides: Vec<_> = players.iter().map(|it| (it.seat, it.team, it.forfeit)).collect();
    winners_by_team(winners, &sides)
}

impl MatchFilter<'_> {
    pub(super) fn select(self) -> &'static str {
        match self {
            MatchFilter::Public => with_players!(
                "SELECT position AS wanted FROM matches WHERE public = 1 AND position < $1
                ORDER BY position DESC LIMIT $2"
            ),
            MatchFilter::PublicOf(_) => with_players!(
                "SELECT DISTINCT match_position AS wanted FROM match_players
                WHERE match_position < $1 AND player = $3 AND listed = 1
                ORDER BY match_position DESC LIMIT $2"
            ),
            MatchFilter::AllOf(_) => with_players!(
                "SELECT DISTINCT match_position AS wanted FROM match_players
                WHERE match_position < $1 AND player = $3 ORDER BY match_position DESC LIMIT $2"
            ),
        }
    }
}
