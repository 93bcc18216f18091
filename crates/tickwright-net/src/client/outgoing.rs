use std::time::Duration;

use tickwright_core::Game;

use crate::protocol::{Capabilities, ClientPart, EAGER_TIMINGS, IDLE_INTERVAL, MAX_PING_MS};

/// The gap between heartbeats in play. It is a third of the silence after which the server takes a
/// player's controls for neutral.
const PLAYING_HEARTBEAT: Duration = Duration::from_millis(500);
/// The gap between heartbeats while the client's clock is still being set.
const EAGER_HEARTBEAT: Duration = Duration::from_millis(110);

/// What a client sends on one connection, and when it sent it.
#[derive(Debug, Default)]
pub(super) struct Outgoing {
    /// The parts of the next message.
    next_message: Vec<u8>,
    /// The message last handed to the client's owner, who borrows it.
    last_message: Vec<u8>,
    /// When each of the last 256 messages went, by its wrapping number.
    sent_at: Vec<Duration>,
    last_number: u8,
    /// When the last message went, unless a heartbeat is wanted at once.
    last_sent: Option<Duration>,
    /// How many of this match's messages the server has timed, up to 255.
    timings_received: u8,
    has_said_hello: bool,
}

impl Outgoing {
    /// Adds a part to the next message.
    pub(super) fn push<G: Game>(&mut self, part: &ClientPart) {
        part.encode::<G::Controls>(&mut self.next_message);
    }

    /// Whether a heartbeat is due, because the client has been silent or is yet to say hello.
    pub(super) fn needs_heartbeat(&self, now: Duration, is_playing: bool) -> bool {
        if self.is_hello_due() {
            return true;
        }
        let interval = match is_playing {
            true if self.timings_received < EAGER_TIMINGS => EAGER_HEARTBEAT,
            true => PLAYING_HEARTBEAT,
            false => IDLE_INTERVAL,
        };
        self.next_message.is_empty() && self.last_sent.is_none_or(|last| now >= last + interval)
    }

    /// Adds a heartbeat to the next message, with the hello in front of it if that is due.
    pub(super) fn push_heartbeat<G: Game>(&mut self, ping_ms: u32) {
        if self.is_hello_due() {
            self.push::<G>(&ClientPart::Hello(Capabilities::of_client::<G>()));
            self.has_said_hello = true;
        }
        // A round trip of weeks was not measured but misread, so it is reported as not known.
        let ping_ms = if ping_ms > MAX_PING_MS { 0 } else { ping_ms };
        self.push::<G>(&ClientPart::Heartbeat { ping_ms });
    }

    /// Takes the waiting parts as one message, and notes that it was sent `now`.
    pub(super) fn take_message(&mut self, now: Duration) -> Option<&[u8]> {
        if self.next_message.is_empty() {
            return None;
        }
        self.last_number = self.last_number.wrapping_add(1);
        self.sent_at.resize(256, now);
        self.sent_at[usize::from(self.last_number)] = now;
        self.last_sent = Some(now);
        std::mem::swap(&mut self.next_message, &mut self.last_message);
        self.next_message.clear();
        Some(&self.last_message)
    }

    /// Notes that the server has timed message `number`, and gives when that was sent.
    pub(super) fn note_timing(&mut self, number: u8) -> Duration {
        self.timings_received = self.timings_received.saturating_add(1);
        self.sent_at.get(usize::from(number)).copied().unwrap_or_default()
    }

    pub(super) fn has_been_timed(&self) -> bool {
        self.timings_received > 0
    }

    /// Has heartbeats go at once and then often, since a new match has a new clock to set.
    pub(super) fn restart_timing(&mut self) {
        self.timings_received = 0;
        self.last_sent = None;
    }

    /// The hello follows straight after a connection's first message, which is the same from
    /// clients of every release.
    fn is_hello_due(&self) -> bool {
        !self.has_said_hello && !self.last_message.is_empty()
    }
}
