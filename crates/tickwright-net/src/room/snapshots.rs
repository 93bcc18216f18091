//! The room's side of the `snapshots` feed.

use tickwright_core::internal::{Words, pack, put_sized, put_varint};
use tickwright_core::{Game, Tick, Viewer};

use super::contest::Contest;
use super::peer::Peer;
use super::{Outbox, flatten};
use crate::Feed;
use crate::protocol::Down;

/// One stream of deltas for each distinct view, encoded once however many peers share it.
#[derive(Default)]
pub(super) struct Snapshots {
    streams: Vec<Stream>,
    /// When the last snapshot was taken.
    tick: Tick,
}

struct Stream {
    viewer: Viewer,
    /// The view that every peer of the stream has, and its tick.
    baseline: Words,
    tick: Tick,
}

impl Snapshots {
    pub(super) fn are_wanted(&self) -> bool {
        !self.streams.is_empty()
    }
}

impl<G: Game> Contest<G> {
    /// Starts new peers off, and sends a snapshot if one is due.
    pub(super) fn snapshot(
        &mut self,
        peers: &mut [Peer],
        interval_ticks: u32,
        flush: bool,
        outbox: &mut Outbox,
    ) {
        if self.snapshots.are_wanted()
            && (flush || self.tick().since(self.snapshots.tick) >= interval_ticks)
        {
            self.send_deltas(peers, outbox);
        }
        for peer in peers {
            if peer.feed == Feed::Snapshots && peer.progress.tick.is_none() {
                self.send_baseline(peer, interval_ticks, outbox);
            }
        }
    }

    fn send_deltas(&mut self, peers: &mut [Peer], outbox: &mut Outbox) {
        let (now, simulation, events) = (self.simulation.tick(), &self.simulation, &self.events);
        self.snapshots.streams.retain_mut(|stream| {
            let (viewer, from) = (stream.viewer, stream.tick);
            if from == now {
                return true;
            }
            simulation.view(viewer, |view| flatten(&mut outbox.words, view));
            let delta = outbox.stash(|out, words| stream.baseline.advance_to(words, out));
            stream.tick = now;

            let mut wanted = false;
            for peer in peers.iter_mut().filter(|peer| follows::<G>(peer, viewer)) {
                wanted = true;
                let header = peer.begin_update(from, now);
                outbox.send(peer.id, |out| {
                    Down::Update(header).encode(out);
                    out.extend_from_within(delta.clone());
                    for emitted in events {
                        if emitted.tick >= from && emitted.reaches(peer.viewer()) {
                            put_event(now.since(emitted.tick), &emitted.event, out);
                        }
                    }
                });
            }
            wanted
        });
        self.events.clear();
        self.snapshots.tick = now;
    }

    fn send_baseline(&mut self, peer: &mut Peer, interval_ticks: u32, outbox: &mut Outbox) {
        let (viewer, now) = (stream_of::<G>(peer), self.tick());
        if !self.snapshots.are_wanted() {
            self.snapshots.tick = now;
        }
        let streams = &mut self.snapshots.streams;
        let index =
            streams.iter().position(|stream| stream.viewer == viewer).unwrap_or_else(|| {
                let mut baseline = Words::default();
                self.simulation.view(viewer, |view| flatten(&mut baseline, view));
                streams.push(Stream { viewer, baseline, tick: now });
                streams.len() - 1
            });
        let stream = &streams[index];
        outbox.send(peer.id, |out| {
            Down::View { tick: stream.tick, interval_ticks }.encode(out);
            Words::default().advance_to(&stream.baseline, out);
        });
        peer.progress.tick = Some(stream.tick);
    }
}

/// Without secrets everyone sees what a spectator does.
fn stream_of<G: Game>(peer: &Peer) -> Viewer {
    if G::CONCEAL.is_some() { peer.viewer() } else { Viewer::Spectator }
}

fn follows<G: Game>(peer: &Peer, viewer: Viewer) -> bool {
    peer.feed == Feed::Snapshots && peer.progress.tick.is_some() && stream_of::<G>(peer) == viewer
}

/// Appends the event's age, its length and its bytes.
fn put_event(age: u32, event: &impl serde::Serialize, out: &mut Vec<u8>) {
    put_varint(out, age.into());
    put_sized(out, |out| {
        pack(event, out).unwrap_or_else(|error| panic!("an event cannot be sent: {error}"));
    });
}
