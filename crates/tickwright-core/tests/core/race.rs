//! A tiny game that uses every part of the context, and reports what it saw as events.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Mpx, Outcome, Presence, Rng, Seat, Setup, Viewer};

tickwright_core::controls! {
    pub(crate) struct Pad { buttons: [run, jump], axes: [steer] }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Race {
    pub(crate) runners: Vec<Runner>,
    rng: Rng,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Runner {
    pub(crate) name: String,
    pub(crate) x: Mpx,
    pub(crate) y: Mpx,
    pub(crate) presence: Presence,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Event {
    Jumped(Seat),
    Landed(Seat),
    Cheered(Seat, u8),
}

pub(crate) const FINISH: Mpx = Mpx::px(1000);

impl Game for Race {
    const NAME: &'static str = "race";
    const VERSION: u32 = 1;
    const SEATS: RangeInclusive<u8> = 2..=4;
    const DROP_IN: bool = true;
    const CONCEAL: Option<fn(&mut Self, Viewer)> = Some(|race, viewer| {
        for (seat, runner) in Seat::all(race.runners.len()).zip(&mut race.runners) {
            if viewer != Viewer::Seat(seat) {
                runner.name.clear();
            }
        }
    });

    type Controls = Pad;
    /// Everyone's head start, in pixels.
    type Settings = i32;
    /// The runner's name.
    type Options = String;
    /// How loudly to cheer.
    type Command = u8;
    type Event = Event;

    fn new(seed: u64, setup: &Setup<Self>) -> Self {
        let runner = |seat| Runner {
            name: setup.options(seat).cloned().unwrap_or_default(),
            x: Mpx::px(setup.settings),
            ..Runner::default()
        };
        Race { runners: Seat::all(setup.seats.len()).map(runner).collect(), rng: Rng::new(seed) }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        for (seat, runner) in context.seats().zip(&mut self.runners) {
            runner.presence = context.presence(seat);
            runner.y += context.held(seat).steer.of(Mpx::px(1));
            if let Some(name) = context.joined(seat) {
                runner.name = name;
            }
            if context.held(seat).run {
                runner.x += Mpx(self.rng.range(1..=1000));
            }
            if context.pressed(seat).jump {
                context.emit(("jump", seat), Event::Jumped(seat));
            }
            if context.released(seat).jump {
                context.emit(("land", seat), Event::Landed(seat));
            }
            if let Some(volume) = context.command(seat) {
                context.emit_to(seat, ("cheer", seat), Event::Cheered(seat, volume));
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let finished = self.runners.iter().any(|runner| runner.x >= FINISH);
        finished.then(|| Outcome::by_score(self.runners.iter().map(|runner| runner.x.0)))
    }

    fn check_settings(&head_start: &i32) -> Result<(), String> {
        if head_start < 0 { Err("a head start cannot be negative".into()) } else { Ok(()) }
    }

    fn check_options(name: &String) -> Result<(), String> {
        if name.contains('\n') { Err("a name is one line".into()) } else { Ok(()) }
    }
}
