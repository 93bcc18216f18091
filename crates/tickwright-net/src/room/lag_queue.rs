use std::collections::VecDeque;

use tickwright_core::{Game, Tick};

/// How far into the past one peer says that its player is looking, by the ticks that it says so of.
#[derive(Debug, Default)]
pub(super) struct LagQueue {
    /// The claims not yet taken. Their ticks rise and stay within the window, which bounds it.
    waiting: VecDeque<(Tick, u8)>,
    /// The last claim that was taken, which holds until the next.
    current: u8,
}

impl LagQueue {
    /// Takes a claim for `tick`. It replaces those for that tick or later, and any that is due.
    pub(super) fn push(&mut self, room_tick: Tick, tick: Tick, lag_ticks: u8) {
        while self.waiting.pop_back_if(|(other, _)| *other >= tick).is_some() {}
        if tick <= room_tick {
            self.waiting.clear();
        }
        self.waiting.push_back((tick, lag_ticks));
    }

    /// The lag on `tick`, which is never over the game's bound. A claim that has come late came with
    /// a late press, which is still judged by the picture that it was made on.
    pub(super) fn take<G: Game>(&mut self, tick: Tick) -> u8 {
        let mut lateness = 0;
        while let Some((addressed, claimed)) = self.waiting.pop_front_if(|(due, _)| *due <= tick) {
            self.current = claimed;
            lateness = tick.since(addressed);
        }
        lateness.saturating_add(self.current.into()).min(G::MAX_LAG_TICKS.into()) as u8
    }
}
