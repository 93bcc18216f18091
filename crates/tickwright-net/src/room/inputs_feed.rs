//! The room's side of the `inputs` feed.

use tickwright_core::internal::{Change, Words};
use tickwright_core::{Game, Simulation, Tick};

use super::Outbox;
use super::feeds::{Flush, flatten};
use super::peer::Peer;
use crate::Feed;
use crate::protocol::{RoomMessage, WireSimulation, quarter_second_ticks};

/// Relays every seat's input changes to the peers that simulate the match themselves.
#[derive(Default)]
pub(super) struct InputsFeed {
    /// The changes that some peer is yet to be sent, oldest first. A tick's changes are gathered
    /// straight into this list.
    pub(super) changes: Vec<Change>,
    /// The last whole second, and the state's hash there.
    hash_tick: Tick,
    hash: u64,
}

impl InputsFeed {
    #[inline]
    pub(super) fn set_hash(&mut self, tick: Tick, hash: u64) {
        self.hash_tick = tick;
        self.hash = hash;
    }

    /// Tells each peer of the ticks run, if they hold news for it or a confirmation is due. A
    /// peer's own changes are no news to it, so they wait for a message that goes out anyway.
    pub(super) fn send<G: Game>(
        &mut self,
        simulation: &Simulation<G>,
        peers: &mut [Peer],
        flush: Flush,
        outbox: &mut Outbox,
    ) {
        let tick = simulation.tick();
        let mut oldest_needed = tick;
        let mut has_sent_update = false;
        for peer in peers.iter_mut().filter(|peer| peer.feed == Feed::Inputs) {
            let Some(from) = peer.progress.sent_tick else {
                send_simulation(simulation, peer, outbox);
                continue;
            };
            let resyncs = peer.progress.wants_resync && tick >= peer.progress.next_resync;
            let is_overdue = tick.since(from) >= quarter_second_ticks::<G>();
            let is_due = peer.progress.has_news || is_overdue || resyncs || flush == Flush::Now;
            if tick > from && is_due {
                self.send_update(peer, from, tick, outbox);
                has_sent_update = true;
            } else {
                oldest_needed = oldest_needed.min(from);
            }
            if resyncs {
                // The update above left the peer at this very tick, so it can compare the two.
                send_simulation(simulation, peer, outbox);
                peer.progress.wants_resync = false;
                peer.progress.may_report_desync = true;
                peer.progress.next_resync = tick + G::TICK_RATE;
            }
        }
        // On any other tick there is seldom anything to drop, and looking would wait for memory.
        if has_sent_update || oldest_needed == tick {
            self.changes.retain(|change| change.tick >= oldest_needed);
        }
    }

    #[inline]
    fn send_update(&self, peer: &mut Peer, from: Tick, to: Tick, outbox: &mut Outbox) {
        let mut header = peer.begin_update(from, to);
        if self.hash_tick > from {
            header.hash = Some(self.hash as u32);
        }
        outbox.send(peer.id, |out| {
            RoomMessage::Update(header).encode(out);
            let mut previous_tick = from;
            for change in self.changes.iter().filter(|change| change.tick >= from) {
                change.encode(previous_tick, out);
                previous_tick = change.tick;
            }
        });
    }
}

fn send_simulation<G: Game>(simulation: &Simulation<G>, peer: &mut Peer, outbox: &mut Outbox) {
    flatten(&mut outbox.words, &WireSimulation::of(simulation));
    let state = outbox.write_shared(|out, words| Words::default().advance_to(words, out));
    outbox.send(peer.id, |out| {
        RoomMessage::Simulation.encode(out);
        out.extend_from_within(state);
    });
    peer.progress.sent_tick = Some(simulation.tick());
}
