//! Bringing back the rooms that a journal holds.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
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

        let mut open_rooms = Vec::new();
        let mut unstored = Vec::new();
        let mut ended_sign_ins = Vec::new();
        let mut deleted_players = Vec::new();
        for Checked { mut saved, is_outdated, signed_out, deleted } in checked {
            relabel(&mut saved, epoch);
            if epoch.is_some() {
                self.local.host.adopt(&saved);
            }
            if saved.awaits_storage() {
                unstored.push(saved.clone());
            }
            if saved.is_room_open() && is_outdated {
                self.local.host.discard(&saved);
                self.coordinator.directory().remove(saved.id().room);
            } else if saved.is_room_open() {
                open_rooms.push(Arc::new(saved));
            }
            ended_sign_ins.extend(signed_out);
            deleted_players.extend(deleted);
        }
        self.rebuild_rooms(open_rooms).await;
        // Only now, so that a room is there to be told that its result is final.
        for saved in unstored {
            self.local.ended.push(saved);
        }
        for deleted_player in deleted_players {
            self.revoker.apply_here(Revocation::Name { deleted_player });
        }
        if !ended_sign_ins.is_empty() {
            self.revoker
                .apply_here(Revocation::SignIns(ended_sign_ins, Revoker::SIGNED_OUT.into()));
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

    async fn rebuild_rooms(&self, rooms: Vec<Arc<SavedMatch>>) {
        let directory = self.coordinator.directory();
        let mut requests = Vec::new();
        for saved in &rooms {
            let label = RoomLabel::parse(saved.label());
            requests.push((saved.clone(), label.wait()));
            directory.insert(saved.id().room, label, None);
        }
        let outcomes = self.local.factory.restore(requests).await;

        let mut abandoned = 0;
        for (saved, outcome) in rooms.iter().zip(outcomes) {
            let id = saved.id();
            match outcome {
                Ok(handle) => directory.set_handle(handle),
                Err(error) => {
                    tracing::warn!(%id, %error, "a room cannot be rebuilt; a match running in it is no contest");
                    self.local.host.abandon(saved);
                    directory.remove(id.room);
                    abandoned += 1;
                }
            }
        }
        if !rooms.is_empty() {
            let restored = rooms.len() - abandoned;
            tracing::info!(restored, abandoned, "rooms recovered from the journal");
        }
    }
}

/// Notes in a match's label which epoch holds it, and for a ranked one where it was rebuilt.
fn relabel(saved: &mut SavedMatch, epoch: Option<Epoch>) {
    let mut label = RoomLabel { epoch, ..RoomLabel::parse(saved.label()) };
    if label.ranked && !saved.has_ended() {
        label.note_resumption(saved.ticks());
    }
    saved.set_label(label.to_json());
    saved.set_resumed_at(label.resumed_at);
}
