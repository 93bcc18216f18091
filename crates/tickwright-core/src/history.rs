use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Context, Game, Seat};

/// What could be hit on each recent tick, so that a shot is judged by what its shooter saw. It keeps
/// as many ticks as [`Game::MAX_LAG_TICKS`] needs.
///
/// Keep it in the state, and leave it out of every view.
///
/// # Examples
/// ```
/// # use tickwright_core::*;
/// # use serde::{Deserialize, Serialize};
/// # #[derive(Clone, Default, Serialize, Deserialize)]
/// struct Range {
///     duck: Mpx,
///     ducks_seen: History<Mpx>,
///     hits: u32,
/// }
///
/// impl Game for Range {
///     const MAX_LAG_TICKS: u8 = 20;
///     const VIEW: Option<fn(&Self, Viewer) -> Self> =
///         Some(|range, _| Range { ducks_seen: History::default(), ..*range });
///
///     fn step(&mut self, context: &mut Context<'_, Self>) {
///         self.ducks_seen.record(context, self.duck);
///         self.duck += Mpx::px(10);
///         let seen = self.ducks_seen.seen_by(context, Seat(0));
///         if context.pressed(Seat(0)).tag && seen == Some(&Mpx::px(50)) {
///             self.hits += 1;
///         }
///     }
/// #   tickwright_toy::stubs!(ids types new outcome);
/// }
///
/// // The duck was at 50 on tick 5, and the shot comes on tick 12.
/// let mut game = Simulation::<Range>::new(1, &Setup::with_players(2));
/// for _ in 0..12 {
///     game.step();
/// }
/// game.set_lag(Seat(0), 7);
/// game.hold(Seat(0), tickwright_toy::Pad { tag: true, ..Default::default() });
/// game.step();
/// assert_eq!(game.state().hits, 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct History<T> {
    newest_first: VecDeque<T>,
}

impl<T> History<T> {
    /// Adds how things stand on this tick. Call it on every tick, before anything moves.
    pub fn record<G: Game>(&mut self, _context: &Context<'_, G>, value: T) {
        self.newest_first.truncate(G::MAX_LAG_TICKS.into());
        self.newest_first.push_front(value);
    }

    /// What was recorded on the tick that the player in `seat` [is looking at](Context::seen_tick),
    /// or the oldest record if that was before the first. It is `None` until there is a record.
    pub fn seen_by<G: Game>(&self, context: &Context<'_, G>, seat: Seat) -> Option<&T> {
        let age = context.tick().since(context.seen_tick(seat));
        self.newest_first.get(age as usize).or(self.newest_first.back())
    }
}

impl<T> Default for History<T> {
    fn default() -> Self {
        History { newest_first: VecDeque::new() }
    }
}
