use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::change::Payload;
use crate::state::Floats;
use crate::{Game, Rng, Seat};

/// How many random setups are tried, to find settings that allow a given number of players.
const MAX_DRAWS: usize = 100;

/// What a match starts from, besides its seed.
///
/// In the examples, `Tag` is a game whose players walk along a line and tag each other.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// # use tickwright_toy::{Event, Pad, Settings, Toy as Tag};
/// use tickwright::{Seat, Setup};
///
/// let settings = Settings { length: Some(600), ..Settings::default() };
/// let colours = [2, 5];
/// let setup = Setup::<Tag>::new(settings, colours);
/// assert_eq!(setup.options(Seat(1)), Some(&5));
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup<G: Game> {
    /// The settings of the whole match.
    #[serde(default)]
    pub settings: G::Settings,
    /// Each seat's options, or `None` for a seat that starts empty.
    pub seats: Vec<Option<G::Options>>,
}

/// Why a match cannot start as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// There are too few players or too many seats for the game.
    #[error("this game is for {min} to {max} players, not {asked}")]
    Seats {
        /// The number that was asked for.
        asked: usize,
        /// The fewest that the game allows.
        min: u8,
        /// The most that the game allows.
        max: u8,
    },
    /// The game refused the settings.
    #[error("bad settings: {0}")]
    Settings(String),
    /// The game refused a player's options.
    #[error("bad options: {0}")]
    Options(String),
}

impl<G: Game> Setup<G> {
    /// A setup in which every seat is taken.
    pub fn new(settings: G::Settings, options: impl IntoIterator<Item = G::Options>) -> Self {
        Setup { settings, seats: options.into_iter().map(Some).collect() }
    }

    /// A setup with default settings, and `count` players with default options.
    pub fn with_players(count: usize) -> Self {
        Setup::new(G::Settings::default(), vec![G::Options::default(); count])
    }

    /// The options of the player who starts in `seat`.
    pub fn options(&self, seat: Seat) -> Option<&G::Options> {
        self.seats.get(seat.index())?.as_ref()
    }

    /// The team of `seat`, counted from 0, if the match has [teams](Game::teams).
    pub fn team(&self, seat: Seat) -> Option<u8> {
        seat.team(G::teams(&self.settings))
    }

    /// Checks the number of seats, the settings and each player's options against the game.
    ///
    /// # Errors
    /// If there are too few players or too many seats for [`Game::seats_for`], if the game refuses the
    /// settings or anyone's options, or if one of those packs to over 255 bytes. A float in one must
    /// be finite, and needs [`Game::FLOATS`].
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use tickwright_toy::{Event, Pad, Settings, Toy as Tag};
    /// let error = Setup::<Tag>::with_players(3).check().unwrap_err();
    /// assert_eq!(error.to_string(), "this game is for 1 to 2 players, not 3");
    /// ```
    pub fn check(&self) -> Result<(), SetupError> {
        Self::check_seats(&self.settings, self.seats.len())?;
        check_within(Self::seat_range(&self.settings), self.seats.iter().flatten().count())?;
        self.seats.iter().flatten().try_for_each(Self::check_options)
    }

    /// The game's random setup, with this many `players` and these `settings` where they are given.
    /// What is left to chance suits what is given, if the game's random setups allow that.
    #[doc(hidden)]
    pub fn random(players: Option<usize>, settings: Option<G::Settings>, rng: &mut Rng) -> Self {
        let mut drawn = G::random_setup(rng);
        let count = match (players, settings) {
            (None, None) => return drawn,
            (Some(players), None) => {
                for _ in 0..MAX_DRAWS {
                    if check_within(Self::seat_range(&drawn.settings), players).is_ok() {
                        break;
                    }
                    drawn = G::random_setup(rng);
                }
                players
            }
            (players, Some(settings)) => {
                let (fewest, most) = Self::seat_range(&settings).into_inner();
                drawn.settings = settings;
                let drawn_players = drawn.seats.iter().flatten().count();
                players.unwrap_or(drawn_players.clamp(fewest.into(), most.into()))
            }
        };
        let more = std::iter::repeat_with(|| Self::random_options(rng));
        let options = drawn.seats.into_iter().flatten().chain(more);
        Setup::new(drawn.settings, options.take(count))
    }

    /// The options of one player in a random setup of the game's.
    #[doc(hidden)]
    pub fn random_options(rng: &mut Rng) -> G::Options {
        G::random_setup(rng).seats.into_iter().flatten().last().unwrap_or_default()
    }

    /// What [`Game::seats_for`] gives for `settings`, held within [`Game::SEATS`].
    #[doc(hidden)]
    pub fn seat_range(settings: &G::Settings) -> RangeInclusive<u8> {
        let (least, limit) = G::SEATS.into_inner();
        let (fewest, most) = G::seats_for(settings).into_inner();
        let fewest = fewest.clamp(least, limit);
        fewest..=most.clamp(fewest, limit)
    }

    /// Refuses a number of seats that is outside [`Game::SEATS`].
    #[doc(hidden)]
    pub fn check_seat_count(asked: usize) -> Result<(), SetupError> {
        check_within(G::SEATS, asked)
    }

    /// Refuses bad settings, or a number of seats that they do not allow.
    #[doc(hidden)]
    pub fn check_seats(settings: &G::Settings, asked: usize) -> Result<(), SetupError> {
        Self::check_settings(settings)?;
        check_within(Self::seat_range(settings), asked)
    }

    /// Refuses settings that cannot be recorded, or that the game refuses.
    #[doc(hidden)]
    pub fn check_settings(settings: &G::Settings) -> Result<(), SetupError> {
        Payload::holding(settings, Floats::in_input_of::<G>())
            .map_err(|error| SetupError::Settings(error.to_string()))?;
        G::check_settings(settings).map_err(SetupError::Settings)
    }

    /// Refuses options that cannot be recorded, or that the game refuses.
    #[doc(hidden)]
    pub fn check_options(options: &G::Options) -> Result<(), SetupError> {
        Payload::holding(options, Floats::in_input_of::<G>())
            .map_err(|error| SetupError::Options(error.to_string()))?;
        G::check_options(options).map_err(SetupError::Options)
    }
}

fn check_within(allowed: RangeInclusive<u8>, asked: usize) -> Result<(), SetupError> {
    let (min, max) = allowed.into_inner();
    let fits = (usize::from(min)..=usize::from(max)).contains(&asked);
    if fits { Ok(()) } else { Err(SetupError::Seats { asked, min, max }) }
}
