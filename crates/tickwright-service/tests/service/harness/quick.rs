use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, Rng, Setup};

/// A game of 240 ticks a second that can be told to make trouble for its shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Quick {
    trouble: Trouble,
    noise: Vec<u64>,
    rng: Rng,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Trouble {
    panic_at: Option<u32>,
    /// This tick takes half a second.
    stall_at: Option<u32>,
    /// Every tick takes this long.
    tick_millis: u8,
    /// Words of the state that change on every tick, to make snapshots large.
    noise: u16,
}

impl Game for Quick {
    const NAME: &'static str = "quick";
    const VERSION: u32 = 1;
    const TICK_RATE: u32 = 240;
    const SEATS: std::ops::RangeInclusive<u8> = 1..=2;

    type Controls = tickwright_toy::Pad;
    type Settings = Trouble;
    /// Whether checking them panics.
    type Options = bool;
    type Command = ();
    type Event = ();

    fn new(seed: u64, setup: &Setup<Self>) -> Self {
        let trouble = setup.settings.clone();
        Quick { noise: vec![0; trouble.noise.into()], trouble, rng: Rng::new(seed) }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        let tick = Some(context.tick().0);
        assert!(tick != self.trouble.panic_at, "told to panic");
        if tick == self.trouble.stall_at {
            std::thread::sleep(Duration::from_millis(500));
        }
        std::thread::sleep(Duration::from_millis(self.trouble.tick_millis.into()));
        self.noise.fill_with(|| self.rng.next_u64());
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn check_options(panics: &bool) -> Result<(), String> {
        assert!(!panics, "told to panic");
        Ok(())
    }
}
