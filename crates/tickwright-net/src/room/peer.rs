use std::time::Duration;

use tickwright_core::{Seat, Tick, Viewer};

use super::inbox::Inbox;
use crate::protocol::{EAGER_TIMINGS, Timing, UpdateHeader};
use crate::{Feed, PeerId};

/// One connection to a room.
#[derive(Debug)]
pub(super) struct Peer {
    pub(super) id: PeerId,
    pub(super) seat: Option<Seat>,
    pub(super) feed: Feed,
    pub(super) last_heard: Duration,
    /// How many messages it has sent, wrapping.
    pub(super) messages: u8,
    pub(super) ping_ms: u32,
    pub(super) late_inputs: u32,
    pub(super) progress: Progress,
}

/// The part of a connection that starts afresh with each match.
#[derive(Debug, Default)]
pub(super) struct Progress {
    /// The tick that it has been brought up to; `None` until it has a whole state.
    pub(super) tick: Option<Tick>,
    pub(super) inbox: Inbox,
    /// Whether it must hear of the ticks just run without waiting for the next confirmation.
    pub(super) urgent: bool,
    pub(super) wants_resync: bool,
    /// Whole states are costly, so the next is not sent before this tick.
    pub(super) next_resync: Tick,
    /// A desync report is taken only after a whole state that was asked for.
    pub(super) may_report: bool,
    /// The first tick that its newest message was in time for, until it is told.
    arrival: Option<Tick>,
    timings_sent: u8,
}

impl Peer {
    pub(super) fn new(id: PeerId, seat: Option<Seat>, feed: Feed, now: Duration) -> Peer {
        let progress = Progress::default();
        Peer { id, seat, feed, last_heard: now, messages: 0, ping_ms: 0, late_inputs: 0, progress }
    }

    pub(super) fn viewer(&self) -> Viewer {
        self.seat.map_or(Viewer::Spectator, Viewer::Seat)
    }

    /// Notes a message that was in time for `tick`, if a match is running.
    pub(super) fn heard(&mut self, now: Duration, tick: Option<Tick>) {
        self.last_heard = now;
        self.messages = self.messages.wrapping_add(1);
        self.progress.arrival = tick.filter(|_| self.seat.is_some());
        self.progress.urgent |= self.progress.timings_sent < EAGER_TIMINGS;
    }

    /// The header of an update that brings this peer from `from` to `to`.
    #[inline]
    pub(super) fn begin_update(&mut self, from: Tick, to: Tick) -> UpdateHeader {
        let progress = &mut self.progress;
        let arrival = progress.arrival.take();
        progress.timings_sent = progress.timings_sent.saturating_add(arrival.is_some().into());
        (progress.tick, progress.urgent) = (Some(to), false);
        UpdateHeader {
            ticks: to.since(from),
            settled_age: progress.inbox.take_settled().map(|tick| to.since(tick)),
            timing: arrival.map(|tick| Timing { message: self.messages, age: to.since(tick) }),
            hash: None,
        }
    }
}
