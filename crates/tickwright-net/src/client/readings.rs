//! What a client shows its owner: the picture, events, the status and measurements.

use tickwright_core::{Game, Tick};

use super::client_match::ClientMatch;
use super::{Client, Closed, Desync, Frame, Link, Notice, Stats, Status, Transport, in_ticks};
use crate::RoomStatus;

impl<G: Game> Client<G> {
    /// What to draw, as of the last [`advance`](Client::advance). There is nothing until the first
    /// match has begun.
    pub fn frame(&mut self) -> Option<Frame<G>> {
        let is_predicting = self.is_room_playing() && self.budget.can_predict();
        let current = self.current_match.as_mut()?;
        let frame = current.frame(is_predicting);
        self.stats.steps = self.stats.steps.wrapping_add(current.take_steps());
        Some(frame)
    }

    /// Takes the next event for the scene. Those not taken within half a second are dropped.
    pub fn poll_event(&mut self) -> Option<Notice<G::Event>> {
        self.event_tracker.poll()
    }

    /// Gives the status on the first call, and afterwards whenever it has changed.
    pub fn poll_status(&mut self) -> Option<Status> {
        let link = self.link();
        if !self.room_changed && self.reported_link == Some(link) {
            return None;
        }
        self.room_changed = false;
        self.reported_link = Some(link);
        Some(Status { link, closed: self.dialer.closed().cloned(), room: self.room.clone() })
    }

    /// Takes the latest desync, if there has been one since this was last called.
    pub fn poll_desync(&mut self) -> Option<Desync> {
        self.desync.take()
    }

    /// How the connection is doing.
    pub fn link(&self) -> Link {
        if self.dialer.closed().is_some() {
            Link::Closed
        } else if self.room.is_none() {
            Link::Connecting
        } else if !self.dialer.is_open() {
            Link::Reconnecting
        } else if self.running_match().is_some_and(ClientMatch::is_starved) {
            Link::Starved
        } else {
            Link::Open
        }
    }

    /// The room as last heard of.
    pub fn room(&self) -> Option<&RoomStatus> {
        self.room.as_ref()
    }

    /// The newest state that the server has made final, and its tick.
    pub fn confirmed(&self) -> Option<(Tick, &G)> {
        let current = self.current_match.as_ref()?;
        Some((current.confirmed_tick, current.confirmed_state()))
    }

    /// Measurements of the connection and the prediction.
    pub fn stats(&self) -> Stats {
        let loss = self.carrier.loss();
        Stats {
            transport: Transport::in_use(loss),
            loss_pct: loss.map(|share| share * 100.0),
            dropped_taps: self.held_back.dropped,
            datagrams_up: self.carrier.counts.sent,
            repeats_up: self.carrier.counts.repeats,
            datagrams_down: self.carrier.counts.received,
            ping_ms: self.ping_ms(),
            lead_ticks: self.lead_ticks(),
            input_delay_ticks: self
                .current_match
                .as_ref()
                .map_or(0, |current| current.clock.delay()),
            ..self.stats.clone()
        }
    }

    /// The running totals of [`stats`](Client::stats), without the cost of its estimates.
    #[doc(hidden)]
    pub fn counts(&self) -> &Stats {
        &self.stats
    }

    /// What [`confirmed`](Client::confirmed) gives, unless it is of an earlier match or connection.
    pub(crate) fn live_state(&self) -> Option<(Tick, &G)> {
        self.confirmed().filter(|_| self.is_match_live)
    }

    /// The tick that an input made now would be addressed to, while this client plays.
    pub(crate) fn input_tick(&self) -> Option<Tick> {
        self.running_match()?.clock.address()
    }

    /// Why the client has stopped for good, if it has.
    #[doc(hidden)]
    pub fn closed(&self) -> Option<&Closed> {
        self.dialer.closed()
    }

    pub(super) fn ping_ms(&self) -> Option<f64> {
        let round_trip_ticks = self.current_match.as_ref()?.clock.round_trip()?;
        Some(round_trip_ticks * 1000.0 / f64::from(G::TICK_RATE))
    }

    fn lead_ticks(&self) -> Option<f64> {
        let current = self.running_match()?;
        let server_position = current.clock.server_position(in_ticks::<G>(self.now))?;
        Some(current.position() - server_position)
    }
}
