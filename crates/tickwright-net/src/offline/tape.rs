use std::marker::PhantomData;

use tickwright_core::internal::{Packed, unsuitable_tape};
use tickwright_core::{Game, InputTape, InputTapePlayer};

/// An input tape that fits `G`: it has the game's tick rate, and names only the game's controls.
pub struct GameTape<G> {
    tape: InputTape,
    game: PhantomData<fn() -> G>,
}

/// Why a tape does not fit a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnsuitableTape(String);

impl<G: Game> GameTape<G> {
    /// Checks `tape` against the game.
    ///
    /// # Errors
    ///
    /// Fails if the tape has another tick rate, or names a control that the game does not declare.
    pub fn new(tape: InputTape) -> Result<Self, UnsuitableTape> {
        match unsuitable_tape::<G>(&tape) {
            Some(reason) => Err(UnsuitableTape(reason)),
            None => Ok(GameTape { tape, game: PhantomData }),
        }
    }

    /// How many ticks the tape lasts.
    pub fn tick_count(&self) -> u64 {
        self.tape.tick_count()
    }
}

/// A tape that is playing a seat.
pub(super) struct TapePlayback<G> {
    tape: GameTape<G>,
    player: InputTapePlayer,
    ticks_left: u64,
    looping: bool,
}

impl<G: Game> TapePlayback<G> {
    pub(super) fn new(tape: GameTape<G>, looping: bool) -> Self {
        let player = InputTapePlayer::new(tape.tape.clone());
        let ticks_left = tape.tick_count();
        TapePlayback { tape, player, ticks_left, looping }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.ticks_left > 0
    }

    /// What the tape holds on the next tick, unless it has run out.
    pub(super) fn next_tick(&mut self) -> Option<Packed> {
        let frame = self.player.next()?.frame;
        self.ticks_left -= 1;
        if self.ticks_left == 0 && self.looping {
            self.player = InputTapePlayer::new(self.tape.tape.clone());
            self.ticks_left = self.tape.tick_count();
        }
        let held = Packed::from_frame::<G::Controls>(&frame);
        Some(held.expect("a `GameTape` names only its game's controls"))
    }
}
