//! Rooms and players, as the game's own code deals with them.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use tickwright_core::Game;
use tickwright_net::{RoomId, RoomSpec};

use crate::Refusal;
use crate::game::plan_of;
use crate::secret::{new_code, new_room_id};
use crate::service::Service;

/// Opens rooms on a running server. [`Hooks`](crate::Hooks) are handed one.
pub struct Rooms<G: Game>(Arc<Service>, PhantomData<fn() -> G>);

/// What a room is to be. Start from `NewRoom::default()`.
#[derive(Clone)]
#[non_exhaustive]
pub struct NewRoom<G: Game> {
    /// The settings of its matches.
    pub settings: G::Settings,
    /// How many seats it has; by default the most that the game allows.
    pub seats: u8,
    /// Bots, which take the last seats. At least one seat must be left for a person.
    pub bots: Vec<NewBot<G>>,
    /// Whether it is listed, and anyone may take a free seat; by default not.
    pub public: bool,
    /// Whether its players may agree to play again; by default they may.
    pub rematch: bool,
    /// Up to 1 KiB of the game's own, which comes back to its hooks. No player can set or see it.
    pub tag: String,
}

/// A computer player for a new room.
#[derive(Clone)]
#[non_exhaustive]
pub struct NewBot<G: Game> {
    /// Counted from 0.
    pub level: u8,
    /// What it brings to the match.
    pub options: G::Options,
}

/// Someone who asks for a seat.
#[derive(Clone)]
#[non_exhaustive]
pub struct NewPlayer<G: Game> {
    /// Shown to the others; 64 characters are kept. It starts as the name of whoever is signed in.
    /// Without one, the seat's number is shown.
    pub name: Option<String>,
    /// What they bring to the match.
    pub options: G::Options,
}

/// The room that someone asks to join.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoomInfo {
    /// Which room; none for a place in the queue for a ranked match.
    pub id: Option<RoomId>,
    /// Its [`tag`](NewRoom::tag).
    pub tag: String,
}

/// The way into a room.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Invitation {
    /// Which room. Whoever knows this may watch, at `/watch/{id}`.
    pub id: RoomId,
    /// Whoever knows this may ask for a seat, at `/room/{code}`.
    pub code: String,
}

impl<G: Game> Rooms<G> {
    /// Opens a room with nobody in it, which waits 30 minutes for its players and survives a
    /// restart. The refusal says what the game would not take, or that the server is full.
    pub async fn create(&self, room: NewRoom<G>) -> Result<Invitation, Refusal> {
        let (invitation, plan) = (Invitation::new(), plan_of(room).map_err(Refusal)?);
        super::open(&self.0, &invitation, plan, Vec::new()).await.map_err(Refusal)?;
        Ok(invitation)
    }

    pub(crate) fn of(service: Arc<Service>) -> Self {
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

impl<G: Game> Default for NewRoom<G> {
    fn default() -> Self {
        let RoomSpec { settings, seats, rematch, .. } = RoomSpec::<G>::default();
        NewRoom { settings, seats, bots: Vec::new(), public: false, rematch, tag: String::new() }
    }
}

impl<G: Game> NewBot<G> {
    /// A bot of this level, with default options.
    pub fn new(level: u8) -> Self {
        NewBot { level, options: G::Options::default() }
    }
}

impl Invitation {
    pub(crate) fn new() -> Invitation {
        Invitation { id: new_room_id(), code: new_code() }
    }
}
