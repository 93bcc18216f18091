//! Overtime with its rules taken out. The real client plays it with the same clock and the same
//! packets as it would the game, and leaves the load generator's core free for more players.

use overtime_rules::{Overtime, Pad};
use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, Setup};

/// It reads the server's states, and never moves.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Puppet(Overtime);

impl Game for Puppet {
    const NAME: &'static str = "puppet";
    const VERSION: u32 = 1;
    const TICK_RATE: u32 = Overtime::TICK_RATE;

    type Controls = Pad;
    type Settings = ();
    type Options = ();
    type Command = ();
    type Event = <Overtime as Game>::Event;

    fn new(seed: u64, _: &Setup<Self>) -> Self {
        Puppet(Overtime::new(seed, &Setup::with_players(2)))
    }

    fn step(&mut self, _: &mut Context<'_, Self>) {}

    fn outcome(&self) -> Option<Outcome> {
        None
    }
}
