//! The spectators' view of a match with secrets, held back so that it is of no use to a player.

use std::collections::VecDeque;

use tickwright_core::internal::{Emitted, Reader};
use tickwright_core::{Game, Simulation, Tick, Viewer};

use super::Outbox;
use super::peer::Peer;
use super::stream::{Stream, flatten_view};
use crate::protocol::{RoomMessage, SentEvent};

/// It begins when the first spectator comes, so a match that nobody watches pays nothing for it.
pub(super) struct DelayedStream {
    /// The view that spectators have, or are to start on once it is old enough.
    pub(super) released: Stream,
    /// The body of each update after that, and the tick that it reaches.
    held: VecDeque<(Tick, Vec<u8>)>,
    /// The view that the last of those leads to.
    newest: Stream,
}

impl DelayedStream {
    pub(super) fn open<G: Game>(simulation: &Simulation<G>) -> DelayedStream {
        let newest = Stream::open(simulation, None);
        DelayedStream { released: newest.clone(), held: VecDeque::new(), newest }
    }

    /// Holds a snapshot of the present tick.
    pub(super) fn hold<G: Game>(
        &mut self,
        simulation: &Simulation<G>,
        events: &[Emitted<G::Event>],
        outbox: &mut Outbox,
    ) {
        let from = self.newest.tick;
        let tick = simulation.tick();
        if from == tick {
            return;
        }
        let mut body = Vec::new();
        flatten_view(&mut outbox.words, simulation, None);
        self.newest.baseline.advance_to(&outbox.words, &mut body);
        self.newest.tick = tick;
        for Emitted { tick: happened, audience, event, .. } in events {
            if *happened >= from && audience.includes(Viewer::Spectator) {
                SentEvent { tick: *happened, key: None, event }.encode(tick, &mut body);
            }
        }
        self.held.push_back((tick, body));
    }

    /// Sends the spectators among `peers` all that is old enough at `now`.
    pub(super) fn release<G: Game>(
        &mut self,
        now: Tick,
        peers: &mut [Peer],
        interval_ticks: u32,
        outbox: &mut Outbox,
    ) {
        let is_due = |tick| now.since(tick) >= G::SPECTATOR_DELAY_SECONDS * G::TICK_RATE;
        while let Some((tick, body)) = self.held.pop_front_if(|(tick, _)| is_due(*tick)) {
            let applied = self.released.baseline.apply(&mut Reader::new(&body));
            applied.expect("the delta was made from this baseline");
            self.released.tick = tick;
            for peer in spectators(peers) {
                let Some(from) = peer.progress.sent_tick else { continue };
                let header = peer.begin_update(from, tick);
                outbox.send(peer.id, |out| {
                    RoomMessage::Update(header).encode(out);
                    out.extend_from_slice(&body);
                });
            }
        }
        if is_due(self.released.tick) {
            for peer in spectators(peers).filter(|peer| peer.progress.sent_tick.is_none()) {
                self.released.start(peer, interval_ticks, outbox);
            }
        }
    }
}

fn spectators(peers: &mut [Peer]) -> impl Iterator<Item = &mut Peer> {
    peers.iter_mut().filter(|peer| peer.seat.is_none())
}
