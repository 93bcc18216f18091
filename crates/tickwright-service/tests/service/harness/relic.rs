use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, Setup};

tickwright_core::controls! {
    pub(crate) struct Lever { buttons: [pull], axes: [] }
}

/// The game of the golden data folder, so it must never change. Seat 0 wins when time is up.
///
/// A `FICKLE` one plays differently on a shard than anywhere else.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Relic<const FICKLE: bool = false> {
    ticks_left: u32,
    score: i32,
}

impl<const FICKLE: bool> Game for Relic<FICKLE> {
    const NAME: &'static str = "relic";
    const VERSION: u32 = 1;
    const SEATS: std::ops::RangeInclusive<u8> = 1..=2;

    type Controls = Lever;
    /// The length of the match in ticks.
    type Settings = u32;
    type Options = u8;
    type Command = ();
    type Event = ();

    fn new(_: u64, setup: &Setup<Self>) -> Self {
        Relic { ticks_left: setup.settings, score: 1 }
    }

    fn step(&mut self, _: &mut Context<'_, Self>) {
        let on_shard = std::thread::current().name().is_some_and(|it| it.starts_with("shard"));
        self.score += i32::from(FICKLE && on_shard);
        self.ticks_left -= 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.ticks_left == 0).then(|| Outcome::by_score([self.score, 0]))
    }
}
