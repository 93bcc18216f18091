//! The two ways in which a room keeps its peers up to date with a match.

use serde::Serialize;
use tickwright_core::internal::Words;
use tickwright_core::{Game, Simulation};

use super::inputs_feed::InputsFeed;
use super::peer::Peer;
use super::snapshots_feed::SnapshotsFeed;
use super::{Outbox, Pacing};

/// What both feeds keep of one match, to tell peers of it.
pub(super) struct Feeds<G: Game> {
    pub(super) inputs: InputsFeed,
    pub(super) snapshots: SnapshotsFeed<G>,
}

/// When the ticks that a peer has not been told of are to be sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flush {
    /// They wait until the peer's feed has a message due.
    WhenDue,
    /// They go at once, as the last ticks of a match must.
    Now,
}

impl<G: Game> Feeds<G> {
    pub(super) fn new(simulation: &Simulation<G>) -> Self {
        Feeds { inputs: InputsFeed::default(), snapshots: SnapshotsFeed::new(simulation) }
    }

    /// Sends each peer whatever its feed has to say of `simulation`.
    #[inline]
    pub(super) fn send(
        &mut self,
        simulation: &Simulation<G>,
        peers: &mut [Peer],
        pacing: Pacing,
        flush: Flush,
        outbox: &mut Outbox,
    ) {
        self.inputs.send(simulation, peers, flush, outbox);
        let interval_ticks = pacing.snapshot_interval(G::TICK_RATE);
        self.snapshots.send(simulation, peers, interval_ticks, flush, outbox);
    }
}

/// Flattens a state into `words`. One that cannot be flattened is a bug in the rules, and ends the
/// room as their panic would.
pub(super) fn flatten(words: &mut Words, state: &impl Serialize) {
    words.fill(state).unwrap_or_else(|error| panic!("the state cannot be sent: {error}"));
}
