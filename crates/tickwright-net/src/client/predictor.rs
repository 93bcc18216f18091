//! The client's side of the `inputs` feed.
//!
//! Two simulations are kept. One runs only what the server has made final. The other runs ahead on
//! guesses, and a rollback copies the first over it, so no state is saved tick by tick.

use std::collections::VecDeque;

use tickwright_core::internal::{Change, Emitted};
use tickwright_core::{Blend, Game, Seat, Simulation, Tick, Viewer};

use super::guess::Guess;
use super::ledger::Ledger;
use super::sender::Sender;

/// A correction is eased into the picture over a tenth of a second.
const EASES_PER_SECOND: f64 = 10.0;
/// A moving stick brings a correction on every tick, and this many fade out in full at 60 a second.
const MAX_GHOSTS: usize = 6;

pub(super) struct Predictor<G: Game> {
    confirmed: Simulation<G>,
    predicted: Simulation<G>,
    guess: Guess,
    /// The changes that `predicted` has run beyond `confirmed`.
    guessed: Vec<Change>,
    /// Whether a guess has turned out wrong since `predicted` last ran.
    wrong: bool,
    /// Timelines that were on screen when they were corrected, oldest first. They are only drawn.
    ghosts: VecDeque<Ghost<G>>,
    /// Where the picture was last drawn. A client that never draws keeps no ghosts.
    drawn: Option<f64>,
    events: Vec<Emitted<G::Event>>,
}

struct Ghost<G: Game> {
    simulation: Simulation<G>,
    since: f64,
}

impl<G: Game> Predictor<G> {
    pub(super) fn new(confirmed: Simulation<G>, seat: Seat) -> Self {
        Predictor {
            predicted: confirmed.clone(),
            guess: Guess::from(&confirmed, seat),
            confirmed,
            guessed: Vec::new(),
            wrong: false,
            ghosts: VecDeque::new(),
            drawn: None,
            events: Vec::new(),
        }
    }

    pub(super) fn seat(&self) -> Seat {
        self.guess.seat()
    }

    pub(super) fn confirmed(&self) -> &Simulation<G> {
        &self.confirmed
    }

    /// Takes the server's state in place of the confirmed one.
    pub(super) fn replace(&mut self, confirmed: Simulation<G>) {
        (self.confirmed, self.wrong) = (confirmed, true);
    }

    /// Runs the confirmed simulation to `end` with the server's `changes`, and returns the rest.
    pub(super) fn confirm<'a>(
        &mut self,
        end: Tick,
        mut changes: &'a [Change],
        ledger: &mut Ledger<G::Event>,
    ) -> &'a [Change] {
        let compared = end.min(self.predicted.tick());
        let before = |change: &&Change| change.tick < compared;
        let (actual, guessed) = (changes.iter().take_while(before), self.guessed.iter());
        self.wrong |= !actual.eq(guessed.take_while(before));
        self.guessed.retain(|change| change.tick >= end);

        while self.confirmed.tick() < end {
            changes = self.confirmed.run_next(changes, Some(&mut self.events));
        }
        let viewer = Viewer::Seat(self.guess.seat());
        self.events.drain(..).filter(|it| it.reaches(viewer)).for_each(|it| ledger.confirm(it));
        changes
    }

    /// Runs the prediction to `end`. After a wrong guess, returns how many ticks were run again.
    pub(super) fn predict(
        &mut self,
        end: Tick,
        sender: &Sender,
        ledger: &mut Ledger<G::Event>,
    ) -> Option<u32> {
        let depth = self.wrong.then(|| self.predicted.tick().since(self.confirmed.tick()));
        if self.wrong || self.predicted.tick() < self.confirmed.tick() {
            self.rewind();
            ledger.roll_back();
        }
        while self.predicted.tick() < end {
            let first = self.guessed.len();
            self.guess.advance(self.predicted.tick(), sender);
            self.guess.push_changes(&self.predicted, &mut self.guessed);
            for ghost in &mut self.ghosts {
                if ghost.simulation.tick() == self.predicted.tick() {
                    run_unheard(&mut ghost.simulation, &self.guess);
                }
            }
            self.predicted.run(&self.guessed[first..], Some(&mut self.events));
        }
        let viewer = Viewer::Seat(self.guess.seat());
        self.events.drain(..).filter(|it| it.reaches(viewer)).for_each(|it| ledger.predict(it));
        let tick = self.predicted.tick();
        self.ghosts.retain(|it| it.simulation.tick() == tick && it.weight(tick.0.into()) > 0.0);
        depth
    }

    /// The state to draw at `position`, which is within the predicted tick.
    pub(super) fn view(&mut self, position: f64, sender: &Sender) -> G {
        self.drawn = Some(position);
        let tick = self.predicted.tick();
        let mut guess = self.guess.clone();
        guess.advance(tick, sender);
        // Blending toward the next tick, not from the last, keeps the picture a tick fresher.
        let draw = |simulation: &Simulation<G>| {
            let mut next = simulation.clone();
            run_unheard(&mut next, &guess);
            simulation.state().blend(next.state(), Blend::between(tick, tick + 1, position))
        };
        let ease = |newer: G, older: Option<(G, f64)>| match older {
            Some((older, weight)) => newer.blend(&older, Blend::sideways(tick, weight)),
            None => newer,
        };
        let past = self.ghosts.iter().fold(None, |older, ghost| {
            Some((ease(draw(&ghost.simulation), older), ghost.weight(position)))
        });
        ease(draw(&self.predicted), past)
    }

    fn rewind(&mut self) {
        if let Some(since) = self.drawn.take().filter(|_| self.wrong) {
            if self.ghosts.len() == MAX_GHOSTS {
                self.ghosts.pop_front();
            }
            self.ghosts.push_back(Ghost { simulation: self.predicted.clone(), since });
        }
        self.predicted.clone_from(&self.confirmed);
        self.guess = Guess::from(&self.confirmed, self.guess.seat());
        self.guessed.clear();
        self.wrong = false;
    }
}

impl<G: Game> Ghost<G> {
    /// How much of the picture is still this timeline's, from 1 down to 0.
    fn weight(&self, position: f64) -> f64 {
        let seconds = (position - self.since) / f64::from(G::TICK_RATE);
        (1.0 - seconds * EASES_PER_SECOND).clamp(0.0, 1.0)
    }
}

/// Runs a tick whose events nobody is to hear.
fn run_unheard<G: Game>(simulation: &mut Simulation<G>, guess: &Guess) {
    let mut changes = Vec::new();
    guess.push_changes(simulation, &mut changes);
    simulation.run(&changes, None);
}
