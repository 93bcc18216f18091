use std::time::Duration;

use tickwright_core::internal::Payload;
use tickwright_core::{Seat, Tick, Viewer};

use super::Outbox;
use super::input_queue::InputQueue;
use super::lag_queue::LagQueue;
use crate::protocol::{Capabilities, EAGER_TIMINGS, OptionalMessage, Timing, UpdateHeader};
use crate::{Feed, PeerId};

/// A room's end of one connection that it has admitted.
#[derive(Debug)]
pub(super) struct Peer {
    pub(super) id: PeerId,
    /// The seat that the client plays, or `None` for a spectator.
    pub(super) seat: Option<Seat>,
    pub(super) feed: Feed,
    pub(super) last_heard: Duration,
    /// The round trip that the client last reported.
    pub(super) ping_ms: u32,
    pub(super) late_inputs: u32,
    /// Whether the client has the room's last status, and nothing that is for it alone has changed.
    pub(super) has_status: bool,
    pub(super) progress: MatchProgress,
    /// What the client has said that it can do.
    capabilities: Capabilities,
    /// How many messages the client has sent, wrapping.
    message_count: u8,
}

/// The part of a peer that starts afresh with each match.
#[derive(Debug, Default)]
pub(super) struct MatchProgress {
    /// The tick that the client has been brought up to, once it has been sent a whole state.
    pub(super) sent_tick: Option<Tick>,
    /// On `snapshots`, the seat whose view the client was last sent, or `None` for the spectators'.
    pub(super) view_seat: Option<Seat>,
    pub(super) input_queue: InputQueue,
    pub(super) lag_queue: LagQueue,
    /// Whether the client must hear of the ticks just run without waiting for a confirmation.
    pub(super) has_news: bool,
    pub(super) wants_resync: bool,
    /// Whether the player has been silent for so long that the seat's input is taken away.
    pub(super) is_silent: bool,
    /// How the player's last request to bring other options to the rematch stands.
    pub(super) review: Option<Box<Review>>,
    /// Whole states are costly, so the next is not sent before this tick.
    pub(super) next_resync: Tick,
    /// A desync report is taken only after a whole state that was asked for.
    pub(super) may_report_desync: bool,
    /// The first tick that the client's newest message was in time for, until it is told.
    unsent_timing: Option<Tick>,
    timings_sent: u8,
}

/// How the host's review of a player's options stands.
#[derive(Debug)]
pub(super) enum Review {
    /// The host has been asked. These are the options that the player asked for last.
    Pending(Payload),
    /// The host refused, for this reason.
    Refused(String),
}

impl Peer {
    pub(super) fn new(id: PeerId, seat: Option<Seat>, feed: Feed, now: Duration) -> Peer {
        Peer {
            id,
            seat,
            feed,
            last_heard: now,
            ping_ms: 0,
            late_inputs: 0,
            has_status: false,
            progress: MatchProgress::default(),
            capabilities: Capabilities::default(),
            message_count: 0,
        }
    }

    pub(super) fn viewer(&self) -> Viewer {
        self.seat.map_or(Viewer::Spectator, Viewer::Seat)
    }

    #[inline]
    pub(super) fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// Notes that a message has come. `room_tick` is the next tick to run, if ticks are running.
    pub(super) fn note_message(&mut self, now: Duration, room_tick: Option<Tick>) {
        self.last_heard = now;
        self.message_count = self.message_count.wrapping_add(1);
        // A spectator sends no input, and so has no clock to set.
        self.progress.unsent_timing = if self.seat.is_some() { room_tick } else { None };
        self.progress.has_news |= self.progress.timings_sent < EAGER_TIMINGS;
    }

    /// Notes what the client can do, and answers once with what the room can. Says whether this was
    /// that once.
    pub(super) fn handle_hello(&mut self, capabilities: Capabilities, outbox: &mut Outbox) -> bool {
        let was_welcomed = self.capabilities.skips_optional_kinds();
        self.capabilities = self.capabilities | capabilities;
        let is_first = !was_welcomed && self.capabilities.skips_optional_kinds();
        if is_first {
            self.send_optional(OptionalMessage::Welcome(Capabilities::OF_ROOM), outbox);
        }
        is_first
    }

    /// Why the host refused the options that the player last asked for, if it did.
    pub(super) fn rematch_refusal(&self) -> Option<&str> {
        match self.progress.review.as_deref()? {
            Review::Refused(why) => Some(why),
            Review::Pending(_) => None,
        }
    }

    /// Notes that the client is being brought from tick `from` to tick `to`, and gives the header
    /// of the update that does it.
    #[inline]
    pub(super) fn begin_update(&mut self, from: Tick, to: Tick) -> UpdateHeader {
        let progress = &mut self.progress;
        progress.sent_tick = Some(to);
        progress.has_news = false;
        let mut header = UpdateHeader { ticks: to.since(from), ..UpdateHeader::default() };
        if let Some(applied) = progress.input_queue.take_ack() {
            header.ack_age = Some(to.since(applied));
        }
        if let Some(in_time_for) = progress.unsent_timing.take() {
            header.timing =
                Some(Timing { message: self.message_count, age: to.since(in_time_for) });
            progress.timings_sent = progress.timings_sent.saturating_add(1);
        }
        header
    }

    /// Sends `message` only if the client has said that it can skip optional kinds. Any other
    /// client would stop on reading it.
    pub(super) fn send_optional(&self, message: OptionalMessage, outbox: &mut Outbox) {
        if self.capabilities.skips_optional_kinds() {
            outbox.send(self.id, |out| message.encode(out));
        }
    }
}
