//! What rooms need of the game.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;
use tickwright_core::Seat;
use tickwright_core::internal::Payload;
use tickwright_host::{HostError, RoomHandle};
use tickwright_net::{RematchRequest, RoomId, SavedMatch, Wait};

use super::public::RoomInfo;
use crate::accounts::Caller;
use crate::model::{Error, JoinRequest, Reservation, RoomLabel, RoomPlan, Shape};

/// The game's say in what players ask for.
#[async_trait]
pub(crate) trait RoomHooks: Send + Sync {
    /// How many seats a room has, if a player asks for one with these settings and does not say.
    fn default_seats(&self, settings: Option<Value>, bots: usize) -> Result<u8, Error>;

    /// Checks settings against the rules alone.
    fn check_settings(&self, settings: Option<Value>) -> Result<Shape, Error>;

    /// Checks options against the rules alone, and gives them with every default filled in.
    fn check_options(&self, options: Option<Value>) -> Result<Option<Value>, Error>;

    fn has_bot(&self, level: u8) -> bool;

    /// Checks a room that a player asks for, and lets the `create` hook change or refuse it.
    async fn check_room(&self, caller: &Caller, plan: RoomPlan) -> Result<RoomPlan, Error>;

    /// Checks a request for a seat, and lets the `join` hook change or refuse it.
    async fn check_join(
        &self,
        caller: &Caller,
        room: RoomInfo,
        request: JoinRequest,
    ) -> Result<JoinRequest, Error>;

    /// Lets the `join` hook change or refuse the options that a player wants for a rematch.
    async fn check_rematch(
        &self,
        caller: &Caller,
        room: RoomInfo,
        request: &RematchRequest,
    ) -> Result<Payload, Error>;
}

/// Puts the game's rooms and players on this node's shards.
#[async_trait]
pub(crate) trait RoomFactory: Send + Sync {
    /// Opens a room, and gives the seats of its first players in their order.
    async fn open(
        &self,
        id: RoomId,
        plan: RoomPlan,
        label: RoomLabel,
        first: Vec<Reservation>,
    ) -> Result<(RoomHandle, Vec<Seat>), Error>;

    /// Keeps a seat in a room that is open.
    async fn reserve(&self, room: RoomHandle, reservation: Reservation) -> Result<Seat, Error>;

    /// Rebuilds rooms from the journal, and says what became of each, in their order.
    async fn restore(
        &self,
        rooms: Vec<(Arc<SavedMatch>, Wait)>,
    ) -> Vec<Result<RoomHandle, HostError>>;
}
