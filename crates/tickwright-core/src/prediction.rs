use crate::{Context, Game, Seat};

/// How a browser predicts its player's own things in a match with secrets. See [`Game::PREDICT`].
///
/// The browser cannot run [`step`](Game::step) on a view. So it runs only the part that moves one
/// player, and draws the result among everything else, which is interpolated.
///
/// # Examples
/// ```
/// # use tickwright_core::*;
/// # use serde::{Deserialize, Serialize};
/// # #[derive(Clone, Default, Serialize, Deserialize)]
/// struct Maze {
///     places: [Mpx; 2],
/// }
///
/// impl Maze {
///     fn walk(&mut self, seat: Seat, context: &mut Context<'_, Self>) {
///         self.places[seat.index()] += context.held(seat).lean.of(Mpx::px(3));
///     }
///
///     fn copy_walker(&mut self, seat: Seat, from: &Self) {
///         self.places[seat.index()] = from.places[seat.index()];
///     }
/// }
///
/// impl Game for Maze {
///     const PREDICT: Option<Prediction<Self>> = Some(Prediction::new(Maze::walk, Maze::copy_walker));
///
///     fn step(&mut self, context: &mut Context<'_, Self>) {
///         for seat in context.seats() {
///             self.walk(seat, context);
///         }
///     }
/// #   tickwright_toy::stubs!(ids types new outcome);
/// }
/// ```
pub struct Prediction<G: Game> {
    pub(crate) step_own: fn(&mut G, Seat, &mut Context<'_, G>),
    pub(crate) copy_own: fn(&mut G, Seat, &G),
}

impl<G: Game> Prediction<G> {
    /// `step_own` runs one tick of a seat's own things, and [`Game::step`] must call it too. In a
    /// browser it is given that seat's view, which may not have a newcomer in it yet, and only that
    /// seat's input. What it sends to the seat with [`emit_to`](Context::emit_to) plays at once.
    ///
    /// `copy_own` copies those things from a predicted view into the one that is to be drawn.
    pub const fn new(
        step_own: fn(&mut G, Seat, &mut Context<'_, G>),
        copy_own: fn(&mut G, Seat, &G),
    ) -> Self {
        Prediction { step_own, copy_own }
    }

    /// Copies the own things of `seat` from `predicted` into `view`.
    #[doc(hidden)]
    pub fn copy_own(&self, view: &mut G, seat: Seat, predicted: &G) {
        (self.copy_own)(view, seat, predicted);
    }
}
