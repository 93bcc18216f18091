//! The room's side of the `snapshots` feed.

use tickwright_core::internal::{Emitted, Words, pack, put_sized, put_varint};
use tickwright_core::{Game, Simulation, Tick, Viewer};

use super::Outbox;
use super::feeds::{Flush, flatten};
use super::peer::Peer;
use crate::Feed;
use crate::protocol::RoomMessage;

/// Sends a stream of deltas for each distinct view, encoded once however many peers share it.
pub(super) struct SnapshotsFeed<G: Game> {
    streams: Vec<Stream>,
    last_snapshot: Tick,
    /// The events since the last snapshot. None are kept while there is no stream.
    events: Vec<Emitted<G::Event>>,
}

/// The snapshots of one view.
struct Stream {
    viewer: Viewer,
    /// The view that every peer of the stream has.
    baseline: Words,
    baseline_tick: Tick,
}

impl<G: Game> SnapshotsFeed<G> {
    pub(super) fn new() -> Self {
        SnapshotsFeed { streams: Vec::new(), last_snapshot: Tick(0), events: Vec::new() }
    }

    /// Where a tick is to put its events, unless nobody would be sent them.
    #[inline]
    pub(super) fn event_sink(&mut self) -> Option<&mut Vec<Emitted<G::Event>>> {
        if self.streams.is_empty() { None } else { Some(&mut self.events) }
    }

    /// The tick of the view that the next delta for `peer` will be taken from, if it has a stream.
    pub(super) fn baseline_tick(&self, peer: &Peer) -> Option<Tick> {
        self.stream_of(peer).map(|stream| stream.baseline_tick)
    }

    /// Sends a snapshot if one is due, and a whole view to each peer that is new.
    pub(super) fn send(
        &mut self,
        simulation: &Simulation<G>,
        peers: &mut [Peer],
        interval_ticks: u32,
        flush: Flush,
        outbox: &mut Outbox,
    ) {
        let is_due = simulation.tick().since(self.last_snapshot) >= interval_ticks;
        if !self.streams.is_empty() && (is_due || flush == Flush::Now) {
            self.send_deltas(simulation, peers, outbox);
        }
        for peer in peers {
            if peer.feed == Feed::Snapshots && peer.progress.sent_tick.is_none() {
                self.send_whole_view(simulation, peer, interval_ticks, outbox);
            }
        }
    }

    /// Moves every stream on to the present tick, and drops those that nobody follows any more.
    fn send_deltas(&mut self, simulation: &Simulation<G>, peers: &mut [Peer], outbox: &mut Outbox) {
        let tick = simulation.tick();
        self.streams.retain_mut(|stream| {
            let from = stream.baseline_tick;
            if from == tick {
                return true;
            }
            simulation.view(stream.viewer, |view| flatten(&mut outbox.words, view));
            let delta = outbox.write_shared(|out, words| stream.baseline.advance_to(words, out));
            stream.baseline_tick = tick;

            let mut is_followed = false;
            for peer in peers.iter_mut().filter(|peer| follows::<G>(peer, stream.viewer)) {
                is_followed = true;
                let header = peer.begin_update(from, tick);
                outbox.send(peer.id, |out| {
                    RoomMessage::Update(header).encode(out);
                    out.extend_from_within(delta.clone());
                    for emitted in &self.events {
                        if emitted.tick >= from && emitted.reaches(peer.viewer()) {
                            put_event(tick.since(emitted.tick), &emitted.event, out);
                        }
                    }
                });
            }
            is_followed
        });
        self.events.clear();
        self.last_snapshot = tick;
    }

    /// Starts `peer` on the baseline of its stream, which is opened if it is the first to want it.
    fn send_whole_view(
        &mut self,
        simulation: &Simulation<G>,
        peer: &mut Peer,
        interval_ticks: u32,
        outbox: &mut Outbox,
    ) {
        if self.stream_of(peer).is_none() {
            self.open_stream(simulation, stream_viewer::<G>(peer));
        }
        let stream = self.stream_of(peer).expect("the stream was opened above");
        outbox.send(peer.id, |out| {
            RoomMessage::View { tick: stream.baseline_tick, interval_ticks }.encode(out);
            Words::default().advance_to(&stream.baseline, out);
        });
        peer.progress.sent_tick = Some(stream.baseline_tick);
    }

    fn open_stream(&mut self, simulation: &Simulation<G>, viewer: Viewer) {
        if self.streams.is_empty() {
            self.last_snapshot = simulation.tick();
        }
        let mut baseline = Words::default();
        simulation.view(viewer, |view| flatten(&mut baseline, view));
        self.streams.push(Stream { viewer, baseline, baseline_tick: simulation.tick() });
    }

    fn stream_of(&self, peer: &Peer) -> Option<&Stream> {
        let viewer = stream_viewer::<G>(peer);
        self.streams.iter().find(|stream| stream.viewer == viewer)
    }
}

/// Whose view `peer` is sent. In a game without secrets, everyone shares the spectators'.
fn stream_viewer<G: Game>(peer: &Peer) -> Viewer {
    if G::CONCEAL.is_some() { peer.viewer() } else { Viewer::Spectator }
}

/// Whether `peer` has been started on the stream of `viewer`.
fn follows<G: Game>(peer: &Peer, viewer: Viewer) -> bool {
    peer.feed == Feed::Snapshots
        && peer.progress.sent_tick.is_some()
        && stream_viewer::<G>(peer) == viewer
}

/// Appends the event's age, its length and its bytes.
fn put_event(age: u32, event: &impl serde::Serialize, out: &mut Vec<u8>) {
    put_varint(out, age.into());
    put_sized(out, |out| {
        pack(event, out).unwrap_or_else(|error| panic!("an event cannot be sent: {error}"));
    });
}
