//! Overtime with its rules taken out. The real client plays it with the same clock and the same
//! packets as it would the game, and leaves the load generator's core free for more players.

use overtime_rules::{Overtime, Pad};
use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, Setup};

/// A game that reads Overtime's states from the server, and whose step does nothing.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NoRules(Overtime);

impl Game for NoRules {
    const NAME: &'static str = "no-rules";
    const VERSION: u32 = 1;
    const TICK_RATE: u32 = Overtime::TICK_RATE;

    type Controls = Pad;
    type Settings = ();
    type Options = ();
    type Command = ();
    type Event = <Overtime as Game>::Event;

    fn new(seed: u64, _: &Setup<Self>) -> Self {
        NoRules(Overtime::new(seed, &Setup::with_players(2)))
    }

    fn step(&mut self, _: &mut Context<'_, Self>) {}

    fn outcome(&self) -> Option<Outcome> {
        None
    }
}
