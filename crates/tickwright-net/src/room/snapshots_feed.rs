//! The room's side of the `snapshots` feed.

use std::collections::BTreeMap;
use std::ops::Range;

use tickwright_core::internal::{Audience, Emitted};
use tickwright_core::{Game, Seat, Simulation, Tick, Viewer};

use super::Outbox;
use super::delayed_stream::DelayedStream;
use super::feeds::Flush;
use super::peer::Peer;
use super::stream::Stream;
use crate::Feed;
use crate::protocol::{RoomMessage, SentEvent};

/// Sends a stream of deltas for each distinct view, encoded once however many peers share it.
pub(super) struct SnapshotsFeed<G: Game> {
    /// The stream of each seat's view that someone follows. The spectators' is under `None`.
    streams: BTreeMap<Option<Seat>, Stream>,
    /// Whether spectators follow `delayed`, and none of `streams`.
    delays_spectators: bool,
    delayed: Option<Box<DelayedStream>>,
    last_snapshot: Tick,
    /// The events since the last snapshot. None are kept while there is no stream.
    events: Vec<Emitted<G::Event>>,
}

impl<G: Game> SnapshotsFeed<G> {
    pub(super) fn new(simulation: &Simulation<G>) -> Self {
        SnapshotsFeed {
            streams: BTreeMap::new(),
            delays_spectators: G::SPECTATOR_DELAY_SECONDS > 0 && simulation.has_secrets(),
            delayed: None,
            last_snapshot: Tick(0),
            events: Vec::new(),
        }
    }

    /// Where a tick is to put its events, unless nobody would be sent them.
    #[inline]
    pub(super) fn event_sink(&mut self) -> Option<&mut Vec<Emitted<G::Event>>> {
        if self.has_streams() { Some(&mut self.events) } else { None }
    }

    /// The tick of the view that the next delta for `peer` will be taken from, if it has a stream.
    pub(super) fn baseline_tick(&self, peer: &Peer) -> Option<Tick> {
        if self.is_delayed(peer) {
            return Some(self.delayed.as_ref()?.released.tick);
        }
        Some(self.streams.get(&peer.progress.view_seat)?.tick)
    }

    /// Lets spectators skip to the present with the next snapshot, as the match is over.
    pub(super) fn end_delay(&mut self) {
        self.delays_spectators = false;
        if let Some(delayed) = self.delayed.take() {
            self.streams.insert(None, delayed.released);
        }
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
        let tick = simulation.tick();
        if !self.has_streams() {
            self.last_snapshot = tick;
        } else if tick.since(self.last_snapshot) >= interval_ticks || flush == Flush::Now {
            self.send_snapshot(simulation, peers, outbox);
        }
        for peer in peers.iter_mut() {
            if peer.feed == Feed::Snapshots && peer.progress.sent_tick.is_none() {
                self.add(simulation, peer, interval_ticks, outbox);
            }
        }
        if let Some(delayed) = &mut self.delayed {
            delayed.release::<G>(tick, peers, interval_ticks, outbox);
        }
    }

    /// Starts `peer` on its stream, which is opened if it is the first to want it.
    fn add(
        &mut self,
        simulation: &Simulation<G>,
        peer: &mut Peer,
        interval_ticks: u32,
        outbox: &mut Outbox,
    ) {
        if self.is_delayed(peer) {
            self.delayed.get_or_insert_with(|| Box::new(DelayedStream::open(simulation)));
            return;
        }
        let seat = view_seat(simulation, peer);
        peer.progress.view_seat = seat;
        let stream = self.streams.entry(seat).or_insert_with(|| Stream::open(simulation, seat));
        stream.start(peer, interval_ticks, outbox);
    }

    /// Moves every stream on to the present tick, and drops those that nobody follows any more.
    fn send_snapshot(
        &mut self,
        simulation: &Simulation<G>,
        peers: &mut [Peer],
        outbox: &mut Outbox,
    ) {
        self.change_views(simulation, peers, outbox);
        for peer in peers.iter_mut() {
            if !self.follows_a_stream(peer) {
                continue;
            }
            let seat = peer.progress.view_seat;
            let stream = self.streams.get_mut(&seat).expect("a followed stream is kept");
            let delta =
                stream.delta.take().unwrap_or_else(|| stream.advance(simulation, seat, outbox));
            stream.delta = Some(delta.clone());
            self.send_update(peer, simulation.tick(), delta, outbox);
        }
        self.streams.retain(|_, stream| stream.delta.take().is_some());
        if let Some(delayed) = &mut self.delayed {
            delayed.hold(simulation, &self.events, outbox);
        }
        self.events.clear();
        self.last_snapshot = simulation.tick();
    }

    /// Sends a delta of its own to each peer that the game has given another seat's view.
    fn change_views(
        &mut self,
        simulation: &Simulation<G>,
        peers: &mut [Peer],
        outbox: &mut Outbox,
    ) {
        for peer in peers {
            let is_behind = peer.progress.sent_tick < Some(simulation.tick());
            if !self.follows_a_stream(peer) || !is_behind {
                continue;
            }
            let seat = view_seat(simulation, peer);
            if seat != peer.progress.view_seat {
                let mut stream = self.streams[&peer.progress.view_seat].clone();
                let delta = stream.advance(simulation, seat, outbox);
                self.send_update(peer, stream.tick, delta, outbox);
                self.streams.entry(seat).or_insert(stream);
                peer.progress.view_seat = seat;
            }
        }
    }

    /// Sends `peer` the `delta` and its events, unless it has been brought to `tick` already.
    fn send_update(&self, peer: &mut Peer, tick: Tick, delta: Range<usize>, outbox: &mut Outbox) {
        let Some(from) = peer.progress.sent_tick.filter(|&sent| sent < tick) else { return };
        let header = peer.begin_update(from, tick);
        let takes_keys = peer.capabilities().takes_event_keys();
        outbox.send(peer.id, |out| {
            RoomMessage::Update(header).encode(out);
            out.extend_from_within(delta);
            for Emitted { tick: happened, key, audience, event } in &self.events {
                if *happened >= from && audience.includes(peer.viewer()) {
                    // A key could tell who made a noise, so it goes only with an event for one seat.
                    let key = (takes_keys && matches!(audience, Audience::Seat(_))).then_some(*key);
                    SentEvent { tick: *happened, key, event }.encode(tick, out);
                }
            }
        });
    }

    #[inline]
    fn has_streams(&self) -> bool {
        !self.streams.is_empty() || self.delayed.is_some()
    }

    fn is_delayed(&self, peer: &Peer) -> bool {
        self.delays_spectators && peer.seat.is_none()
    }

    /// Whether `peer` has been started on one of `streams`.
    fn follows_a_stream(&self, peer: &Peer) -> bool {
        peer.feed == Feed::Snapshots && peer.progress.sent_tick.is_some() && !self.is_delayed(peer)
    }
}

/// The seat whose view `peer` is to have now, or `None` for the spectators'.
fn view_seat<G: Game>(simulation: &Simulation<G>, peer: &Peer) -> Option<Seat> {
    match simulation.view_owner(peer.viewer()) {
        Viewer::Seat(seat) => Some(seat),
        Viewer::Spectator => None,
    }
}
