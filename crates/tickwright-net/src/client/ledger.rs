use std::collections::VecDeque;

use serde::Serialize;
use tickwright_core::Tick;
use tickwright_core::internal::Emitted;

/// Notices that a scene has not taken; past this the oldest go.
const MAX_NOTICES: usize = 1024;

/// A game's event, as a scene hears of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[non_exhaustive]
pub struct Notice<E> {
    /// The same in every notice about one happening.
    pub id: u32,
    /// A predicted event is later either confirmed or cancelled.
    pub status: EventStatus,
    /// Whether this is the first notice with this `id`, and so the time to play its effect.
    pub first: bool,
    /// The tick that it happened on.
    pub tick: Tick,
    /// What happened.
    pub event: E,
}

/// How sure an event is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[serde(rename_all = "lowercase")]
pub enum EventStatus {
    /// It follows from a guess.
    Predicted,
    /// It happened on the server.
    Confirmed,
    /// It was predicted and did not happen.
    Cancelled,
}

/// Recognises an event however often it is simulated, so that a scene plays it once.
pub(crate) struct Ledger<E> {
    /// How far a rollback may move an event for it to still be the same one.
    slack_ticks: u32,
    predictions: Vec<Prediction<E>>,
    /// Each with the client's time, in ticks, when it was made.
    notices: VecDeque<(f64, Notice<E>)>,
    now: f64,
    next_id: u32,
}

struct Prediction<E> {
    id: u32,
    emitted: Emitted<E>,
    /// Whether the current prediction has it. A rollback clears this until it is simulated again.
    current: bool,
}

impl<E: Clone> Ledger<E> {
    pub(crate) fn new(slack_ticks: u32) -> Self {
        let (predictions, notices) = (Vec::new(), VecDeque::new());
        Ledger { slack_ticks, predictions, notices, now: 0.0, next_id: 0 }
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

    pub(super) fn roll_back(&mut self) {
        self.predictions.iter_mut().for_each(|prediction| prediction.current = false);
    }

    pub(super) fn predict(&mut self, emitted: Emitted<E>) {
        if let Some(index) = self.find(&emitted, |prediction| !prediction.current) {
            let id = self.predictions[index].id;
            self.predictions[index] = Prediction { id, emitted, current: true };
        } else {
            let id = self.notify(None, EventStatus::Predicted, emitted.tick, emitted.event.clone());
            self.predictions.push(Prediction { id, emitted, current: true });
        }
    }

    pub(super) fn confirm(&mut self, emitted: Emitted<E>) {
        let id = self.find(&emitted, |_| true).map(|index| self.predictions.remove(index).id);
        self.notify(id, EventStatus::Confirmed, emitted.tick, emitted.event);
    }

    /// Announces an event that nothing predicted.
    pub(crate) fn announce(&mut self, tick: Tick, event: E) {
        self.notify(None, EventStatus::Confirmed, tick, event);
    }

    /// Cancels the predictions that no tick from `confirmed` on could still bear out.
    pub(super) fn cancel_before(&mut self, confirmed: Tick) {
        let slack = self.slack_ticks;
        let lapsed = |it: &Prediction<E>| confirmed.since(it.emitted.tick) > slack;
        while let Some(index) = self.predictions.iter().position(lapsed) {
            let Prediction { id, emitted, .. } = self.predictions.remove(index);
            self.notify(Some(id), EventStatus::Cancelled, emitted.tick, emitted.event);
        }
    }

    pub(super) fn cancel_all(&mut self) {
        self.cancel_before(Tick(u32::MAX));
    }

    /// The prediction with the same key that is nearest in time.
    fn find(&self, emitted: &Emitted<E>, open: impl Fn(&Prediction<E>) -> bool) -> Option<usize> {
        let same = self.predictions.iter().enumerate().filter_map(|(index, it)| {
            let distance = it.emitted.tick.0.abs_diff(emitted.tick.0);
            let fits = it.emitted.key == emitted.key && distance <= self.slack_ticks && open(it);
            fits.then_some((distance, index))
        });
        same.min().map(|(_, index)| index)
    }

    fn notify(&mut self, known: Option<u32>, status: EventStatus, tick: Tick, event: E) -> u32 {
        let id = known.unwrap_or_else(|| {
            self.next_id = self.next_id.wrapping_add(1);
            self.next_id
        });
        if self.notices.len() == MAX_NOTICES {
            self.notices.pop_front();
        }
        self.notices
            .push_back((self.now, Notice { id, status, first: known.is_none(), tick, event }));
        id
    }
}
