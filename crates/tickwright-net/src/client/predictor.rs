//! Prediction and rollback.
//!
//! Two simulations are kept. One runs only what the server has made final. The other runs ahead on
//! predicted input, and a rollback copies the first over it, so no state is saved tick by tick.
//!
//! On the `inputs` feed they are whole matches. On `snapshots` they are the player's view, in which a
//! tick moves only their own things, and each snapshot takes the place of the first.

use std::collections::VecDeque;

use tickwright_core::internal::{Audience, Change, Emitted, Peekable};
use tickwright_core::{Blend, Game, Seat, Simulation, Tick, Viewer};

use super::events::EventTracker;
use super::input_sender::InputSender;
use super::predicted_input::PredictedInput;
use super::work_budget::WorkBudget;

/// A correction is eased into the picture over a tenth of a second.
const EASES_PER_SECOND: f64 = 10.0;
/// A moving stick brings a correction on every tick, and this many fade out in full at 60 a second.
const MAX_OLD_PREDICTIONS: usize = 6;

pub(super) struct Predictor<G: Game> {
    confirmed: Simulation<G>,
    predicted: Peekable<G>,
    input: PredictedInput,
    /// The changes that `predicted` has run beyond `confirmed`.
    predicted_changes: Vec<Change>,
    /// Whether a prediction has turned out wrong since the last rollback.
    is_mispredicted: bool,
    /// A slow device stays on a wrong prediction until this time, in ticks.
    next_rollback_at: f64,
    /// Predictions that were on screen when they were corrected, oldest first. They are only drawn.
    old_predictions: VecDeque<OldPrediction<G>>,
    /// Where the picture was last drawn. A client that never draws keeps no old predictions.
    last_drawn: Option<f64>,
    /// Working space for the events of the ticks being run.
    events: Vec<Emitted<G::Event>>,
    /// How many steps of the rules have run since they were last taken.
    steps: u32,
}

/// A prediction that turned out wrong. It runs on, and fades out of the picture.
struct OldPrediction<G: Game> {
    simulation: Peekable<G>,
    /// Where the picture was when the fade began.
    since: f64,
}

impl<G: Game> Predictor<G> {
    pub(super) fn new(confirmed: Simulation<G>, seat: Seat) -> Self {
        Predictor {
            predicted: Peekable::new(confirmed.clone()),
            input: PredictedInput::new(&confirmed, seat),
            confirmed,
            predicted_changes: Vec::new(),
            is_mispredicted: false,
            next_rollback_at: 0.0,
            old_predictions: VecDeque::new(),
            last_drawn: None,
            events: Vec::new(),
            steps: 0,
        }
    }

    pub(super) fn seat(&self) -> Seat {
        self.input.seat()
    }

    pub(super) fn confirmed(&self) -> &Simulation<G> {
        &self.confirmed
    }

    /// How many steps of the rules have run since this was last called.
    pub(super) fn take_steps(&mut self) -> u32 {
        std::mem::take(&mut self.steps)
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
        let compared_until = end.min(self.tick());
        let is_compared = |change: &&Change| change.tick < compared_until;
        let actual = changes.iter().take_while(is_compared);
        let predicted = self.predicted_changes.iter().take_while(is_compared);
        self.is_mispredicted |= !actual.eq(predicted);
        self.predicted_changes.retain(|change| change.tick >= end);

        while self.confirmed.tick() < end {
            changes = self.confirmed.run_next(changes, Some(&mut self.events));
            self.steps += 1;
        }
        for emitted in self.take_own_events() {
            event_tracker.confirm(emitted.tick, emitted.key, emitted.event);
        }
        changes
    }

    /// Runs the prediction to `end`. If it corrects one, it returns how many ticks were run again.
    pub(super) fn predict(
        &mut self,
        now: f64,
        end: Tick,
        sender: &InputSender,
        budget: &WorkBudget,
        event_tracker: &mut EventTracker<G::Event>,
    ) -> Option<u32> {
        // A view may hold a late press that is not yet acknowledged, which is then run a second time.
        // So whatever turns up only as a view's ticks are run again is left for the server to tell.
        let first_new_tick = if self.confirmed.is_view() { self.tick() } else { Tick(0) };
        let is_behind = self.tick() < self.confirmed.tick();
        let is_correcting = self.is_mispredicted && (is_behind || now >= self.next_rollback_at);
        let depth = is_correcting.then(|| self.tick().since(self.confirmed.tick()));
        if let Some(depth) = depth {
            self.next_rollback_at = now + budget.pause_after(depth);
        }
        if is_correcting || is_behind {
            self.rewind(budget);
            event_tracker.roll_back();
        }
        while self.tick() < end {
            self.run_tick(sender);
        }
        for emitted in self.take_own_events() {
            let may_be_new = emitted.tick >= first_new_tick;
            event_tracker.predict(emitted, may_be_new);
        }
        let tick = self.tick();
        self.old_predictions.retain(|old| {
            old.simulation.present().tick() == tick && old.weight(tick.0.into()) > 0.0
        });
        depth
    }

    /// The state to draw at `position`, which is within the predicted tick.
    pub(super) fn view(&mut self, position: f64, sender: &InputSender) -> G {
        self.last_drawn = Some(position);
        let tick = self.tick();
        let mut input = self.input.clone();
        input.advance(tick, sender);
        // Blending toward the next tick, not from the last, keeps the picture a tick fresher.
        let mut draw = |simulation: &mut Peekable<G>| {
            self.steps += simulation.peek(&input.changes_for(simulation.present()));
            let blend = Blend::between(tick, tick + 1, position);
            simulation.present().state().blend(simulation.peeked().state(), blend)
        };
        let ease = |newer: G, older: Option<(G, f64)>| match older {
            Some((older, weight)) => newer.blend(&older, Blend::sideways(tick, weight)),
            None => newer,
        };
        // Each prediction is eased in over the picture that all those before it make.
        let mut older = None;
        for old in &mut self.old_predictions {
            let picture = ease(draw(&mut old.simulation), older);
            older = Some((picture, old.weight(position)));
        }
        ease(draw(&mut self.predicted), older)
    }

    /// The next tick that the prediction is to run.
    fn tick(&self) -> Tick {
        self.predicted.present().tick()
    }

    /// Runs one tick of the prediction, and of each old one that it has caught up with.
    #[inline]
    fn run_tick(&mut self, sender: &InputSender) {
        let tick = self.tick();
        let first = self.predicted_changes.len();
        self.input.advance(tick, sender);
        self.input.push_changes(self.predicted.present(), &mut self.predicted_changes);
        for OldPrediction { simulation, .. } in &mut self.old_predictions {
            if simulation.present().tick() == tick {
                self.steps += simulation.run(&self.input.changes_for(simulation.present()), None);
            }
        }
        self.steps += self.predicted.run(&self.predicted_changes[first..], Some(&mut self.events));
    }

    /// Takes the events of the ticks just run, leaving out those that are for other seats. Of a view's
    /// events, only those for this seat alone come with a key to recognise them by.
    fn take_own_events(&mut self) -> impl Iterator<Item = Emitted<G::Event>> {
        let seat = self.seat();
        let is_view = self.confirmed.is_view();
        self.events.drain(..).filter(move |emitted| match emitted.audience {
            Audience::Seat(only) => only == seat,
            audience => !is_view && audience.includes(Viewer::Seat(seat)),
        })
    }

    /// Starts the prediction again from the confirmed state.
    fn rewind(&mut self, budget: &WorkBudget) {
        if let Some(since) = self.last_drawn.take()
            && self.is_mispredicted
        {
            let fresh = Peekable::new(self.confirmed.clone());
            let simulation = std::mem::replace(&mut self.predicted, fresh);
            self.old_predictions.push_back(OldPrediction { simulation, since });
            let most = budget.old_predictions::<G>().min(MAX_OLD_PREDICTIONS);
            self.old_predictions.drain(..self.old_predictions.len().saturating_sub(most));
        } else {
            self.predicted.reset(&self.confirmed);
        }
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
