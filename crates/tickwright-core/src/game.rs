use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Blend, Context, Controls, Outcome, Rng, Seat, Setup};

/// Plain data that the engine can copy, hash and send. Deriving `Clone`, `Serialize` and
/// `Deserialize` is all it takes.
///
/// Use integers, not floats; ordered maps, not hash maps; and serde's default representations, not
/// `flatten`, `untagged`, `tag` or `skip_serializing_if`.
pub trait Data: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Data for T {}

/// A game's rules, implemented on its state.
///
/// [`new`](Game::new) and [`step`](Game::step) must depend on their arguments and on constants
/// alone. The server, every predicting browser and every replay run them and must agree.
pub trait Game: Data {
    /// Lower-case letters, digits and hyphens. Part of the [`RulesId`](crate::RulesId).
    const NAME: &'static str;
    /// Raise it whenever a change of code changes play. Part of the [`RulesId`](crate::RulesId).
    const VERSION: u32;
    /// Ticks a second, from 1 to 240.
    const TICK_RATE: u32 = 60;
    /// The fewest players a match starts with and the most it holds, within 1 to 16.
    const SEATS: RangeInclusive<u8> = 2..=2;
    /// Whether players may take a free seat while the match runs. If so it starts with the fewest
    /// players; if not, when every seat of the room is taken.
    const DROP_IN: bool = false;
    /// A match with no outcome after this long is closed.
    const MAX_SECONDS: u32 = 3600;
    /// For a game with secrets: blanks what `viewer` may not see in a copy of the state, any
    /// [`Rng`] included. Such a game is served on the `snapshots` feed only.
    const CONCEAL: Option<fn(&mut Self, Viewer)> = None;

    /// The buttons and axes, declared with [`controls!`](crate::controls).
    type Controls: Controls;
    /// What a whole match is set up with, such as the level; `()` for nothing.
    type Settings: Data + Default;
    /// What each player brings, such as a character; `()` for nothing.
    type Options: Data + Default;
    /// A one-off request, such as a pick or an emote; `()` for none. Any value may arrive on any
    /// tick, so `step` decides whether it is allowed.
    type Command: Data;
    /// Something the picture or sound reacts to once, such as a hit; `()` for none.
    type Event: Data;

    /// The state before tick 0.
    fn new(seed: u64, setup: &Setup<Self>) -> Self;

    /// Runs one tick. It is not called once there is an outcome.
    fn step(&mut self, context: &mut Context<'_, Self>);

    /// How the match ended, once it has.
    fn outcome(&self) -> Option<Outcome>;

    /// The fixed data that `step` reads, such as move tables or levels. Its hash is part of the
    /// [`RulesId`](crate::RulesId), and the page can read it.
    fn data() -> impl Serialize {}

    /// Refuses settings that a match must not start with. The reason is shown to the player.
    fn check_settings(_settings: &Self::Settings) -> Result<(), String> {
        Ok(())
    }

    /// Refuses options that a player must not bring. The reason is shown to the player.
    fn check_options(_options: &Self::Options) -> Result<(), String> {
        Ok(())
    }

    /// A state to draw, part of the way from this one to `other`.
    ///
    /// Blend what moves, keep the rest from `self`, and blend nothing across a teleport. The
    /// result is only drawn, so floats may be used to work it out.
    fn blend(&self, _other: &Self, _blend: Blend) -> Self {
        self.clone()
    }

    /// What the scene is handed to draw; by default the state itself. It may hold floats.
    ///
    /// It is [`Data`] so that its TypeScript type can be generated.
    fn picture(&self) -> impl Data {
        self.clone()
    }

    /// A computer player of this `level`, counted from 0, if the game has one.
    fn bot(_level: u8, _seed: u64) -> Option<Box<dyn Bot<Self>>> {
        None
    }

    /// A setup for simulated matches and determinism checks. By default it has any number of
    /// players that the game allows, and default settings and options.
    fn random_setup(rng: &mut Rng) -> Setup<Self> {
        let (fewest, most) = Self::SEATS.into_inner();
        Setup::with_players(rng.range(fewest.into()..=most.into()) as usize)
    }

    /// A command for determinism checks to send now and then.
    fn random_command(_rng: &mut Rng) -> Option<Self::Command> {
        None
    }
}

/// Who is looking at a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// The player in this seat.
    Seat(Seat),
    /// Anyone without a seat.
    Spectator,
}

/// A computer player. Any `FnMut(&G, Seat) -> G::Controls` is one.
///
/// Its controls are recorded as a person's are, so it may remember what it likes, and changing it
/// does not change the rules.
pub trait Bot<G: Game>: Send {
    /// What to hold on the next tick, given what this seat may see.
    fn play(&mut self, view: &G, seat: Seat) -> G::Controls;

    /// A command to send on the same tick. Called after [`play`](Bot::play).
    fn command(&mut self) -> Option<G::Command> {
        None
    }
}

impl<G: Game, F: FnMut(&G, Seat) -> G::Controls + Send> Bot<G> for F {
    fn play(&mut self, view: &G, seat: Seat) -> G::Controls {
        self(view, seat)
    }
}
