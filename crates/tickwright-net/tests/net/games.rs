//! Games for what the toy cannot show.

use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, Rng, Seat, Setup, Viewer, controls};

controls! {
    pub(crate) struct Key { buttons: [down], axes: [tilt] }
}

/// Counts presses. No state makes it panic, and it can be told to go wrong on clients.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally<const RATE: u32 = 60, const SECONDS: u32 = 3600> {
    pub(crate) counts: [u32; 2],
    /// A client miscounts on every tick that is a multiple of this.
    glitch_every: u32,
    #[serde(skip)]
    on_server: bool,
}

impl<const RATE: u32, const SECONDS: u32> Game for Tally<RATE, SECONDS> {
    const NAME: &'static str = "tally";
    const VERSION: u32 = 1;
    const TICK_RATE: u32 = RATE;
    const MAX_SECONDS: u32 = SECONDS;

    type Controls = Key;
    type Settings = u32;
    type Options = ();
    type Command = bool;
    type Event = Seat;

    fn new(_: u64, setup: &Setup<Self>) -> Self {
        Tally { counts: [0; 2], glitch_every: setup.settings, on_server: true }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        for (seat, count) in Seat::all(2).zip(&mut self.counts) {
            if context.pressed(seat).down {
                *count = count.wrapping_add(1);
                context.emit(seat, seat);
            }
        }
        let tick = context.tick().0;
        if !self.on_server && tick > 0 && tick.is_multiple_of(self.glitch_every) {
            self.counts[1] = self.counts[1].wrapping_add(1);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    /// Broken on purpose.
    fn random_setup(_: &mut Rng) -> Setup<Self> {
        Setup::new(50, [(), ()])
    }
}

/// Each player brings a secret, which changes on every tick and is whispered back on a press.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cards {
    pub(crate) secrets: Vec<u64>,
    pub(crate) presses: u32,
}

impl Game for Cards {
    const NAME: &'static str = "cards";
    const VERSION: u32 = 1;
    const CONCEAL: Option<fn(&mut Self, Viewer)> = Some(|cards, viewer| {
        for (seat, secret) in Seat::all(2).zip(&mut cards.secrets) {
            *secret *= u64::from(viewer == Viewer::Seat(seat));
        }
    });

    type Controls = Key;
    type Settings = ();
    type Options = u64;
    type Command = u64;
    type Event = u64;

    fn new(_: u64, setup: &Setup<Self>) -> Self {
        Cards { secrets: setup.seats.iter().flatten().copied().collect(), presses: 0 }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        for (seat, secret) in context.seats().zip(&mut self.secrets) {
            *secret = Rng::new(*secret ^ context.command(seat).unwrap_or(0)).next_u64();
            if context.pressed(seat).down {
                self.presses += 1;
                context.emit_to(seat, seat, *secret);
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }
}
