use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use tickwright_core::Game;

use super::public::{Invitation, NewRoom};
use super::service::RoomService;
use crate::accounts::{AllSavedData, SavedData};
use crate::model::Refusal;

/// Opens rooms on a running server, and reaches its players' data. [`Hooks`](crate::Hooks) are handed one.
pub struct Rooms<G: Game>(Arc<RoomService>, PhantomData<fn() -> G>);

impl<G: Game> Rooms<G> {
    /// Opens a room with nobody in it, which waits 30 minutes for its players and survives a restart.
    ///
    /// ```
    /// # use tickwright_core::Game;
    /// # use tickwright_server::{NewRoom, Refusal, Rooms};
    /// async fn open_final<G: Game>(rooms: &Rooms<G>) -> Result<String, Refusal> {
    ///     let mut room = NewRoom::default();
    ///     room.tag = "final".into();
    ///     let invitation = rooms.create(room).await?;
    ///     Ok(format!("/room/{}", invitation.code))
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// The game does not take these settings, seats, bots or ladder; the tag is over 1 KiB; or the server is
    /// full or draining. The refusal says which.
    pub async fn create(&self, room: NewRoom<G>) -> Result<Invitation, Refusal> {
        let invitation = self.0.new_invitation();
        let plan = room.into_plan().map_err(Refusal)?;
        let opened = self.0.clone().open_in_task(invitation.clone(), plan, Vec::new()).await;
        opened.map_err(Refusal)?;
        Ok(invitation)
    }

    /// Gives the room that is open for `key`, or else opens `room` for it as
    /// [`create`](Rooms::create) does. All who ask with one key get one invitation, on any node and
    /// across a restart, until that room closes.
    ///
    /// ```
    /// # use tickwright_core::Game;
    /// # use tickwright_server::{NewRoom, Refusal, Rooms};
    /// async fn room_of_channel<G: Game>(rooms: &Rooms<G>, channel: &str) -> Result<String, Refusal> {
    ///     let invitation = rooms.find_or_create(channel, NewRoom::default()).await?;
    ///     Ok(format!("/room/{}", invitation.code))
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// It fails as [`create`](Rooms::create) does, and while the database is away.
    pub async fn find_or_create(&self, key: &str, room: NewRoom<G>) -> Result<Invitation, Refusal> {
        let plan = room.into_plan().map_err(Refusal)?;
        self.0.clone().find_or_open(key, plan).await.map_err(Refusal)
    }

    /// The saved data of the player with this id, such as a [`MatchPlayer`](crate::MatchPlayer) has.
    pub fn saved_data(&self, player: &str) -> SavedData {
        AllSavedData::new(self.0.store.clone(), self.0.coordinator.clone()).of(player)
    }

    pub(crate) fn of(service: Arc<RoomService>) -> Self {
        Rooms(service, PhantomData)
    }
}

impl<G: Game> Clone for Rooms<G> {
    fn clone(&self) -> Self {
        Rooms::of(self.0.clone())
    }
}

impl<G: Game> fmt::Debug for Rooms<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rooms").field(&G::NAME).finish()
    }
}
