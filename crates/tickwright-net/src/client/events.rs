use std::collections::VecDeque;

use serde::Serialize;
use tickwright_core::Tick;
use tickwright_core::internal::Emitted;

/// The most notices that wait for a scene to take them. Past it the oldest are dropped.
const MAX_NOTICES: usize = 1024;

/// A game's event, as a scene hears of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[non_exhaustive]
pub struct Notice<E> {
    /// A number that is the same in every notice about one event.
    pub id: u32,
    /// How sure the event is. A predicted one is later either confirmed or cancelled.
    pub status: EventStatus,
    /// Whether this is the first notice with this `id`, and so the time to play its effect.
    pub first: bool,
    /// The tick that the event happened on.
    pub tick: Tick,
    /// What happened.
    pub event: E,
}

/// How sure an event is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[serde(rename_all = "lowercase")]
pub enum EventStatus {
    /// The event follows from a prediction, which may be wrong.
    Predicted,
    /// The event happened on the server.
    Confirmed,
    /// The event was predicted and did not happen.
    Cancelled,
}

/// Recognises an event however often it is simulated, so that a scene plays it once.
pub(crate) struct EventTracker<E> {
    /// How far a rollback may move an event for it to still be the same one.
    slack_ticks: u32,
    predictions: Vec<PredictedEvent<E>>,
    /// The notices not yet taken, each with the client's time, in ticks, when it was made.
    notices: VecDeque<(f64, Notice<E>)>,
    now: f64,
    next_id: u32,
}

struct PredictedEvent<E> {
    id: u32,
    emitted: Emitted<E>,
    /// Whether the current prediction has it. A rollback clears this until it is simulated again.
    is_current: bool,
}

impl<E: Clone> EventTracker<E> {
    pub(crate) fn new(slack_ticks: u32) -> Self {
        EventTracker {
            slack_ticks,
            predictions: Vec::new(),
            notices: VecDeque::new(),
            now: 0.0,
            next_id: 0,
        }
    }

    /// Drops notices over half a second old, so a tab that was hidden comes back without a burst.
    pub(super) fn set_time(&mut self, now: f64) {
        self.now = now;
        let oldest = now - 2.0 * f64::from(self.slack_ticks);
        while self.notices.pop_front_if(|(made, _)| *made < oldest).is_some() {}
    }

    pub(crate) fn poll(&mut self) -> Option<Notice<E>> {
        self.notices.pop_front().map(|(_, notice)| notice)
    }

    /// Notes that the predicted ticks are about to be run again.
    pub(super) fn roll_back(&mut self) {
        for prediction in &mut self.predictions {
            prediction.is_current = false;
        }
    }

    /// Takes an event of a predicted tick, and announces it if it `may_be_new` and was not
    /// predicted before.
    pub(super) fn predict(&mut self, emitted: Emitted<E>, may_be_new: bool) {
        if let Some(index) = self.find(emitted.tick, emitted.key, |it| !it.is_current) {
            let id = self.predictions[index].id;
            self.predictions[index] = PredictedEvent { id, emitted, is_current: true };
        } else if may_be_new {
            let id = self.notify(None, EventStatus::Predicted, emitted.tick, emitted.event.clone());
            self.predictions.push(PredictedEvent { id, emitted, is_current: true });
        }
    }

    /// Takes an event of a final tick, and announces it under its id if it was predicted.
    pub(super) fn confirm(&mut self, tick: Tick, key: u64, event: E) {
        let id = self.find(tick, key, |_| true).map(|index| self.predictions.remove(index).id);
        self.notify(id, EventStatus::Confirmed, tick, event);
    }

    /// Announces an event that nothing predicted.
    pub(crate) fn announce(&mut self, tick: Tick, event: E) {
        self.notify(None, EventStatus::Confirmed, tick, event);
    }

    /// Cancels the predictions that no tick from `confirmed` on could still bear out.
    pub(super) fn cancel_before(&mut self, confirmed: Tick) {
        let slack = self.slack_ticks;
        let has_lapsed =
            |predicted: &PredictedEvent<E>| confirmed.since(predicted.emitted.tick) > slack;
        while let Some(index) = self.predictions.iter().position(has_lapsed) {
            let PredictedEvent { id, emitted, .. } = self.predictions.remove(index);
            self.notify(Some(id), EventStatus::Cancelled, emitted.tick, emitted.event);
        }
    }

    pub(super) fn cancel_all(&mut self) {
        self.cancel_before(Tick(u32::MAX));
    }

    /// The index of the candidate prediction that has `key` and is nearest to `tick`.
    fn find(
        &self,
        tick: Tick,
        key: u64,
        is_candidate: impl Fn(&PredictedEvent<E>) -> bool,
    ) -> Option<usize> {
        let distance = |predicted: &PredictedEvent<E>| predicted.emitted.tick.0.abs_diff(tick.0);
        self.predictions
            .iter()
            .enumerate()
            .filter(|(_, predicted)| predicted.emitted.key == key)
            .filter(|(_, predicted)| {
                distance(predicted) <= self.slack_ticks && is_candidate(predicted)
            })
            .min_by_key(|(_, predicted)| distance(predicted))
            .map(|(index, _)| index)
    }

    /// Queues a notice under the `known` id, or else a new one, and returns the id.
    fn notify(&mut self, known: Option<u32>, status: EventStatus, tick: Tick, event: E) -> u32 {
        let id = known.unwrap_or_else(|| {
            self.next_id = self.next_id.wrapping_add(1);
            self.next_id
        });
        if self.notices.len() == MAX_NOTICES {
            self.notices.pop_front();
        }
        let notice = Notice { id, status, first: known.is_none(), tick, event };
        self.notices.push_back((self.now, notice));
        id
    }
}
