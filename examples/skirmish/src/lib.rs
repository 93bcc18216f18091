//! Skirmish has two modes. In `ball`, two teams play with physics, and every browser predicts all of
//! it. In `hunt`, up to 64 players stalk each other in fog, and each predicts only their own hunter.

mod ball;
mod hunt;
mod look;
mod settings;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tickwright::physics::RAPIER;
use tickwright::physics::rapier2d::prelude::Vector;
use tickwright::{Blend, Bot, Context, Data, Game, Outcome, Prediction, Rng, Seat, Setup, Viewer};

use ball::{Ball, Footballer};
use hunt::{Hunt, Point, Stalker};
pub use look::{Look, Options};
use settings::Mode;
pub use settings::Settings;

tickwright::export_game!(Skirmish);

tickwright::controls! {
    /// The controls: a stick to run with, one to aim with, and a button that kicks or fires.
    pub struct Pad { buttons: [strike], axes: [x, y, aim_x, aim_y] }
}

/// The state of a match of Skirmish.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skirmish {
    /// A match of two teams and a ball.
    Ball(Ball),
    /// A hunt.
    Hunt(Hunt),
}

/// An event, which the page shows once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Burst {
    /// A kick has struck something here.
    Kick(Vector),
    /// The ball has struck something here.
    Bounce(Vector),
    /// The ball has gone in here.
    Goal(Vector),
    /// A hunter has fired from the first point, toward the second.
    Shot(Point, Point),
    /// A hunter has been hit here.
    Wound(Point),
    /// A hunter has fallen here.
    Fall(Point),
}

/// What the page is handed to draw.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Picture {
    Ball(ball::BallPicture),
    Hunt(hunt::HuntPicture),
}

/// What the page draws the scenery and the shop from.
#[derive(Serialize)]
struct FixedData {
    level: &'static ball::Level,
    sizes: ball::Sizes,
    maze: hunt::Maze,
    prices: Vec<(Look, u32)>,
}

impl Game for Skirmish {
    const NAME: &'static str = "skirmish";
    const VERSION: u32 = 3;
    const SEATS: RangeInclusive<u8> = 2..=64;
    const PHYSICS: Option<&'static str> = RAPIER;
    const VIEW: Option<fn(&Self, Viewer) -> Self> = Some(Skirmish::seen_by);
    const PREDICT: Option<Prediction<Self>> =
        Some(Prediction::new(Skirmish::step_own, Skirmish::copy_own));
    const MAX_LAG_TICKS: u8 = 24;
    const SPECTATOR_DELAY_SECONDS: u32 = 10;

    type Controls = Pad;
    type Settings = Settings;
    type Options = Options;
    type Command = ();
    type Event = Burst;

    fn new(seed: u64, setup: &Setup<Self>) -> Self {
        match setup.settings.mode {
            Mode::Ball => Skirmish::Ball(Ball::new(seed, setup)),
            Mode::Hunt => Skirmish::Hunt(Hunt::new(seed, setup)),
        }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        match self {
            Skirmish::Ball(ball) => ball.step(context),
            Skirmish::Hunt(hunt) => hunt.step(context),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        match self {
            Skirmish::Ball(ball) => ball.outcome(),
            Skirmish::Hunt(hunt) => hunt.outcome(),
        }
    }

    fn figures(&self, seat: Seat) -> Vec<(&'static str, i32)> {
        match self {
            Skirmish::Ball(ball) => vec![("kicks", ball.kicks(seat))],
            Skirmish::Hunt(_) => Vec::new(),
        }
    }

    fn data() -> impl Serialize {
        let prices = Look::ALL.map(|look| (look, look.price())).into();
        FixedData { level: &ball::LEVEL, sizes: ball::SIZES, maze: hunt::Maze::new(), prices }
    }

    fn check_settings(settings: &Settings) -> Result<(), String> {
        settings.check()
    }

    fn seats_for(settings: &Settings) -> RangeInclusive<u8> {
        match settings.mode {
            Mode::Ball => 2..=4,
            Mode::Hunt => Self::SEATS,
        }
    }

    fn teams(settings: &Settings) -> u8 {
        if settings.mode == Mode::Ball { 2 } else { 0 }
    }

    fn is_drop_in(settings: &Settings) -> bool {
        settings.mode == Mode::Hunt
    }

    fn has_secrets(settings: &Settings) -> bool {
        settings.mode == Mode::Hunt
    }

    fn blend(&self, other: &Self, blend: Blend) -> Self {
        match (self, other) {
            (Skirmish::Ball(from), Skirmish::Ball(to)) => Skirmish::Ball(from.blend(to, blend)),
            (Skirmish::Hunt(from), Skirmish::Hunt(to)) => Skirmish::Hunt(from.blend(to, blend)),
            _ => self.clone(),
        }
    }

    fn picture(&self) -> impl Data {
        match self {
            Skirmish::Ball(ball) => Picture::Ball(ball::BallPicture::of(ball)),
            Skirmish::Hunt(hunt) => Picture::Hunt(hunt::HuntPicture::of(hunt)),
        }
    }

    fn bot(level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        if level > 0 {
            return None;
        }
        let mut footballer = Footballer::new(seed);
        let mut stalker = Stalker::new(seed);
        Some(Box::new(move |game: &Skirmish, seat| match game {
            Skirmish::Ball(ball) => footballer.play(ball, seat),
            Skirmish::Hunt(hunt) => stalker.play(hunt, seat),
        }))
    }

    fn random_setup(rng: &mut Rng) -> Setup<Self> {
        let settings = Settings::random(rng);
        let players = if settings.mode == Mode::Hunt { rng.range(8..=64) } else { 4 };
        Setup::new(settings, vec![Options::default(); players as usize])
    }
}

/// Only a hunt has secrets, so only a hunt has views and a player's own things.
impl Skirmish {
    fn seen_by(&self, viewer: Viewer) -> Skirmish {
        match self {
            Skirmish::Ball(_) => self.clone(),
            Skirmish::Hunt(hunt) => Skirmish::Hunt(hunt.seen_by(viewer)),
        }
    }

    fn step_own(&mut self, seat: Seat, context: &mut Context<'_, Self>) {
        if let Skirmish::Hunt(hunt) = self {
            hunt.step_hunter(seat, context);
        }
    }

    fn copy_own(&mut self, seat: Seat, from: &Skirmish) {
        if let (Skirmish::Hunt(hunt), Skirmish::Hunt(from)) = (self, from) {
            hunt.copy_hunter(seat, from);
        }
    }
}

#[test]
fn the_page_has_the_types_of_these_rules() {
    tickwright::assert_typescript::<Skirmish>("web/src/generated/skirmish.ts");
}
