//! Bringing back the rooms that a journal holds.

use futures_util::{StreamExt, TryStreamExt, stream};
use tickwright_core::Replay;
use tickwright_net::{MatchId, SavedMatch};

use super::service::RoomService;
use crate::accounts::Revoker;
use crate::coordination::Revocation;
use crate::model::{Epoch, RoomLabel, SeatOwner};
use crate::store::StoreError;

const ROOMS_AT_ONCE: usize = 8;

/// A match from a journal, and what the database says of it.
struct Checked {
    saved: SavedMatch,
    /// Whether the database has got ahead of the journal.
    is_outdated: bool,
    /// The sign-ins in its room that have ended.
    signed_out: Vec<String>,
    /// The players in its room whose accounts have been deleted.
    deleted: Vec<String>,
}

/// What became of a match's room.
#[derive(PartialEq)]
enum Recovered {
    Restored,
    /// It could not be rebuilt.
    Abandoned,
    /// It was not needed any more.
    Closed,
}

impl RoomService {
    /// Rebuilds the rooms of `matches`, and has those that have ended stored. With an `epoch` they
    /// come from another node, and are not yet in this one's journal.
    ///
    /// It asks the database all that it must before it changes anything, so it can be tried again.
    pub(crate) async fn recover(
        &self,
        matches: Vec<SavedMatch>,
        epoch: Option<Epoch>,
    ) -> Result<(), StoreError> {
        let checks = stream::iter(matches).map(|saved| self.check(saved));
        let checked: Vec<Checked> = checks.buffered(ROOMS_AT_ONCE).try_collect().await?;

        let mut rooms = Vec::new();
        let mut ended_sign_ins = Vec::new();
        let mut deleted_players = Vec::new();
        for Checked { mut saved, is_outdated, signed_out, deleted } in checked {
            relabel(&mut saved, epoch);
            if epoch.is_some() {
                self.local.host.adopt(&saved);
            }
            rooms.push(self.recover_match(saved, is_outdated));
            ended_sign_ins.extend(signed_out);
            deleted_players.extend(deleted);
        }
        let outcomes: Vec<Recovered> = stream::iter(rooms).buffered(ROOMS_AT_ONCE).collect().await;
        for deleted_player in deleted_players {
            self.revoker.apply_here(Revocation::Name { deleted_player });
        }
        if !ended_sign_ins.is_empty() {
            self.revoker
                .apply_here(Revocation::SignIns(ended_sign_ins, Revoker::SIGNED_OUT.into()));
        }

        let restored = outcomes.iter().filter(|it| **it == Recovered::Restored).count();
        let abandoned = outcomes.iter().filter(|it| **it == Recovered::Abandoned).count();
        if restored + abandoned > 0 {
            tracing::info!(restored, abandoned, "rooms recovered from the journal");
        }
        Ok(())
    }

    async fn check(&self, saved: SavedMatch) -> Result<Checked, StoreError> {
        // The database gets ahead while the journal cannot be written. Playing on would then give a
        // second result the id of one that is final.
        let mut next_result: MatchId = saved.id();
        if saved.has_ended() {
            next_result.number = next_result.number.saturating_add(1);
        }
        let is_outdated = self.store.find_match(next_result).await?.is_some();

        let owners: Vec<(&str, &str)> = saved.accounts().filter_map(SeatOwner::split).collect();
        let mut signed_out = Vec::new();
        let mut deleted = Vec::new();
        for (player, sign_in) in owners {
            if self.store.signed_in(sign_in).await?.is_some() {
                continue;
            }
            signed_out.push(sign_in.to_owned());
            if self.store.player(player).await?.is_none() {
                deleted.push(player.to_owned());
            }
        }
        Ok(Checked { saved, is_outdated, signed_out, deleted })
    }

    async fn recover_match(&self, saved: SavedMatch, is_outdated: bool) -> Recovered {
        let outcome = if !saved.is_room_open() {
            Recovered::Closed
        } else if is_outdated {
            self.local.host.discard(&saved);
            self.coordinator.directory().remove(saved.id().room);
            Recovered::Closed
        } else {
            self.rebuild_room(&saved).await
        };
        // Only now, so that the room is there to be told that its result is final.
        if saved.awaits_storage() {
            self.local.ended.push(saved);
        }
        outcome
    }

    async fn rebuild_room(&self, saved: &SavedMatch) -> Recovered {
        let id = saved.id();
        let label = RoomLabel::parse(saved.label());
        let wait = label.wait();
        let directory = self.coordinator.directory();
        directory.insert(id.room, label);
        match self.local.factory.restore(saved.clone(), wait).await {
            Ok(handle) => {
                directory.set_handle(handle);
                Recovered::Restored
            }
            Err(error) => {
                tracing::warn!(%id, %error, "a room cannot be rebuilt; a match running in it is no contest");
                self.local.host.abandon(saved);
                directory.remove(id.room);
                Recovered::Abandoned
            }
        }
    }
}

/// Notes in a match's label which epoch holds it, and for a ranked one where it was rebuilt.
fn relabel(saved: &mut SavedMatch, epoch: Option<Epoch>) {
    let mut label = RoomLabel { epoch, ..RoomLabel::parse(saved.label()) };
    if label.ranked && !saved.has_ended() {
        let tick = Replay::read(saved.replay()).map_or(0, |replay| replay.ticks());
        label.note_resumption(tick);
    }
    saved.set_label(label.to_json());
    saved.set_resumed_at(label.resumed_at);
}
