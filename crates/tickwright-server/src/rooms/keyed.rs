//! Rooms that a game finds by a key of its own, such as a voice channel's id.

use std::sync::Arc;

use super::public::Invitation;
use super::service::RoomService;
use crate::model::{Error, RoomPlan, hash};

impl RoomService {
    /// Gives the open room of `key`, which is opened from `plan` if there is none.
    ///
    /// A room is opened before its key leads to it, so that nobody is sent to one that is not there.
    /// Of several that are opened at once, the database keeps one, and the others are closed.
    pub(super) async fn find_or_open(
        self: Arc<Self>,
        key: &str,
        plan: RoomPlan,
    ) -> Result<Invitation, Error> {
        let key = hash(key);
        let last = self.store.room_of_key(&key).await?;
        if let Some(invitation) = self.invitation_if_open(last.as_deref()).await? {
            return Ok(invitation);
        }
        let ours = self.new_invitation();
        self.clone().open_in_task(ours.clone(), plan, Vec::new()).await?;
        if self.store.swap_room_of_key(&key, last.as_deref(), &ours.id.to_string()).await? {
            return Ok(ours);
        }
        self.discard(ours.id).await;
        let theirs = self.store.room_of_key(&key).await?;
        let theirs = self.invitation_if_open(theirs.as_deref()).await?;
        theirs.ok_or_else(|| Error::unavailable("the room closed as it was opened; try again"))
    }

    async fn invitation_if_open(&self, room: Option<&str>) -> Result<Option<Invitation>, Error> {
        let Some(id) = room.and_then(|room| room.parse().ok()) else { return Ok(None) };
        let entry = self.coordinator.find_room(id).await?;
        Ok(entry.map(|entry| self.invitation_to(id, &entry.label)))
    }
}
