//! Putting the options that a player wants for a rematch before the game's `join` hook.

use std::sync::Arc;

use tickwright_core::internal::Payload;
use tickwright_host::Host;
use tickwright_net::RematchRequest;

use super::game::RoomHooks;
use super::public::RoomInfo;
use crate::accounts::{AllSavedData, Caller};
use crate::coordination::Coordinator;
use crate::http::{Limit, Limits};
use crate::model::{Error, SeatOwner};

/// Answers the rooms of this node, which change no player's options until the hook has agreed.
pub(crate) struct RematchReviewer {
    pub(crate) host: Arc<Host>,
    pub(crate) coordinator: Arc<dyn Coordinator>,
    pub(crate) saved_data: AllSavedData,
    pub(crate) hooks: Arc<dyn RoomHooks>,
    pub(crate) limits: Arc<Limits>,
}

impl RematchReviewer {
    pub(crate) async fn review(self: Arc<Self>, request: RematchRequest) {
        let id = request.id;
        let answer = self.ask_hook(&request).await.map_err(|error| error.message);
        if let Some(room) = self.coordinator.directory().handle(id.room)
            && let Err(error) = self.host.answer_rematch(room, request, answer)
        {
            tracing::debug!(%id, %error, "a room was not told what a player may bring to its rematch");
        }
    }

    async fn ask_hook(&self, request: &RematchRequest) -> Result<Payload, Error> {
        let id = request.id.room;
        let directory = self.coordinator.directory();
        let entry = directory.entry(id).ok_or_else(Error::no_such_room)?;
        let handshake = directory.handshake(id, request.ticket);
        let handshake = handshake.ok_or_else(|| Error::unavailable("reload, and ask again"))?;
        self.limits.count_from(Limit::Seats, handshake.address)?;

        let owner = request.account.as_deref().and_then(SeatOwner::split);
        let sign_in = owner.map(|(_, sign_in)| sign_in);
        let caller = Caller::recall(handshake, sign_in, &self.saved_data).await?;
        let room = RoomInfo::of(id, &entry.label);
        self.hooks.check_rematch(&caller, room, request).await
    }
}
