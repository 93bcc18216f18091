use std::collections::VecDeque;

use tickwright_core::{Game, Tick};

/// This is more claims than an honest client makes in the window and a long stall together. Past it
/// the oldest is forgotten.
const MAX_WAITING: usize = 512;

/// How far into the past one peer says that its player is looking, by the ticks that it says so of.
#[derive(Debug, Default)]
pub(super) struct LagQueue {
    /// The claims not yet taken. Their ticks rise.
    waiting: VecDeque<(Tick, u8)>,
    /// The last claim that was taken, which holds until the next.
    current: u8,
}

impl LagQueue {
    /// Takes a claim for `tick`. It replaces any for that tick or a later one.
    pub(super) fn push(&mut self, tick: Tick, lag_ticks: u8) {
        while self.waiting.pop_back_if(|(other, _)| *other >= tick).is_some() {}
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back((tick, lag_ticks));
    }

    /// The lag on `tick`, which is never over the game's bound.
    ///
    /// Late claims are taken one a tick, as the late presses and releases that they came with are. So
    /// each of those is still judged by the picture that it was made on.
    pub(super) fn take<G: Game>(&mut self, tick: Tick) -> u8 {
        let mut lateness = 0;
        if let Some((addressed, claimed)) = self.waiting.pop_front_if(|(due, _)| *due <= tick) {
            self.current = claimed;
            lateness = tick.since(addressed);
        }
        lateness.saturating_add(self.current.into()).min(G::MAX_LAG_TICKS.into()) as u8
    }
}
