//! Opening a room, for a player or for the game's own code.

use std::fmt;
use std::sync::Arc;

use serde::Deserialize;
use tickwright_core::{Game, Seat};
use tickwright_host::HostError;
use tickwright_net::{Player, RoomId, RoomSpec};

use super::Label;
use crate::Refusal;
use crate::problem::Problem;
use crate::service::Service;
use crate::ticket::{hash_ticket, new_code, new_room_id, new_ticket};

const MAX_TAG_BYTES: usize = 1024;
const MAX_ACCOUNT_BYTES: usize = 256;

/// Opens rooms on a running server. [`Hooks`](crate::Hooks) are handed one.
pub struct Rooms<G: Game>(pub(crate) Arc<Service<G>>);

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
#[derive(Clone, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct NewBot<G: Game> {
    /// Counted from 0.
    pub level: u8,
    /// What it brings to the match.
    #[serde(default)]
    pub options: G::Options,
}

/// Someone who asks for a seat.
#[derive(Clone)]
#[non_exhaustive]
pub struct NewPlayer<G: Game> {
    /// Shown to the others; 64 characters are kept. Without one, the seat's number is shown.
    pub name: Option<String>,
    /// The game's own id for them, of up to 256 bytes. It comes back with the result, and no
    /// player sees it.
    pub account: Option<String>,
    /// What they bring to the match.
    pub options: G::Options,
}

/// The room that someone asks to join.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoomInfo {
    /// Which room.
    pub id: RoomId,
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
        let invitation = Invitation::new();
        self.open(&invitation, room, None).await.map_err(Refusal)?;
        Ok(invitation)
    }

    /// Gives the seat of the first player, if there is one.
    pub(super) async fn open(
        &self,
        Invitation { id, code }: &Invitation,
        room: NewRoom<G>,
        first: Option<Player<G>>,
    ) -> Result<Option<Seat>, Problem> {
        let (service, id) = (self.0.clone(), *id);
        if service.registrar.is_overwhelmed() {
            return Err(HostError::Busy.into());
        }
        within("a room's tag", &room.tag, MAX_TAG_BYTES)?;
        let (public, tag, kept_open) = (room.public, room.tag, first.is_none());
        let label = Label { public, tag, kept_open, ..Label::of_code(code) };
        let mut spec = RoomSpec::<G>::default();
        (spec.settings, spec.seats, spec.rematch) = (room.settings, room.seats, room.rematch);
        spec.bots = room.bots.into_iter().map(|bot| (bot.level, bot.options)).collect();
        spec.label = label.to_json();
        // Listed first, so that no news of the room can arrive before it is known.
        service.directory.insert(id, label);
        // A task of its own finishes the entry even if the caller hangs up meanwhile.
        let opened = tokio::spawn(async move {
            let opened = service.host.create_room(id, spec, first).await;
            match &opened {
                Ok((handle, _)) => service.directory.place(*handle),
                Err(_) => service.directory.remove(id),
            }
            opened
        });
        Ok(opened.await.map_err(|_| HostError::Busy)??.1)
    }
}

impl<G: Game> Clone for Rooms<G> {
    fn clone(&self) -> Self {
        Rooms(self.0.clone())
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

impl<G: Game> NewPlayer<G> {
    /// A new ticket, and the player who holds it.
    pub(super) fn with_ticket(self) -> Result<(String, Player<G>), Problem> {
        within("a player's account", self.account.as_deref().unwrap_or(""), MAX_ACCOUNT_BYTES)?;
        let ticket = new_ticket();
        let mut player = Player::new(hash_ticket(&ticket));
        (player.name, player.account, player.options) = (self.name, self.account, self.options);
        Ok((ticket, player))
    }
}

impl Invitation {
    pub(super) fn new() -> Invitation {
        Invitation { id: new_room_id(), code: new_code() }
    }
}

fn within(what: &str, text: &str, max_bytes: usize) -> Result<(), Problem> {
    if text.len() <= max_bytes {
        return Ok(());
    }
    Err(Problem::bad_request(format!("{what} may be {max_bytes} bytes, not {}", text.len())))
}
