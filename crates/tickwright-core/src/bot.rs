use crate::{Game, Seat};

/// A computer player. Any `FnMut(&G, Seat) -> G::Controls` is one.
///
/// Its controls are recorded as a person's are, so it may remember what it likes, and changing it
/// does not change the rules.
///
/// # Examples
/// ```
/// # use tickwright_core::*;
/// # use tickwright_toy::{Pad, Toy as Tag};
/// /// Taps `tag` twice a second.
/// struct Tapper {
///     ticks: u32,
/// }
///
/// impl Bot<Tag> for Tapper {
///     fn play(&mut self, _view: &Tag, _seat: Seat) -> Pad {
///         self.ticks += 1;
///         Pad { tag: self.ticks.is_multiple_of(30), ..Pad::default() }
///     }
/// }
/// ```
pub trait Bot<G: Game>: Send {
    /// What to hold on the next tick, given what this seat may see.
    fn play(&mut self, view: &G, seat: Seat) -> G::Controls;

    /// A command to send on the same tick. Called after [`play`](Bot::play).
    fn command(&mut self) -> Option<G::Command> {
        None
    }
}

impl<G: Game, F: FnMut(&G, Seat) -> G::Controls + Send> Bot<G> for F {
    fn play(&mut self, view: &G, seat: Seat) -> G::Controls {
        self(view, seat)
    }
}
