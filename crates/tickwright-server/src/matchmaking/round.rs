//! One round of matchmaking, from the entries as they are kept to the matches to open.

use std::collections::HashMap;

use super::entries::StoredEntry;
use super::entry::Entry;
use super::lineup::{Ticket, make_lineups};
use crate::model::{JoinRequest, QueueSpec, Queues, SeatOwner, new_id};

/// What a round has found to do.
pub(super) struct Round<'a> {
    pub(super) abandoned: Vec<StoredEntry>,
    pub(super) matches: Vec<PlannedMatch<'a>>,
}

/// A match that can be opened, unless one of its entries has changed since it was read.
pub(super) struct PlannedMatch<'a> {
    pub(super) queue: &'a QueueSpec,
    /// The players of each team. A match without teams is one team.
    pub(super) teams: Vec<Vec<StoredEntry>>,
}

impl Round<'_> {
    pub(super) fn plan(texts: Vec<String>, queues: &Queues, now: i64) -> Round<'_> {
        let mut abandoned = Vec::new();
        let mut by_queue: HashMap<String, Vec<StoredEntry>> = HashMap::new();
        for stored in texts.into_iter().filter_map(StoredEntry::parse) {
            if stored.entry.is_abandoned(now) {
                abandoned.push(stored);
            } else if stored.entry.is_waiting() && !stored.entry.is_paused {
                by_queue.entry(stored.entry.queue.clone()).or_default().push(stored);
            }
        }
        let mut matches = Vec::new();
        for queue in queues.0.iter() {
            let waiting = by_queue.remove(&queue.name).unwrap_or_default();
            matches.extend(plan_matches(waiting, queue, now));
        }
        Round { abandoned, matches }
    }
}

fn plan_matches(waiting: Vec<StoredEntry>, queue: &QueueSpec, now: i64) -> Vec<PlannedMatch<'_>> {
    let mut parties = gather_parties(waiting);
    let tickets: Vec<Ticket> = parties.iter().map(|party| ticket_of(party, now)).collect();
    let mut matches = Vec::new();
    for lineup in make_lineups(&tickets, queue) {
        let players_of = |team: Vec<usize>| {
            team.into_iter().flat_map(|index| std::mem::take(&mut parties[index])).collect()
        };
        matches.push(PlannedMatch { queue, teams: lineup.into_iter().map(players_of).collect() });
    }
    matches
}

/// Puts together the entries of each ticket that is whole, with the longest wait first.
fn gather_parties(waiting: Vec<StoredEntry>) -> Vec<Vec<StoredEntry>> {
    let mut whole = Vec::new();
    let mut partial: HashMap<(Vec<String>, i64), Vec<StoredEntry>> = HashMap::new();
    for stored in waiting {
        let Entry { party, since, .. } = &stored.entry;
        if party.is_empty() {
            whole.push(vec![stored]);
        } else {
            partial.entry((party.clone(), *since)).or_default().push(stored);
        }
    }
    whole.extend(partial.into_values().filter(|party| party.len() == party[0].entry.party.len()));
    whole.sort_by_cached_key(|party| party[0].entry.since);
    whole
}

fn ticket_of(party: &[StoredEntry], now: i64) -> Ticket {
    let total: i64 = party.iter().map(|stored| stored.entry.rating).sum();
    let first = &party[0].entry;
    Ticket {
        players: party.len(),
        rating: total / party.len() as i64,
        range: first.range(now),
        waited_seconds: first.waited_seconds(now),
    }
}

/// For the benchmark: makes up this many `players` who wait for 2 against 2, half of them in parties.
/// Each call of what it gives plans a round with them, and gives the number of matches.
#[doc(hidden)]
pub fn matchmaking_round(players: usize) -> impl Fn() -> usize {
    let mut rng = tickwright_core::Rng::new(1);
    let mut texts = Vec::new();
    while texts.len() < players {
        let is_party = rng.chance(33);
        let ids = if is_party { vec![new_id(), new_id()] } else { vec![new_id()] };
        let since = -i64::from(rng.below(20_000));
        for id in &ids {
            let owner = Some(SeatOwner { player: id.clone(), sign_in: new_id() });
            let entry = Entry {
                player: id.clone(),
                request: JoinRequest { name: Some(id.clone()), owner, ..JoinRequest::default() },
                rating: (rng.range(500..=1000) + rng.range(500..=1000)).into(),
                since,
                queue: "doubles".into(),
                party: if is_party { ids.clone() } else { Vec::new() },
                ..Entry::default()
            };
            texts.push(StoredEntry::new(entry).text);
        }
    }
    let doubles = QueueSpec { name: "doubles".into(), settings: None, players: 4..=4, teams: 2 };
    let queues = Queues([doubles].into());
    move || Round::plan(texts.clone(), &queues, 0).matches.len()
}
