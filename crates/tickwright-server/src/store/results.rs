//! Storing a match, and with it the ratings that it changes.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde_json::json;
use tickwright_core::{Ending, Seat, Standing};
use tickwright_net::{Forfeit, MatchId};

use super::error::StoreError;
use super::files::Prefix;
use super::handle::Store;
use super::ratings::{count_match, read_skill};
use super::sql::{Transaction, sql};
use crate::clock::now_ms;
use crate::model::{Contestant, DELETED_NAME, RoomLabel, Skill, rate};

/// A match that has ended, ready to be stored.
pub(crate) struct NewMatch {
    pub(crate) id: MatchId,
    pub(crate) rules: String,
    pub(crate) ending: Ending,
    pub(crate) ticks: u32,
    pub(crate) tick_rate: u32,
    pub(crate) label: RoomLabel,
    pub(crate) seats: Vec<NewSeat>,
    pub(crate) replay: Bytes,
}

/// One seat of a [`NewMatch`].
pub(crate) struct NewSeat {
    pub(crate) seat: u8,
    pub(crate) name: String,
    pub(crate) player: Option<String>,
    pub(crate) bot: bool,
    pub(crate) standing: Option<Standing>,
    /// How many did better, if the match is to be rated.
    pub(crate) rank: Option<usize>,
    pub(crate) forfeit: Option<Forfeit>,
    pub(crate) figures: BTreeMap<&'static str, i32>,
}

struct LockedPlayer {
    id: String,
    account: Option<String>,
    /// On the match's ladder, if it is ranked.
    skill: Skill,
}

impl Store {
    /// Stores a match and its replay, unless its id is there already. The file goes first, so that
    /// no row ever names a replay that is missing. With `for_hook`, it is queued for the game's hook.
    ///
    /// Gives false, and stores no row, if the epoch in which it was played has been fenced.
    pub(crate) async fn put_match(
        &self,
        new: &NewMatch,
        for_hook: bool,
    ) -> Result<bool, StoreError> {
        let replay = self.files.put(Prefix::Replays, new.replay.clone()).await?;
        let label = &new.label;
        let mut transaction = self.begin().await?;
        if let Some(epoch) = label.epoch {
            // The lock makes whoever fences the epoch wait, and then see this result.
            let hold = sql!("SELECT epoch FROM epochs WHERE epoch = $1 FOR KEY SHARE", epoch);
            if hold.value::<i64>(&mut transaction).await?.is_none() {
                return Ok(false);
            }
        }
        // Players are locked first, so that each one's matches are numbered as they are rated.
        let players = lock_players(new, &mut transaction).await?;
        let insert = sql!(
            "INSERT INTO matches (id, rules, ending, ticks, tick_rate, public, ranked, ended_at, replay, queue)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (id) DO NOTHING RETURNING position",
            new.id.to_string(),
            &new.rules,
            new.ending.as_str(),
            new.ticks,
            new.tick_rate,
            label.public,
            label.ranked,
            now_ms(),
            replay,
            &label.queue,
        );
        let Some(position) = insert.value::<i64>(&mut transaction).await? else { return Ok(true) };
        put_seats(new, position, &players, &mut transaction).await?;
        let invitation = "INSERT INTO past_invitations VALUES ($1, $2) ON CONFLICT DO NOTHING";
        sql!(invitation, &label.code, new.id.room.to_string()).run(&mut transaction).await?;
        if for_hook {
            let insert = "INSERT INTO unheard_matches VALUES ($1, $2, 0, 0)";
            sql!(insert, position, &label.tag).run(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(true)
    }
}

/// Locks the players of a match in order of id, so that two results cannot wait for each other.
async fn lock_players(
    new: &NewMatch,
    transaction: &mut Transaction,
) -> Result<BTreeMap<String, LockedPlayer>, StoreError> {
    let mut ids: Vec<String> = new.seats.iter().filter_map(|seat| seat.player.clone()).collect();
    ids.sort();
    let mut locked = BTreeMap::new();
    for id in ids {
        let lock = sql!("UPDATE players SET admin = admin WHERE id = $1 RETURNING account", &id);
        if let Some(account) = lock.value(&mut *transaction).await? {
            let mut skill = Skill::default();
            if new.label.ranked {
                skill = read_skill(&id, &new.label.queue, transaction.into()).await?;
            }
            locked.insert(id.clone(), LockedPlayer { id, account, skill });
        }
    }
    Ok(locked)
}

async fn put_seats(
    new: &NewMatch,
    position: i64,
    players: &BTreeMap<String, LockedPlayer>,
    transaction: &mut Transaction,
) -> Result<(), StoreError> {
    let player_of = |seat: &NewSeat| players.get(seat.player.as_ref()?);
    let team_of = |seat: &NewSeat| Seat(seat.seat).team(new.label.teams);
    let contestant = |seat: &NewSeat| {
        Some(Contestant {
            // Someone who has deleted their account meanwhile counts for the others as a newcomer.
            skill: player_of(seat).map(|player| player.skill).unwrap_or_default(),
            rank: seat.rank?,
            team: team_of(seat).unwrap_or(seat.seat),
            has_forfeited: seat.forfeit.is_some(),
        })
    };
    let contestants: Vec<Contestant> = new.seats.iter().filter_map(contestant).collect();
    let is_first = |contestant: &Contestant| contestant.rank_among(&contestants) == 0;
    let first: Vec<&Contestant> = contestants.iter().filter(|it| is_first(it)).collect();
    let is_draw = contestants.iter().all(|it| first.iter().any(|best| best.team == it.team));
    let mut ratings = contestants.iter().zip(rate(&contestants));

    for seat in &new.seats {
        let player = player_of(seat);
        let rated = player.zip(if seat.rank.is_some() { ratings.next() } else { None });
        let is_deleted = seat.player.is_some() && player.is_none();
        let rated_placing = seat.rank.map(|rank| rank as u8 + 1);
        let insert = sql!(
            "INSERT INTO match_players (match_position, seat, name, account, bot, place, score, player,
                listed, rating_before, rating_after, forfeit, ladder, team, figures)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)",
            position,
            seat.seat,
            if is_deleted { DELETED_NAME } else { &seat.name },
            player.and_then(|player| player.account.as_ref()),
            seat.bot,
            rated_placing.or(seat.standing.map(|standing| standing.placing)),
            seat.standing.map(|standing| standing.score),
            player.map(|player| &player.id),
            new.label.public,
            rated.map(|(player, _)| player.skill.rating),
            rated.map(|(_, (_, skill))| skill.rating),
            seat.forfeit.map(Forfeit::as_str),
            &new.label.queue,
            team_of(seat),
            json!(seat.figures).to_string(),
        );
        insert.run(&mut *transaction).await?;
        if let Some((player, (contestant, skill))) = rated {
            let has_won = is_first(contestant) && !is_draw;
            count_match(&player.id, &new.label.queue, skill, has_won, transaction).await?;
        }
    }
    Ok(())
}
