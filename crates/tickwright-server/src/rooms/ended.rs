use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use tickwright_net::SavedMatch;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// Results that may wait for the store before new rooms are refused, which bounds the queue.
const MAX_WAITING: usize = 10_000;

/// The queue of matches that have ended and are not yet stored. The journal has them too.
#[derive(Clone)]
pub(crate) struct EndedMatches {
    queue: UnboundedSender<SavedMatch>,
    waiting: Gauge,
}

impl EndedMatches {
    /// Gives the queue, and the end from which matches are taken to be stored.
    pub(crate) fn new() -> (EndedMatches, UnboundedReceiver<SavedMatch>) {
        let (queue, receiver) = unbounded_channel();
        (EndedMatches { queue, waiting: Gauge::default() }, receiver)
    }

    pub(crate) fn push(&self, saved: SavedMatch) {
        // Counted first, so that the count is never behind the queue.
        self.waiting.inc();
        if self.queue.send(saved).is_err() {
            self.waiting.dec();
        }
    }

    /// Says that a match which was taken from the queue is done with.
    pub(crate) fn mark_done(&self) {
        self.waiting.dec();
    }

    pub(crate) fn len(&self) -> usize {
        self.waiting.get() as usize
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn is_full(&self) -> bool {
        self.len() >= MAX_WAITING
    }

    pub(crate) fn register_metrics(&self, registry: &mut Registry) {
        let help = "Ended matches not yet verified and stored";
        registry.register("tickwright_results_waiting", help, self.waiting.clone());
    }
}
