//! A ticket's life once it is in the queue: being asked about, cancelled, or let down by its match.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use tickwright_net::NoShows;
use utoipa::ToSchema;

use super::entries::Entries;
use super::entry::{Entry, Stage};
use crate::clock::{millis, now_ms};
use crate::coordination::Coordinator;
use crate::model::{Error, ErrorKind, Event, SeatGrant, SeatOwner};

const BOT_OFFER_SECONDS: i64 = 15;
/// An entry is written this seldom, so that being asked about rarely spoils a match being made.
const RENEWAL_MS: i64 = 3000;
/// How long someone who did not come to their match may not queue.
const NO_SHOW_WAIT: Duration = Duration::from_secs(30);

/// Every player's place in a queue.
#[derive(Clone)]
pub(crate) struct Tickets {
    pub(super) entries: Entries,
    /// Whether the game has a bot to offer to someone who waits long.
    has_bot: bool,
}

/// A place in a queue.
#[derive(Serialize, ToSchema)]
pub(crate) struct QueueTicket {
    /// The queue's name, which is empty for the unnamed one.
    queue: String,
    /// How many players share the ticket.
    party_size: usize,
    /// The names of those of them who have yet to ask about it. Until they have, it is not matched.
    waiting_for: Vec<String>,
    waited_seconds: i64,
    /// The caller's, on this queue's ladder.
    rating: i64,
    /// How far from that an opponent may be by now.
    range: i64,
    /// Whether nobody has come for a while, and the game has a bot to play instead.
    offer_bot: bool,
    /// There once a match has been made.
    #[schema(required)]
    seat: Option<SeatGrant>,
    /// Whether a match has been made, and its seat is for another browser, which joined later.
    matched_elsewhere: bool,
}

impl Tickets {
    pub(crate) fn new(coordinator: Arc<dyn Coordinator>, has_bot: bool) -> Tickets {
        Tickets { entries: Entries(coordinator), has_bot }
    }

    /// Shows a player's ticket. If it is `sign_in`'s, that keeps it alive or hands its seat over.
    pub(crate) async fn poll(&self, player: &str, sign_in: &str) -> Result<QueueTicket, Error> {
        let collect = |entry: Option<Entry>, _| {
            let entry = entry?;
            Some(match &entry.stage {
                Stage::Seated(seat) if entry.sign_in() == sign_in => {
                    Entry { stage: Stage::Collected(seat.clone()), ..entry }
                }
                _ => entry,
            })
        };
        let entry = self.entries.update_one(player, collect).await?;
        let Some(own) = entry.as_ref().filter(|own| own.is_waiting() && own.sign_in() == sign_in)
        else {
            return self.show(entry, sign_in);
        };
        let entries = self.renew(own).await?;
        let paused = entries.iter().flatten().filter(|entry| entry.is_paused);
        let waiting_for = paused.filter_map(|entry| entry.request.name.clone()).collect();
        Ok(QueueTicket { waiting_for, ..self.show(entry_of(player, &entries), sign_in)? })
    }

    /// Takes a player out of the queue, and their party with them.
    pub(super) async fn cancel(&self, player: &str) -> Result<(), Error> {
        let Some(found) = self.entries.find(player).await? else { return Ok(()) };
        let cancel = |entries: &mut [Option<Entry>], now| {
            let Some(own) = entry_of(player, entries) else { return Ok(()) };
            if own.is_being_seated() {
                return Err(Error::new(ErrorKind::MatchMade, "a match has already been made"));
            }
            for entry in entries.iter_mut().flatten().filter(|entry| entry.waits_with(&own)) {
                *entry = entry.clone().cancelled(now);
            }
            Ok(())
        };
        let players = found.players();
        self.entries.update(&players, cancel).await?;
        self.announce(&players).await;
        Ok(())
    }

    /// Makes those who did not come to a ranked match wait, and gives the others their places back.
    pub(crate) async fn handle_no_shows(self, NoShows { room, absent, let_down }: NoShows) {
        let players = |accounts: Vec<String>| -> Vec<String> {
            accounts.iter().filter_map(|account| SeatOwner::player_in(account)).collect()
        };
        let absent = players(absent);
        let let_down = players(let_down);
        let room = room.to_string();
        let is_in_room = |entry: &Entry| entry.seat().is_some_and(|seat| seat.id == room);
        let bar = |entries: &mut [Option<Entry>], now| {
            let barred_until = Some(now + millis(NO_SHOW_WAIT));
            for (entry, player) in entries.iter_mut().zip(&absent) {
                // Someone who has another match by now is left to come to that.
                if entry
                    .as_ref()
                    .is_none_or(|it| is_in_room(it) || matches!(it.stage, Stage::Waiting))
                {
                    let barred = Entry { player: player.clone(), barred_until, ..Entry::default() };
                    *entry = Some(barred.cancelled(now));
                }
            }
            Ok(())
        };
        let put_back = |entries: &mut [Option<Entry>], now| {
            for entry in entries.iter_mut().flatten().filter(|entry| is_in_room(entry)) {
                *entry =
                    Entry { stage: Stage::Waiting, is_paused: true, seen: now, ..entry.clone() };
            }
            Ok(())
        };
        let barred = self.entries.update(&absent, bar).await;
        let back = self.entries.update(&let_down, put_back).await;
        if let Err(why) = barred.and(back) {
            tracing::warn!(room, %why, "the queue did not hear that a player missed a match");
        }
        self.announce(&[absent, let_down].concat()).await;
    }

    pub(super) async fn announce(&self, players: &[String]) {
        self.entries.0.notify(players, Event::Queue).await;
    }

    /// Notes that the player of `found` is there, keeps their whole ticket alive, and gives its entries.
    /// A ticket that has lost one of its party is cancelled.
    async fn renew(&self, found: &Entry) -> Result<Vec<Option<Entry>>, Error> {
        let renew = |entries: &mut [Option<Entry>], now| {
            let is_of_ticket = |entry: &Entry| entry.waits_with(found);
            let is_whole = entries.iter().all(|entry| entry.as_ref().is_some_and(is_of_ticket));
            for entry in entries.iter_mut().flatten().filter(|entry| is_of_ticket(entry)) {
                entry.is_paused &= entry.player != found.player;
                if !is_whole {
                    *entry = entry.clone().cancelled(now);
                } else if now - entry.seen >= RENEWAL_MS {
                    entry.seen = now;
                }
            }
            Ok(())
        };
        self.entries.update(&found.players(), renew).await
    }

    fn show(&self, entry: Option<Entry>, sign_in: &str) -> Result<QueueTicket, Error> {
        let Some(entry) = entry else {
            return Err(Error::new(ErrorKind::NotInQueue, "you are not in the queue"));
        };
        let now = now_ms();
        entry.check_not_barred("you", now)?;
        if entry.is_cancelled() {
            let why = "the search was cancelled, and you are not in the queue";
            return Err(Error::new(ErrorKind::QueueCancelled, why));
        }
        let waited_seconds = entry.waited_seconds(now);
        let seat = match &entry.stage {
            Stage::Collected(seat) if entry.sign_in() == sign_in => Some(seat.clone()),
            _ => None,
        };
        let has_seat = entry.seat().is_some();
        let is_overdue = !has_seat && entry.party.is_empty() && waited_seconds >= BOT_OFFER_SECONDS;
        Ok(QueueTicket {
            party_size: entry.party.len().max(1),
            waiting_for: Vec::new(),
            waited_seconds,
            rating: entry.rating,
            range: entry.range(now),
            offer_bot: self.has_bot && is_overdue,
            seat,
            matched_elsewhere: has_seat && entry.sign_in() != sign_in,
            queue: entry.queue,
        })
    }
}

fn entry_of(player: &str, entries: &[Option<Entry>]) -> Option<Entry> {
    entries.iter().flatten().find(|entry| entry.player == player).cloned()
}
