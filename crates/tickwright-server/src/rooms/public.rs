//! Rooms and players, as the game's own code deals with them.

use tickwright_core::Game;
use tickwright_core::internal::catch_panic;
use tickwright_host::HostError;
use tickwright_net::{RoomId, RoomSpec};

use super::json::{from_json, to_json};
use crate::model::{BotPlan, Error, RoomLabel, RoomPlan};

/// What a room is to be. Start from `NewRoom::default()`.
#[derive(Clone)]
#[non_exhaustive]
pub struct NewRoom<G: Game> {
    /// The settings of its matches.
    pub settings: G::Settings,
    /// How many seats it has; by default the most that the default settings allow.
    pub seats: u8,
    /// Bots, which take the last seats. At least one seat must be left for a person.
    pub bots: Vec<NewBot<G>>,
    /// Whether it is listed, and anyone may take a free seat; by default not.
    pub public: bool,
    /// Whether its players may agree to play again; by default they may.
    pub rematch: bool,
    /// Up to 1 KiB of the game's own, which comes back to its hooks. No player can set or see it.
    pub tag: String,
    /// The [queue](crate::Queue) on whose ladder its match is rated, which is `""` for the unnamed
    /// one. By default it is not rated.
    ///
    /// A rated room has no bots and no rematch, and starts when a different signed-in player has
    /// come to each seat.
    pub ladder: Option<String>,
}

/// A computer player for a new room.
#[derive(Clone)]
#[non_exhaustive]
pub struct NewBot<G: Game> {
    /// How well it plays, counted from 0.
    pub level: u8,
    /// What it brings to the match.
    pub options: G::Options,
}

/// Someone who asks for a seat.
#[derive(Clone)]
#[non_exhaustive]
pub struct NewPlayer<G: Game> {
    /// The name that the others are shown; 64 characters are kept. It starts as the name of whoever
    /// is signed in. Without one, the seat's number is shown.
    pub name: Option<String>,
    /// What they bring to the match.
    pub options: G::Options,
    /// The team to seat them in, counted from 0. With none they take the first free seat. A queue or
    /// a lobby chooses teams itself, and ignores this.
    pub team: Option<u8>,
}

/// The room that someone asks to join.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoomInfo {
    /// The room's id; none for a place in the queue for a ranked match.
    pub id: Option<RoomId>,
    /// The room's [`tag`](NewRoom::tag).
    pub tag: String,
    /// The queue that they ask to join, or on whose ladder the room is rated. It is `""` for the
    /// unnamed one.
    pub queue: Option<String>,
}

/// The way into a room.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Invitation {
    /// The room's id. Whoever knows this may watch, at `/watch/{id}`.
    pub id: RoomId,
    /// The invitation code. Whoever knows this may ask for a seat, at `/room/{code}`.
    pub code: String,
}

impl RoomInfo {
    pub(crate) fn of(id: RoomId, label: &RoomLabel) -> RoomInfo {
        let queue = label.ranked.then(|| label.queue.clone());
        RoomInfo { id: Some(id), tag: label.tag.clone(), queue }
    }

    pub(crate) fn planned(id: RoomId, plan: &RoomPlan) -> RoomInfo {
        RoomInfo {
            id: Some(id),
            tag: plan.tag.clone(),
            queue: plan.ranked.then(|| plan.queue.clone()),
        }
    }
}

impl<G: Game> NewRoom<G> {
    pub(crate) fn from_plan(plan: RoomPlan) -> Result<Self, Error> {
        let RoomPlan { settings, seats, public, rematch, tag, ranked, queue, .. } = plan;
        let mut bots = Vec::new();
        for (index, BotPlan { level, options }) in plan.bots.into_iter().enumerate() {
            let options = from_json(&format!("bots[{index}].options"), options)?;
            bots.push(NewBot { level, options });
        }
        let settings = from_json("settings", settings)?;
        Ok(NewRoom { settings, seats, bots, public, rematch, tag, ladder: ranked.then_some(queue) })
    }

    pub(crate) fn into_plan(self) -> Result<RoomPlan, Error> {
        let NewRoom { settings, seats, public, rematch, tag, ladder, .. } = self;
        let mut bots = Vec::new();
        for NewBot { level, options } in self.bots {
            bots.push(BotPlan { level, options: to_json(&options)? });
        }
        let ranked = ladder.is_some();
        if ranked && !bots.is_empty() {
            return Err(Error::invalid("a rated room cannot have bots"));
        }
        let teams = catch_panic(|| G::teams(&settings)).map_err(|_| HostError::Panicked)?;
        Ok(RoomPlan {
            settings: to_json(&settings)?,
            seats,
            bots,
            public,
            rematch: rematch && !ranked,
            ranked,
            tag,
            queue: ladder.unwrap_or_default(),
            by_invitation: ranked,
            teams,
            bot_teams: Vec::new(),
        })
    }
}

impl<G: Game> Default for NewRoom<G> {
    fn default() -> Self {
        let RoomSpec { settings, seats, rematch, .. } = RoomSpec::<G>::default();
        NewRoom {
            settings,
            seats,
            bots: Vec::new(),
            public: false,
            rematch,
            tag: String::new(),
            ladder: None,
        }
    }
}

impl<G: Game> NewBot<G> {
    /// A bot of this level, with default options.
    pub fn new(level: u8) -> Self {
        NewBot { level, options: G::Options::default() }
    }
}
