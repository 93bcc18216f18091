use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Blend, Bot, Context, Controls, Outcome, Prediction, Rng, Seat, Setup, Viewer};

/// Plain data that the engine can copy, hash and send. Deriving `Clone`, `Serialize` and
/// `Deserialize` is all it takes.
///
/// Use ordered maps, not hash maps, and serde's default representations, not `flatten`, `untagged`,
/// `tag` or `skip_serializing_if`. Floats need [`Game::FLOATS`].
pub trait Data: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Data for T {}

/// A game's rules, implemented on its state.
///
/// [`new`](Game::new) and [`step`](Game::step) must depend on their arguments and on constants
/// alone. The server, every predicting browser and every replay run them and must agree.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// use serde::{Deserialize, Serialize};
/// use tickwright::{Context, Game, Outcome, Seat, Setup, Simulation, controls};
///
/// controls! {
///     pub struct Pad { buttons: [pull] }
/// }
///
/// /// A tug of war, in which each press moves the rope a step.
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Tug {
///     rope: i32,
/// }
///
/// impl Game for Tug {
///     const NAME: &'static str = "tug";
///     const VERSION: u32 = 1;
///
///     type Controls = Pad;
///     type Settings = ();
///     type Options = ();
///     type Command = ();
///     type Event = ();
///
///     fn new(_seed: u64, _setup: &Setup<Self>) -> Self {
///         Tug { rope: 0 }
///     }
///
///     fn step(&mut self, context: &mut Context<'_, Self>) {
///         if context.pressed(Seat(0)).pull {
///             self.rope += 1;
///         }
///         if context.pressed(Seat(1)).pull {
///             self.rope -= 1;
///         }
///     }
///
///     fn outcome(&self) -> Option<Outcome> {
///         let is_over = self.rope.abs() >= 10;
///         is_over.then(|| Outcome::by_score([self.rope, -self.rope]))
///     }
/// }
///
/// let mut game = Simulation::<Tug>::new(1, &Setup::with_players(2));
/// game.hold(Seat(0), Pad { pull: true });
/// game.step();
/// assert_eq!(game.state().rope, 1);
/// ```
pub trait Game: Data {
    /// The game's name: 1 to 40 lower-case letters, digits and hyphens. It is part of the
    /// [`RulesId`](crate::RulesId).
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Pong;
    /// impl Game for Pong {
    ///     const NAME: &'static str = "pong";
    ///     const VERSION: u32 = 2;
    /// #   tickwright_toy::stubs!(types rules);
    /// }
    ///
    /// assert!(RulesId::of::<Pong>().as_str().starts_with("pong-2-"));
    /// ```
    const NAME: &'static str;
    /// The version of the rules, which is part of the [`RulesId`](crate::RulesId). Raise it
    /// whenever a change of code changes play, so that old replays and pages are not run under the
    /// new rules.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Pong;
    /// impl Game for Pong {
    ///     // The ball is faster than in version 1.
    ///     const VERSION: u32 = 2;
    /// #   const NAME: &'static str = "pong";
    /// #   tickwright_toy::stubs!(types rules);
    /// }
    /// ```
    const VERSION: u32;
    /// How many times a second [`step`](Game::step) runs, from 1 to 240. The default is 60.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Snake;
    /// impl Game for Snake {
    ///     const TICK_RATE: u32 = 10;
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    /// ```
    const TICK_RATE: u32 = 60;
    /// The fewest players that a match starts with and the most that it holds, within 1 to 64. The
    /// default is exactly two.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Race;
    /// impl Game for Race {
    ///     const SEATS: std::ops::RangeInclusive<u8> = 2..=8;
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    ///
    /// assert!(Setup::<Race>::with_players(8).check().is_ok());
    /// assert!(Setup::<Race>::with_players(9).check().is_err());
    /// ```
    const SEATS: RangeInclusive<u8> = 2..=2;
    /// Whether players may take a free seat while the match runs. By default they may not.
    ///
    /// A drop-in match starts with the fewest players, and [`Context::joined`] tells of each
    /// newcomer. Any other match starts when every seat of its room is taken.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Arena;
    /// impl Game for Arena {
    ///     const SEATS: std::ops::RangeInclusive<u8> = 1..=8;
    ///     const DROP_IN: bool = true;
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    /// ```
    const DROP_IN: bool = false;
    /// How long a match may run without an outcome before it is closed, from a second to a week.
    /// The default is an hour.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Blitz;
    /// impl Game for Blitz {
    ///     const MAX_SECONDS: u32 = 5 * 60;
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    /// ```
    const MAX_SECONDS: u32 = 3600;
    /// For a game with secrets, a function that blanks what a viewer may not see. By default there
    /// is none, and everyone sees everything.
    ///
    /// The server calls it on a copy of the state before it sends that copy to the viewer. Blank
    /// any [`Rng`] too. A browser cannot run rules that it sees only part of, so such a game is
    /// served on the `snapshots` feed, and only what [`PREDICT`](Game::PREDICT) moves is predicted.
    /// For a large world, use [`VIEW`](Game::VIEW), which copies nothing that is not seen.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Cards {
    ///     hands: [Vec<u8>; 2],
    ///     rng: Rng,
    /// }
    ///
    /// impl Game for Cards {
    ///     const CONCEAL: Option<fn(&mut Self, Viewer)> = Some(|cards, viewer| {
    ///         for (seat, hand) in Seat::all(2).zip(&mut cards.hands) {
    ///             if viewer != Viewer::Seat(seat) {
    ///                 hand.fill(0);
    ///             }
    ///         }
    ///         // Whoever had the generator could work out the cards to come.
    ///         cards.rng = Rng::default();
    ///     });
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    ///
    /// let mut game = Simulation::<Cards>::new(1, &Setup::with_players(2));
    /// game.state_mut().hands = [vec![3, 7], vec![9]];
    /// let seen = game.view(Viewer::Seat(Seat(0)), |cards| cards.hands.clone());
    /// assert_eq!(seen, [vec![3, 7], vec![0]]);
    /// ```
    const CONCEAL: Option<fn(&mut Self, Viewer)> = None;

    /// For a game with secrets, a function that builds a state out of only what a viewer may see. By
    /// default there is none.
    ///
    /// It does the job of [`CONCEAL`](Game::CONCEAL), at a cost that follows what is seen and not the
    /// size of the world. A view is drawn, blended and shown to bots, but never stepped. It may be
    /// asked for a newcomer's seat before [`step`](Game::step) has heard of them.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # use std::collections::BTreeMap;
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Maze {
    ///     places: BTreeMap<Seat, Vec2>,
    /// }
    ///
    /// impl Game for Maze {
    ///     const VIEW: Option<fn(&Self, Viewer) -> Self> = Some(|maze, viewer| {
    ///         let Viewer::Seat(seat) = viewer else { return Maze::default() };
    ///         let Some(own) = maze.places.get(&seat) else { return Maze::default() };
    ///         let sight = Circle::new(*own, Mpx::px(300));
    ///         let seen = maze.places.iter().filter(|(_, place)| sight.contains(**place));
    ///         Maze { places: seen.map(|(seat, place)| (*seat, *place)).collect() }
    ///     });
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    /// ```
    const VIEW: Option<fn(&Self, Viewer) -> Self> = None;

    /// How a browser moves its player's own things at once, on the `snapshots` feed, which is the one that a match
    /// with secrets has. By default it does not, and a press shows after a round trip. [`Prediction`] has an example.
    const PREDICT: Option<Prediction<Self>> = None;

    /// The furthest back that [`Context::seen_tick`] goes, whatever a player's client claims. The
    /// default of 0 turns lag compensation off. It is part of the [`RulesId`](crate::RulesId).
    ///
    /// A player needs their round trip and about 130 ms more. [`History`](crate::History) has an
    /// example.
    const MAX_LAG_TICKS: u8 = 0;

    /// How far behind the play spectators are kept in a match with secrets, so that they cannot tell
    /// a player what they see. It is at most 600, and by default 0.
    const SPECTATOR_DELAY_SECONDS: u32 = 0;
    /// Whether the state, events, commands, settings, options and fixed data may hold `f32` and
    /// `f64`. By default they may only in a game with [`PHYSICS`](Game::PHYSICS).
    ///
    /// Arithmetic and `sqrt` give the same bits on every machine. `sin`, `powf` and their kin do not,
    /// so take those from the crate `libm`. The `check` command finds where a browser differs.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Glider {
    ///     height: f32,
    /// }
    ///
    /// impl Game for Glider {
    ///     const FLOATS: bool = true;
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    ///
    /// assert_eq!(check_determinism::<Glider>(1, 10), Ok(()));
    /// ```
    const FLOATS: bool = Self::PHYSICS.is_some();
    /// The name and version of the physics library that the rules use, such as
    /// `tickwright::physics::RAPIER`. It is part of the [`RulesId`](crate::RulesId), as another
    /// version would play another match. By default there is none.
    const PHYSICS: Option<&'static str> = None;

    /// The game's buttons and axes, declared with [`controls!`](crate::controls).
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// controls! {
    ///     pub struct Pad { buttons: [up, down], axes: [] }
    /// }
    ///
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Pong;
    /// impl Game for Pong {
    ///     type Controls = Pad;
    /// #   tickwright_toy::stubs!(ids Settings Options Command Event rules);
    /// }
    /// ```
    type Controls: Controls;
    /// What a whole match is set up with, such as the level; `()` for nothing.
    ///
    /// It may pack to at most 255 bytes. [`new`](Game::new) finds it in [`Setup::settings`].
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct RaceSettings {
    ///     laps: u8,
    /// }
    ///
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Race;
    /// impl Game for Race {
    ///     type Settings = RaceSettings;
    /// #   tickwright_toy::stubs!(ids Controls Options Command Event rules);
    /// }
    /// ```
    type Settings: Data + Default;
    /// What each player brings, such as a character; `()` for nothing.
    ///
    /// It may pack to at most 255 bytes. [`new`](Game::new) reads it with [`Setup::options`].
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// #[derive(Clone, Default, Serialize, Deserialize)]
    /// enum Car {
    ///     #[default]
    ///     Kart,
    ///     Truck,
    /// }
    ///
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Race;
    /// impl Game for Race {
    ///     type Options = Car;
    /// #   tickwright_toy::stubs!(ids Controls Settings Command Event rules);
    /// }
    /// ```
    type Options: Data + Default;
    /// A one-off request, such as a pick or an emote; `()` for none. Any value may arrive on any
    /// tick, so `step` decides whether it is allowed.
    ///
    /// It may pack to at most 255 bytes. `step` reads it with [`Context::command`].
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// #[derive(Clone, Serialize, Deserialize)]
    /// enum Order {
    ///     Buy { item: u8 },
    ///     Ready,
    /// }
    ///
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Shop;
    /// impl Game for Shop {
    ///     type Command = Order;
    /// #   tickwright_toy::stubs!(ids Controls Settings Options Event rules);
    /// }
    /// ```
    type Command: Data;
    /// Something the picture or sound reacts to once, such as a hit; `()` for none.
    ///
    /// `step` sends it with [`Context::emit`].
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// #[derive(Clone, Serialize, Deserialize)]
    /// enum Event {
    ///     Bounce,
    ///     Goal { by: Seat },
    /// }
    ///
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Pong;
    /// impl Game for Pong {
    ///     type Event = Event;
    /// #   tickwright_toy::stubs!(ids Controls Settings Options Command rules);
    /// }
    /// ```
    type Event: Data;

    /// Makes the state before tick 0. All chance in a match must come from `seed`.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Race {
    ///     distances: Vec<i32>,
    ///     rng: Rng,
    /// }
    ///
    /// impl Game for Race {
    ///     fn new(seed: u64, setup: &Setup<Self>) -> Self {
    ///         Race { distances: vec![0; setup.seats.len()], rng: Rng::new(seed) }
    ///     }
    /// #   tickwright_toy::stubs!(ids types step outcome);
    /// }
    /// ```
    fn new(seed: u64, setup: &Setup<Self>) -> Self;

    /// Runs one tick. It is not called once there is an outcome.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Race {
    ///     distances: [i32; 2],
    /// }
    ///
    /// impl Game for Race {
    ///     fn step(&mut self, context: &mut Context<'_, Self>) {
    ///         for seat in context.seats() {
    ///             if context.held(seat).right {
    ///                 self.distances[seat.index()] += 1;
    ///             }
    ///         }
    ///     }
    /// #   tickwright_toy::stubs!(ids types new outcome);
    /// }
    /// ```
    fn step(&mut self, context: &mut Context<'_, Self>);

    /// Says how the match ended, or `None` while it goes on. It is asked after every tick.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Pong {
    ///     goals: [i32; 2],
    /// }
    ///
    /// impl Game for Pong {
    ///     fn outcome(&self) -> Option<Outcome> {
    ///         let is_over = self.goals.contains(&11);
    ///         is_over.then(|| Outcome::by_score(self.goals))
    ///     }
    /// #   tickwright_toy::stubs!(ids types new step);
    /// }
    ///
    /// assert_eq!(Pong { goals: [4, 11] }.outcome().unwrap().winners(), [Seat(1)]);
    /// ```
    fn outcome(&self) -> Option<Outcome>;

    /// What else a result says of `seat`, beside its score. It is asked of the last state, when the
    /// server verifies the match. There may be 8 figures, each with a name of up to 32 bytes.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Pong {
    ///     returns: [i32; 2],
    /// }
    ///
    /// impl Game for Pong {
    ///     fn figures(&self, seat: Seat) -> Vec<(&'static str, i32)> {
    ///         vec![("returns", self.returns[seat.index()])]
    ///     }
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    /// ```
    fn figures(&self, _seat: Seat) -> Vec<(&'static str, i32)> {
        Vec::new()
    }

    /// The fixed data that `step` reads, such as move tables or levels. Its hash is part of the
    /// [`RulesId`](crate::RulesId), and the page can read it.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// const TOP_SPEEDS: [Mpx; 2] = [Mpx::px(4), Mpx::px(6)];
    ///
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Race;
    /// impl Game for Race {
    ///     fn data() -> impl Serialize {
    ///         TOP_SPEEDS
    ///     }
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    /// ```
    fn data() -> impl Serialize {}

    /// Refuses settings that a match must not start with. By default any are allowed.
    ///
    /// # Errors
    /// Return the reason for refusing them, which is shown to the player.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Race;
    /// impl Game for Race {
    ///     type Settings = u8;
    ///
    ///     fn check_settings(laps: &u8) -> Result<(), String> {
    ///         if *laps > 9 {
    ///             return Err(format!("a race has at most 9 laps, not {laps}"));
    ///         }
    ///         Ok(())
    ///     }
    /// #   tickwright_toy::stubs!(ids Controls Options Command Event rules);
    /// }
    /// ```
    fn check_settings(_settings: &Self::Settings) -> Result<(), String> {
        Ok(())
    }

    /// The fewest and the most players of a match with these settings. It is held within
    /// [`SEATS`](Game::SEATS), which is the default.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # use std::ops::RangeInclusive;
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Arena;
    /// impl Game for Arena {
    ///     const SEATS: RangeInclusive<u8> = 2..=64;
    ///     type Settings = bool;
    ///
    ///     fn seats_for(is_duel: &bool) -> RangeInclusive<u8> {
    ///         if *is_duel { 2..=2 } else { Self::SEATS }
    ///     }
    /// #   tickwright_toy::stubs!(ids Controls Options Command Event rules);
    /// }
    ///
    /// assert!(Setup::<Arena>::new(true, [(); 3]).check().is_err());
    /// ```
    fn seats_for(_settings: &Self::Settings) -> RangeInclusive<u8> {
        Self::SEATS
    }

    /// Whether players may take a free seat while a match with these settings runs. The default is
    /// [`DROP_IN`](Game::DROP_IN).
    fn is_drop_in(_settings: &Self::Settings) -> bool {
        Self::DROP_IN
    }

    /// How many teams a match with these settings has. By default it has none, and each plays alone.
    ///
    /// Seats are dealt to the teams in turn, so with two the even seats play the odd ones.
    /// [`Setup::team`] gives a seat's team.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # use std::ops::RangeInclusive;
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Doubles;
    /// impl Game for Doubles {
    ///     const SEATS: RangeInclusive<u8> = 4..=4;
    ///
    ///     fn teams(_settings: &Self::Settings) -> u8 {
    ///         2
    ///     }
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    ///
    /// assert_eq!(Setup::<Doubles>::with_players(4).team(Seat(3)), Some(1));
    /// ```
    fn teams(_settings: &Self::Settings) -> u8 {
        0
    }

    /// Whether a match with these settings has secrets. By default every match has, if the game has a
    /// [`VIEW`](Game::VIEW) or a [`CONCEAL`](Game::CONCEAL).
    ///
    /// In a match without secrets neither is called. Every player is sent the whole state, and
    /// predicts all of it.
    fn has_secrets(_settings: &Self::Settings) -> bool {
        Self::VIEW.is_some() || Self::CONCEAL.is_some()
    }

    /// The seat whose view `seat` is sent, in a match with secrets. By default it is its own.
    ///
    /// Give a whole team the same one, and its view is built and encoded once. The answer may change
    /// during a match, as when a player who is out follows another.
    fn shared_view(&self, seat: Seat) -> Seat {
        seat
    }

    /// Refuses options that a player must not bring. By default any are allowed.
    ///
    /// # Errors
    /// Return the reason for refusing them, which is shown to the player.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Race;
    /// impl Game for Race {
    ///     type Options = u8;
    ///
    ///     fn check_options(car: &u8) -> Result<(), String> {
    ///         if *car >= 4 {
    ///             return Err(format!("there is no car {car}"));
    ///         }
    ///         Ok(())
    ///     }
    /// #   tickwright_toy::stubs!(ids Controls Settings Command Event rules);
    /// }
    /// ```
    fn check_options(_options: &Self::Options) -> Result<(), String> {
        Ok(())
    }

    /// A state to draw, part of the way from this one to `other`.
    ///
    /// Blend what moves, keep the rest from `self`, and blend nothing across a teleport. The
    /// result is only drawn, so floats may be used to work it out.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Pong {
    ///     ball: Vec2,
    ///     goals: [i32; 2],
    /// }
    ///
    /// impl Game for Pong {
    ///     fn blend(&self, other: &Self, blend: Blend) -> Self {
    ///         let was_served_again = self.goals != other.goals;
    ///         if was_served_again {
    ///             return self.clone();
    ///         }
    ///         Pong { ball: blend.vec2(self.ball, other.ball), ..self.clone() }
    ///     }
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    /// ```
    fn blend(&self, _other: &Self, _blend: Blend) -> Self {
        self.clone()
    }

    /// What the scene is handed to draw; by default the state itself. It may hold floats.
    ///
    /// It is [`Data`] so that its TypeScript type can be generated.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// #[derive(Clone, Serialize, Deserialize)]
    /// struct Picture {
    ///     fuel_share: f64,
    /// }
    ///
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Rocket {
    ///     fuel: u16,
    /// }
    ///
    /// impl Game for Rocket {
    ///     fn picture(&self) -> impl Data {
    ///         Picture { fuel_share: f64::from(self.fuel) / 500.0 }
    ///     }
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    /// ```
    fn picture(&self) -> impl Data {
        self.clone()
    }

    /// A computer player of this `level`, counted from 0, if the game has one.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # use tickwright_toy::Pad;
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// struct Chase {
    ///     players: [Mpx; 2],
    ///     coin: Mpx,
    /// }
    ///
    /// impl Game for Chase {
    ///     fn bot(level: u8, _seed: u64) -> Option<Box<dyn Bot<Self>>> {
    ///         if level > 0 {
    ///             return None;
    ///         }
    ///         Some(Box::new(|chase: &Chase, seat: Seat| {
    ///             let x = chase.players[seat.index()];
    ///             Pad { left: chase.coin < x, right: chase.coin > x, ..Pad::default() }
    ///         }))
    ///     }
    /// #   tickwright_toy::stubs!(ids types rules);
    /// }
    /// ```
    fn bot(_level: u8, _seed: u64) -> Option<Box<dyn Bot<Self>>> {
        None
    }

    /// A setup for simulated matches and determinism checks. By default it has any number of
    /// players that the game allows, and default settings and options.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Race;
    /// impl Game for Race {
    ///     type Settings = u8;
    ///
    ///     fn random_setup(rng: &mut Rng) -> Setup<Self> {
    ///         let laps = rng.range(1..=9) as u8;
    ///         Setup::new(laps, [(), ()])
    ///     }
    /// #   tickwright_toy::stubs!(ids Controls Options Command Event rules);
    /// }
    /// ```
    fn random_setup(rng: &mut Rng) -> Setup<Self> {
        let (fewest, most) = Setup::<Self>::seat_range(&Self::Settings::default()).into_inner();
        let players = rng.range(fewest.into()..=most.into());
        Setup::with_players(players as usize)
    }

    /// A command for `check`, `netsim` and `load` to send now and then. By default they send none.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Shop;
    /// impl Game for Shop {
    ///     type Command = u8;
    ///
    ///     fn random_command(rng: &mut Rng) -> Option<u8> {
    ///         Some(rng.below(12) as u8)
    ///     }
    /// #   tickwright_toy::stubs!(ids Controls Settings Options Event rules);
    /// }
    /// ```
    fn random_command(_rng: &mut Rng) -> Option<Self::Command> {
        None
    }
}
