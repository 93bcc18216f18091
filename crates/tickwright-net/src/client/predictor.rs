//! The client's side of the `inputs` feed.
//!
//! Two simulations are kept. One runs only what the server has made final. The other runs ahead on
//! predicted input, and a rollback copies the first over it, so no state is saved tick by tick.

use std::collections::VecDeque;

use tickwright_core::internal::{Change, Emitted};
use tickwright_core::{Blend, Game, Seat, Simulation, Tick, Viewer};

use super::events::EventTracker;
use super::input_sender::InputSender;
use super::predicted_input::PredictedInput;

/// A correction is eased into the picture over a tenth of a second.
const EASES_PER_SECOND: f64 = 10.0;
/// A moving stick brings a correction on every tick, and this many fade out in full at 60 a second.
const MAX_OLD_PREDICTIONS: usize = 6;

pub(super) struct Predictor<G: Game> {
    confirmed: Simulation<G>,
    predicted: Simulation<G>,
    input: PredictedInput,
    /// The changes that `predicted` has run beyond `confirmed`.
    predicted_changes: Vec<Change>,
    /// Whether a prediction has turned out wrong since `predicted` last ran.
    is_mispredicted: bool,
    /// Predictions that were on screen when they were corrected, oldest first. They are only drawn.
    old_predictions: VecDeque<OldPrediction<G>>,
    /// Where the picture was last drawn. A client that never draws keeps no old predictions.
    last_drawn: Option<f64>,
    /// Working space for the events of the ticks being run.
    events: Vec<Emitted<G::Event>>,
}

/// A prediction that turned out wrong. It runs on, and fades out of the picture.
struct OldPrediction<G: Game> {
    simulation: Simulation<G>,
    /// Where the picture was when the fade began.
    since: f64,
}

impl<G: Game> Predictor<G> {
    pub(super) fn new(confirmed: Simulation<G>, seat: Seat) -> Self {
        Predictor {
            predicted: confirmed.clone(),
            input: PredictedInput::new(&confirmed, seat),
            confirmed,
            predicted_changes: Vec::new(),
            is_mispredicted: false,
            old_predictions: VecDeque::new(),
            last_drawn: None,
            events: Vec::new(),
        }
    }

    pub(super) fn seat(&self) -> Seat {
        self.input.seat()
    }

    pub(super) fn confirmed(&self) -> &Simulation<G> {
        &self.confirmed
    }

    /// Takes the server's state in place of the confirmed one.
    pub(super) fn replace(&mut self, confirmed: Simulation<G>) {
        self.confirmed = confirmed;
        self.is_mispredicted = true;
    }

    /// Runs the confirmed simulation to `end` with the server's `changes`, and returns the rest.
    pub(super) fn confirm<'a>(
        &mut self,
        end: Tick,
        mut changes: &'a [Change],
        event_tracker: &mut EventTracker<G::Event>,
    ) -> &'a [Change] {
        let compared_until = end.min(self.predicted.tick());
        let is_compared = |change: &&Change| change.tick < compared_until;
        let actual = changes.iter().take_while(is_compared);
        let predicted = self.predicted_changes.iter().take_while(is_compared);
        self.is_mispredicted |= !actual.eq(predicted);
        self.predicted_changes.retain(|change| change.tick >= end);

        while self.confirmed.tick() < end {
            changes = self.confirmed.run_next(changes, Some(&mut self.events));
        }
        for emitted in self.take_own_events() {
            event_tracker.confirm(emitted);
        }
        changes
    }

    /// Runs the prediction to `end`. After a misprediction, returns how many ticks were run again.
    pub(super) fn predict(
        &mut self,
        end: Tick,
        sender: &InputSender,
        event_tracker: &mut EventTracker<G::Event>,
    ) -> Option<u32> {
        let depth =
            self.is_mispredicted.then(|| self.predicted.tick().since(self.confirmed.tick()));
        if self.is_mispredicted || self.predicted.tick() < self.confirmed.tick() {
            self.rewind();
            event_tracker.roll_back();
        }
        while self.predicted.tick() < end {
            let first = self.predicted_changes.len();
            self.input.advance(self.predicted.tick(), sender);
            self.input.push_changes(&self.predicted, &mut self.predicted_changes);
            for old in &mut self.old_predictions {
                if old.simulation.tick() == self.predicted.tick() {
                    run_without_events(&mut old.simulation, &self.input);
                }
            }
            self.predicted.run(&self.predicted_changes[first..], Some(&mut self.events));
        }
        for emitted in self.take_own_events() {
            event_tracker.predict(emitted);
        }
        let tick = self.predicted.tick();
        self.old_predictions
            .retain(|old| old.simulation.tick() == tick && old.weight(tick.0.into()) > 0.0);
        depth
    }

    /// The state to draw at `position`, which is within the predicted tick.
    pub(super) fn view(&mut self, position: f64, sender: &InputSender) -> G {
        self.last_drawn = Some(position);
        let tick = self.predicted.tick();
        let mut input = self.input.clone();
        input.advance(tick, sender);
        // Blending toward the next tick, not from the last, keeps the picture a tick fresher.
        let draw = |simulation: &Simulation<G>| {
            let mut next = simulation.clone();
            run_without_events(&mut next, &input);
            simulation.state().blend(next.state(), Blend::between(tick, tick + 1, position))
        };
        let ease = |newer: G, older: Option<(G, f64)>| match older {
            Some((older, weight)) => newer.blend(&older, Blend::sideways(tick, weight)),
            None => newer,
        };
        // Each prediction is eased in over the picture that all those before it make.
        let mut older = None;
        for old in &self.old_predictions {
            let picture = ease(draw(&old.simulation), older);
            older = Some((picture, old.weight(position)));
        }
        ease(draw(&self.predicted), older)
    }

    /// Takes the events of the ticks just run, leaving out those that are for other seats.
    fn take_own_events(&mut self) -> impl Iterator<Item = Emitted<G::Event>> {
        let viewer = Viewer::Seat(self.seat());
        self.events.drain(..).filter(move |emitted| emitted.reaches(viewer))
    }

    /// Starts the prediction again from the confirmed state.
    fn rewind(&mut self) {
        let last_drawn = self.last_drawn.take();
        if self.is_mispredicted
            && let Some(since) = last_drawn
        {
            if self.old_predictions.len() == MAX_OLD_PREDICTIONS {
                self.old_predictions.pop_front();
            }
            self.old_predictions
                .push_back(OldPrediction { simulation: self.predicted.clone(), since });
        }
        self.predicted.clone_from(&self.confirmed);
        self.input = PredictedInput::new(&self.confirmed, self.input.seat());
        self.predicted_changes.clear();
        self.is_mispredicted = false;
    }
}

impl<G: Game> OldPrediction<G> {
    /// How much of the picture is still this prediction's, from 1 down to 0.
    fn weight(&self, position: f64) -> f64 {
        let seconds = (position - self.since) / f64::from(G::TICK_RATE);
        (1.0 - seconds * EASES_PER_SECOND).clamp(0.0, 1.0)
    }
}

/// Runs a tick whose events nobody is to hear.
fn run_without_events<G: Game>(simulation: &mut Simulation<G>, input: &PredictedInput) {
    let mut changes = Vec::new();
    input.push_changes(simulation, &mut changes);
    simulation.run(&changes, None);
}
