//! One view of a match, as a first whole view and then deltas.

use std::ops::Range;

use tickwright_core::internal::Words;
use tickwright_core::{Game, Seat, Simulation, Tick, Viewer};

use super::Outbox;
use super::feeds::flatten;
use super::peer::Peer;
use crate::protocol::RoomMessage;

/// A view that some peers have, which the next delta for them is taken from.
#[derive(Clone)]
pub(super) struct Stream {
    pub(super) baseline: Words,
    pub(super) tick: Tick,
    /// While a snapshot is being sent, where its delta is among the outbox's bytes.
    pub(super) delta: Option<Range<usize>>,
}

impl Stream {
    /// Starts at the present view of `seat`, or with `None` at the spectators'.
    pub(super) fn open<G: Game>(simulation: &Simulation<G>, seat: Option<Seat>) -> Stream {
        let mut baseline = Words::default();
        flatten_view(&mut baseline, simulation, seat);
        Stream { baseline, tick: simulation.tick(), delta: None }
    }

    /// Moves on to the present view of `seat`, and gives where the delta is among the outbox's bytes.
    pub(super) fn advance<G: Game>(
        &mut self,
        simulation: &Simulation<G>,
        seat: Option<Seat>,
        outbox: &mut Outbox,
    ) -> Range<usize> {
        self.tick = simulation.tick();
        flatten_view(&mut outbox.words, simulation, seat);
        outbox.write_shared(|out, words| self.baseline.advance_to(words, out))
    }

    /// Sends `peer` the whole view.
    pub(super) fn start(&self, peer: &mut Peer, interval_ticks: u32, outbox: &mut Outbox) {
        outbox.send(peer.id, |out| {
            RoomMessage::View { tick: self.tick, interval_ticks }.encode(out);
            Words::default().advance_to(&self.baseline, out);
        });
        peer.progress.sent_tick = Some(self.tick);
    }
}

pub(super) fn flatten_view<G: Game>(
    words: &mut Words,
    simulation: &Simulation<G>,
    seat: Option<Seat>,
) {
    let owner = seat.map_or(Viewer::Spectator, Viewer::Seat);
    flatten(words, &*simulation.narrow(simulation.state(), owner));
}
