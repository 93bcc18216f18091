use std::time::Duration;

use tickwright_core::Game;

use crate::protocol::{EAGER_TIMINGS, IDLE_INTERVAL, Up};

/// A third of the silence after which the server takes a player's controls for neutral.
const PLAYING_HEARTBEAT: Duration = Duration::from_millis(500);
/// While the clock is still settling.
const EAGER_HEARTBEAT: Duration = Duration::from_millis(110);

/// What a client sends on one socket, and when it sent it.
#[derive(Debug, Default)]
pub(super) struct Uplink {
    /// The parts of the next message.
    message: Vec<u8>,
    taken: Vec<u8>,
    /// When each of the last 256 messages went, by its wrapping number.
    sent_at: Vec<Duration>,
    last_number: u8,
    last_sent: Option<Duration>,
    timings: u8,
}

impl Uplink {
    pub(super) fn push<G: Game>(&mut self, part: &Up) {
        part.encode::<G::Controls>(&mut self.message);
    }

    pub(super) fn message_mut(&mut self) -> &mut Vec<u8> {
        &mut self.message
    }

    pub(super) fn needs_heartbeat(&self, now: Duration, playing: bool) -> bool {
        let interval = match playing {
            true if self.timings < EAGER_TIMINGS => EAGER_HEARTBEAT,
            true => PLAYING_HEARTBEAT,
            false => IDLE_INTERVAL,
        };
        self.message.is_empty() && self.last_sent.is_none_or(|last| now >= last + interval)
    }

    /// The waiting parts as one message, noted as sent `now`.
    pub(super) fn take(&mut self, now: Duration) -> Option<&[u8]> {
        if self.message.is_empty() {
            return None;
        }
        self.last_number = self.last_number.wrapping_add(1);
        self.sent_at.resize(256, now);
        self.sent_at[usize::from(self.last_number)] = now;
        self.last_sent = Some(now);
        std::mem::swap(&mut self.message, &mut self.taken);
        self.message.clear();
        Some(&self.taken)
    }

    /// When the message that the server has just timed was sent.
    pub(super) fn timed(&mut self, number: u8) -> Duration {
        self.timings = self.timings.saturating_add(1);
        self.sent_at.get(usize::from(number)).copied().unwrap_or_default()
    }

    pub(super) fn has_been_timed(&self) -> bool {
        self.timings > 0
    }

    /// A new match has a new clock, which needs samples at once.
    pub(super) fn restart_timing(&mut self) {
        (self.timings, self.last_sent) = (0, None);
    }
}
