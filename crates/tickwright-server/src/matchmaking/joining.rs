//! Putting a player, or the party that they lead, in a queue.

use std::sync::Arc;

use serde_json::Value;
use tickwright_net::Phase;

use super::entry::{Entry, Stage};
use super::tickets::Tickets;
use crate::accounts::Caller;
use crate::groups::Groups;
use crate::model::{Error, Group, JoinRequest, Member, QueueSpec, points};
use crate::rooms::{RoomInfo, RoomService};

/// What the routes of the queue and of parties work with.
pub(crate) struct Matchmaking {
    pub(crate) tickets: Tickets,
    pub(crate) parties: Groups,
    pub(crate) rooms: Arc<RoomService>,
}

impl Matchmaking {
    /// Sees that the caller has a ticket. One that they have already keeps its place. With
    /// `roll_call`, their party's is not matched until each member has asked about it.
    pub(super) async fn join_queue(
        &self,
        caller: &Caller,
        queue: &QueueSpec,
        options: Option<Value>,
        roll_call: bool,
    ) -> Result<(), Error> {
        let player = &caller.signed_in()?.player.id;
        let party = self.parties.find(player).await?.filter(|party| party.members.len() > 1);
        let old = self.tickets.entries.find(player).await?;
        if let Some(party) = &party
            && let Err(not_leader) = party.check_leader(player)
        {
            return match old {
                Some(found) if found.is_waiting() => self.follow(caller, found, options).await,
                _ if self.has_match(old.as_ref()).await => Ok(()),
                _ => Err(not_leader),
            };
        }

        let own = self.check_join(caller, &queue.name, options).await?;
        if self.has_match(old.as_ref()).await {
            return Ok(());
        }
        let mut entries = vec![self.new_entry(player, own, queue).await?];
        if let Some(party) = &party {
            entries.extend(self.entries_of_followers(party, queue).await?);
            for entry in &mut entries {
                entry.party = party.players();
                entry.is_paused = roll_call && entry.player != *player;
            }
        }
        let players = entries[0].players();
        let put = |old: &mut [Option<Entry>], now| put_ticket(&entries, old, now);
        self.tickets.entries.update(&players, put).await?;
        self.tickets.announce(&players).await;
        if party.is_some() {
            // An edit keeps the party from being cleared out, and tells its members to follow.
            let now = self.parties.edit(player, |_| Ok(())).await;
            if !now.is_ok_and(|party| party.players() == players) {
                // Whoever changed it meanwhile found no ticket to cancel.
                self.tickets.cancel(player).await.ok();
            }
        }
        Ok(())
    }

    /// Has the place that a party's leader took for the caller be this sign-in's, with any new options.
    async fn follow(
        &self,
        caller: &Caller,
        found: Entry,
        options: Option<Value>,
    ) -> Result<(), Error> {
        let request = match options {
            Some(options) => self.check_join(caller, &found.queue, Some(options)).await?,
            None => {
                JoinRequest { owner: caller.join_request(None)?.owner, ..found.request.clone() }
            }
        };
        let take_over = |entry: Option<Entry>, _| match entry {
            Some(entry) if entry.waits_with(&found) => {
                Some(Entry { request: request.clone(), ..entry })
            }
            other => other,
        };
        self.tickets.entries.update_one(&found.player, take_over).await.map(drop)
    }

    async fn entries_of_followers(
        &self,
        party: &Group,
        queue: &QueueSpec,
    ) -> Result<Vec<Entry>, Error> {
        let size = party.members.len();
        let most = queue.max_party();
        if size > most {
            return Err(Error::conflict(format!(
                "this queue takes parties of up to {most}, not {size}"
            )));
        }
        let mut entries = Vec::new();
        for member @ Member { player, name, .. } in &party.members[1..] {
            if self.rooms.is_playing(player).await? {
                return Err(Error::conflict(format!("{name} is still in a match")));
            }
            let request = self.parties.vouch(member, room_info(&queue.name)).await?;
            entries.push(self.new_entry(player, request, queue).await?);
        }
        Ok(entries)
    }

    async fn check_join(
        &self,
        caller: &Caller,
        queue: &str,
        options: Option<Value>,
    ) -> Result<JoinRequest, Error> {
        self.parties.hooks.check_join(caller, room_info(queue), caller.join_request(options)?).await
    }

    async fn new_entry(
        &self,
        player: &str,
        request: JoinRequest,
        queue: &QueueSpec,
    ) -> Result<Entry, Error> {
        let rating = points(self.rooms.store.skill(player, &queue.name).await?.rating);
        let queue = queue.name.clone();
        Ok(Entry { player: player.into(), request, rating, queue, ..Entry::default() })
    }

    /// Whether an entry has been given a match that is yet to start.
    async fn has_match(&self, entry: Option<&Entry>) -> bool {
        let Some(entry) = entry else { return false };
        let Stage::Collected(seat) = &entry.stage else { return entry.is_being_seated() };
        let Ok(id) = seat.id.parse() else { return false };
        self.rooms.find(id).await.is_ok_and(|room| room.listing.phase == Phase::Waiting)
    }
}

/// Puts the entries of a `ticket` in place of its players' `old` ones. The first is the caller's.
fn put_ticket(ticket: &[Entry], old: &mut [Option<Entry>], now: i64) -> Result<(), Error> {
    if old[0].as_ref().is_some_and(Entry::is_being_seated) {
        return Ok(());
    }
    for (index, (new, old)) in ticket.iter().zip(&*old).enumerate() {
        let Some(old) = old else { continue };
        let name = new.request.name.as_deref().unwrap_or("a member");
        old.check_not_barred(if index == 0 { "you" } else { name }, now)?;
        if old.is_being_seated() {
            return Err(Error::conflict(format!("{name} has just been given a match")));
        }
    }
    let own = &ticket[0];
    let kept = old[0].as_ref().filter(|old| old.is_waiting() && old.queue == own.queue);
    let since = kept.filter(|old| old.party == own.party).map_or(now, |old| old.since);
    for (index, (new, old)) in ticket.iter().zip(old).enumerate() {
        let new = Entry { since, seen: now, ..new.clone() };
        // A member who is waiting already may have moved their place to another device.
        if index == 0 || !old.as_ref().is_some_and(|old| old.waits_with(&new)) {
            *old = Some(new);
        }
    }
    Ok(())
}

fn room_info(queue: &str) -> RoomInfo {
    RoomInfo { id: None, tag: String::new(), queue: Some(queue.into()) }
}
