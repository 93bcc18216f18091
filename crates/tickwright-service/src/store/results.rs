//! Storing a match, and with it the ratings that it changes.

use std::collections::BTreeMap;

use axum::body::Bytes;
use serde::Deserialize;
use tickwright_core::{Ending, Standing};
use tickwright_net::MatchId;

use super::files::Shelf;
use super::players::DELETED_NAME;
use super::sql::{Transaction, sql};
use super::{Store, StoreError};
use crate::clock::now_ms;
use crate::competition::{Skill, rate};
use crate::rooms::Label;

/// A match that has ended, ready to be stored.
pub(crate) struct NewMatch {
    pub(crate) id: MatchId,
    pub(crate) rules: String,
    pub(crate) ending: Ending,
    pub(crate) ticks: u32,
    pub(crate) tick_rate: u32,
    pub(crate) label: Label,
    pub(crate) seats: Vec<Seated>,
    pub(crate) replay: Bytes,
}

pub(crate) struct Seated {
    pub(crate) seat: u8,
    pub(crate) name: String,
    pub(crate) player: Option<String>,
    pub(crate) bot: bool,
    pub(crate) standing: Option<Standing>,
    /// How many did better, if the match is to be rated.
    pub(crate) rank: Option<usize>,
}

#[derive(Deserialize)]
struct Locked {
    account: Option<String>,
    rating: i64,
    uncertainty: i64,
}

impl Store {
    /// Stores a match and its replay, unless its id is there already. The file goes first, so that
    /// no row ever names a replay that is missing. If it is to be announced, it starts unheard.
    ///
    /// Gives false, and stores no row, if the epoch in which it was played has been fenced.
    pub(crate) async fn put_match(
        &self,
        new: &NewMatch,
        announce: bool,
    ) -> Result<bool, StoreError> {
        let replay = self.files.put(Shelf::Replays, new.replay.clone()).await?;
        let (mut transaction, label) = (self.begin().await?, &new.label);
        if let Some(epoch) = label.epoch {
            // The lock makes whoever fences the epoch wait, and then see this result.
            let hold = sql!("SELECT epoch FROM epochs WHERE epoch = $1 FOR KEY SHARE", epoch);
            if hold.value::<i64>(&mut transaction).await?.is_none() {
                return Ok(false);
            }
        }
        // Players are locked first, so that each one's matches are numbered as they are rated.
        let players = lock_players(&new.seats, &mut transaction).await?;
        let insert = sql!(
            "INSERT INTO matches (id, rules, ending, ticks, tick_rate, public, ranked, ended_at, replay)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO NOTHING RETURNING position",
            new.id.to_string(),
            &new.rules,
            new.ending.as_str(),
            new.ticks,
            new.tick_rate,
            label.public,
            label.ranked,
            now_ms(),
            replay,
        );
        let Some(position) = insert.value::<i64>(&mut transaction).await? else { return Ok(true) };
        put_seats(new, position, &players, &mut transaction).await?;
        if announce {
            let insert = "INSERT INTO unheard_matches VALUES ($1, $2, 0, 0)";
            sql!(insert, position, &label.tag).run(&mut transaction).await?;
        }
        transaction.commit().await.map(|()| true)
    }
}

/// Locks in order of id, so that two results cannot wait for each other.
async fn lock_players(
    seats: &[Seated],
    transaction: &mut Transaction,
) -> Result<BTreeMap<String, Locked>, StoreError> {
    let mut ids = Vec::from_iter(seats.iter().filter_map(|seat| seat.player.clone()));
    ids.sort();
    let mut locked = BTreeMap::new();
    for id in ids {
        let lock =
            "UPDATE players SET admin = admin WHERE id = $1 RETURNING account, rating, uncertainty";
        locked.extend(sql!(lock, &id).row(&mut *transaction).await?.map(|player| (id, player)));
    }
    Ok(locked)
}

async fn put_seats(
    new: &NewMatch,
    position: i64,
    players: &BTreeMap<String, Locked>,
    transaction: &mut Transaction,
) -> Result<(), StoreError> {
    let find = |seat: &Seated| players.get_key_value(seat.player.as_ref()?);
    // Someone who has deleted their account meanwhile still counts for the others, as a newcomer.
    let skill = |seat: &Seated| {
        let of = |it: &Locked| Skill { rating: it.rating, uncertainty: it.uncertainty };
        find(seat).map(|(_, player)| of(player)).unwrap_or_default()
    };
    let field = Vec::from_iter(new.seats.iter().filter_map(|seat| Some((skill(seat), seat.rank?))));
    let is_draw = field.iter().all(|(_, rank)| *rank == 0);
    let mut skills = rate(&field).into_iter();
    for seat in &new.seats {
        let (id, player) = find(seat).unzip();
        let after = seat.rank.and_then(|_| skills.next()).filter(|_| id.is_some());
        let insert = sql!(
            "INSERT INTO match_players (match_position, seat, name, account, bot, place, score, player,
                listed, rating_before, rating_after)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
            position,
            seat.seat,
            if seat.player.is_some() && id.is_none() { DELETED_NAME } else { &seat.name },
            player.and_then(|player| player.account.as_ref()),
            seat.bot,
            seat.rank.map(|rank| rank as u8 + 1).or(seat.standing.map(|it| it.placing)),
            seat.standing.map(|it| it.score),
            id,
            new.label.public,
            after.map(|_| skill(seat).rating),
            after.map(|it| it.rating),
        );
        insert.run(&mut *transaction).await?;
        if let Some(Skill { rating, uncertainty }) = after {
            let update = "UPDATE players SET rating = $1, uncertainty = $2,
                ranked_matches = ranked_matches + 1, ranked_wins = ranked_wins + $3 WHERE id = $4";
            let has_won = seat.rank == Some(0) && !is_draw;
            sql!(update, rating, uncertainty, has_won, id).run(&mut *transaction).await?;
        }
    }
    Ok(())
}
