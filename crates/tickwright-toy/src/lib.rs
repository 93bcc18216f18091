//! A tiny game for the engine's own tests: players walk along a line and tag each other.

mod stubs;
#[cfg(target_arch = "wasm32")]
mod wasm;

use serde::{Deserialize, Serialize};
use tickwright_core::internal::Recorder;
use tickwright_core::{
    Blend, Bot, Context, Ending, Game, Mpx, Outcome, Presence, Rng, Seat, Setup, Simulation,
    controls,
};

controls! {
    /// `left` and `right` walk, as does `lean`; `tag` scores on anyone within reach.
    pub struct Pad { buttons: [left, right, tag], axes: [lean] }
}

/// How far a player walks in a tick.
pub const STRIDE: Mpx = Mpx(200);
/// How near a tag must be to score.
pub const REACH: Mpx = Mpx::px(10);

/// The game. `DROP_IN` lets players come and go, and `VERSION` stands for a change of rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Toy<const DROP_IN: bool = false, const VERSION: u32 = 1> {
    pub ticks: u32,
    pub settings: Settings,
    pub players: Vec<Walker>,
    pub rng: Rng,
}

/// The toy's settings, which say when a match ends or panics.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The match ends after this many ticks; with `None` it never does.
    pub length: Option<u32>,
    /// The rules panic on this tick.
    pub panic_at: Option<u32>,
}

/// One seat's part of the state, which also counts what the rules were given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Walker {
    pub x: Mpx,
    pub score: i32,
    pub colour: u8,
    pub presence: Presence,
    pub tags_pressed: u32,
    pub tags_released: u32,
    pub last_tag_tick: Option<u32>,
    pub said: u32,
}

/// What a scene hears.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Event {
    Tagged { by: Seat },
    Said { by: Seat, word: u8 },
    Finished,
}

/// The replay of a whole match of two seconds, in which two players stand still.
pub fn replay() -> Vec<u8> {
    let setup = Setup::<Toy>::new(Settings { length: Some(120), panic_at: None }, [0, 1]);
    let mut simulation = Simulation::new(1, &setup);
    let mut recorder = Recorder::new(1, &setup).expect("the toy's setup can be packed");
    while !simulation.is_over() {
        recorder.run(&mut simulation, &[]);
    }
    recorder.finish(Ending::Result, simulation.state().outcome().as_ref())
}

impl<const DROP_IN: bool, const VERSION: u32> Game for Toy<DROP_IN, VERSION> {
    const NAME: &'static str = "toy";
    const VERSION: u32 = VERSION;
    const SEATS: std::ops::RangeInclusive<u8> = 1..=if DROP_IN { 4 } else { 2 };
    const DROP_IN: bool = DROP_IN;

    type Controls = Pad;
    type Settings = Settings;
    /// A colour, below 8.
    type Options = u8;
    /// A word to say.
    type Command = u8;
    type Event = Event;

    fn new(seed: u64, setup: &Setup<Self>) -> Self {
        let walker =
            |colour: &Option<u8>| Walker { colour: colour.unwrap_or(0), ..Walker::default() };
        let players = setup.seats.iter().map(walker).collect();
        Toy { ticks: 0, settings: setup.settings.clone(), players, rng: Rng::new(seed) }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        assert_ne!(Some(self.ticks), self.settings.panic_at, "the toy was told to panic");
        for seat in context.seats() {
            let held = context.held(seat);
            let player = &mut self.players[seat.index()];
            let direction = match (held.left, held.right) {
                (true, false) => -1,
                (false, true) => 1,
                _ => 0,
            };
            player.x += STRIDE * direction + held.lean.of(STRIDE);
            player.presence = context.presence(seat);
            player.colour = context.joined(seat).unwrap_or(player.colour);
            if context.released(seat).tag {
                player.tags_released += 1;
            }
            if let Some(word) = context.command(seat) {
                player.said += u32::from(word);
                context.emit(("said", seat), Event::Said { by: seat, word });
            }
        }
        for seat in context.seats() {
            if context.pressed(seat).tag {
                let x = self.players[seat.index()].x;
                let near = self.players.iter().filter(|other| (other.x - x).abs() <= REACH).count();
                let player = &mut self.players[seat.index()];
                player.tags_pressed += 1;
                player.last_tag_tick = Some(self.ticks);
                if near > 1 {
                    player.score += self.rng.range(1..=3);
                    context.emit(("tagged", seat), Event::Tagged { by: seat });
                }
            }
        }
        self.ticks += 1;
        if self.outcome().is_some() {
            context.emit("finished", Event::Finished);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let over = self.settings.length.is_some_and(|length| self.ticks >= length);
        over.then(|| Outcome::by_score(self.players.iter().map(|player| player.score)))
    }

    fn check_options(colour: &u8) -> Result<(), String> {
        if *colour < 8 { Ok(()) } else { Err(format!("there is no colour {colour}")) }
    }

    fn blend(&self, other: &Self, blend: Blend) -> Self {
        let mut view = self.clone();
        for (player, other) in view.players.iter_mut().zip(&other.players) {
            player.x = blend.mpx(player.x, other.x);
        }
        view
    }

    fn bot(level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        let mut rng = Rng::new(seed);
        let mut pad = Pad::default();
        let bot = move |_: &Self, _| {
            pad.tag ^= rng.chance(10);
            pad
        };
        (level == 0).then(|| Box::new(bot) as _)
    }

    fn random_setup(rng: &mut Rng) -> Setup<Self> {
        let settings = Settings { length: Some(600 + rng.below(600)), panic_at: None };
        Setup::new(settings, (0..*Self::SEATS.end()).map(|_| rng.below(8) as u8))
    }

    fn random_command(rng: &mut Rng) -> Option<u8> {
        Some(rng.below(256) as u8)
    }
}
