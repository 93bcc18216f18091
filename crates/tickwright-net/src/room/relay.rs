//! The room's side of the `inputs` feed.

use tickwright_core::Game;
use tickwright_core::internal::Words;

use super::contest::Contest;
use super::peer::Peer;
use super::{Outbox, flatten};
use crate::Feed;
use crate::protocol::{Down, quarter_second_ticks};

impl<G: Game> Contest<G> {
    /// Tells each peer of the ticks run, if it has news coming or a confirmation is due. A peer's
    /// own changes are no news to it, so they wait for the next message that goes out anyway.
    pub(super) fn relay(&mut self, peers: &mut [Peer], flush: bool, outbox: &mut Outbox) {
        let now = self.tick();
        let (mut oldest, mut has_sent) = (now, false);
        for peer in peers.iter_mut().filter(|peer| peer.feed == Feed::Inputs) {
            let Some(from) = peer.progress.tick else {
                self.send_simulation(peer, outbox);
                continue;
            };
            let progress = &peer.progress;
            let resync = progress.wants_resync && now >= progress.next_resync;
            let overdue = now.since(from) >= quarter_second_ticks::<G>();
            if now > from && (progress.urgent || overdue || resync || flush) {
                let mut header = peer.begin_update(from, now);
                header.hash = (self.hash.0 > from).then_some(self.hash.1 as u32);
                outbox.send(peer.id, |out| {
                    Down::Update(header).encode(out);
                    let mut since = from;
                    for change in self.recent.iter().filter(|change| change.tick >= from) {
                        change.encode(since, out);
                        since = change.tick;
                    }
                });
                has_sent = true;
            } else {
                oldest = oldest.min(from);
            }
            if resync {
                // The update above left the peer at this very tick, so it can compare the two.
                self.send_simulation(peer, outbox);
                let progress = &mut peer.progress;
                (progress.wants_resync, progress.may_report) = (false, true);
                progress.next_resync = now + G::TICK_RATE;
            }
        }
        // On any other tick there is seldom anything to drop, and looking would wait for memory.
        if has_sent || oldest == now {
            self.recent.retain(|change| change.tick >= oldest);
        }
    }

    fn send_simulation(&self, peer: &mut Peer, outbox: &mut Outbox) {
        flatten(&mut outbox.words, &self.simulation);
        let state = outbox.stash(|out, words| Words::default().advance_to(words, out));
        outbox.send(peer.id, |out| {
            Down::Simulation.encode(out);
            out.extend_from_within(state);
        });
        peer.progress.tick = Some(self.tick());
    }
}
