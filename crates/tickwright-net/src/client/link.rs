use std::time::Duration;

use serde::Serialize;
use tickwright_core::Rng;

use crate::CloseReason;
use crate::protocol::{ABSENCE_LIMIT, LINK_TIMEOUT};

const FIRST_BACKOFF: Duration = Duration::from_millis(100);
const MAX_BACKOFF: Duration = Duration::from_secs(2);
const LEFT: &str = "you left the room";

/// What the owner of a client's socket is to do with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkAction {
    /// Open a new socket.
    Dial,
    /// Drop the socket, and report nothing more about it.
    HangUp,
}

/// Why a client has stopped for good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Closed {
    /// The kind of reason, for a page to act on.
    pub reason: CloseReason,
    /// The cause, in words.
    pub message: String,
}

/// Decides when to connect, when a link is dead, and when to stop trying.
#[derive(Debug)]
pub(super) struct Dialer {
    state: State,
    /// When the link was last found wanting, until it works again.
    down_since: Option<Duration>,
    backoff: Duration,
    must_hang_up: bool,
    /// Whether the player has asked to leave, so that a broken link is not worth mending.
    leaving: bool,
    jitter: Rng,
}

#[derive(Debug)]
enum State {
    Resting { until: Duration },
    Dialing { since: Duration },
    Open { last_heard: Duration },
    Closed(Closed),
}

impl Dialer {
    pub(super) fn new() -> Dialer {
        Dialer {
            state: State::Resting { until: Duration::ZERO },
            down_since: None,
            backoff: FIRST_BACKOFF,
            must_hang_up: false,
            leaving: false,
            jitter: Rng::new(0),
        }
    }

    pub(super) fn poll(&mut self, now: Duration) -> Option<LinkAction> {
        match self.state {
            _ if std::mem::take(&mut self.must_hang_up) => Some(LinkAction::HangUp),
            State::Resting { until } if now >= until => {
                self.state = State::Dialing { since: now };
                Some(LinkAction::Dial)
            }
            State::Dialing { since } | State::Open { last_heard: since }
                if now > since + LINK_TIMEOUT =>
            {
                self.retry(now);
                Some(LinkAction::HangUp)
            }
            _ => None,
        }
    }

    /// Notes a message, and says whether a socket was expected to bring one.
    pub(super) fn heard(&mut self, now: Duration) -> bool {
        let expected = matches!(self.state, State::Dialing { .. } | State::Open { .. });
        if expected {
            self.state = State::Open { last_heard: now };
            (self.down_since, self.backoff) = (None, FIRST_BACKOFF);
        }
        expected
    }

    pub(super) fn handle_close(&mut self, now: Duration, code: u16, message: &str) {
        match CloseReason::from_code(code).filter(|reason| !reason.is_passing()) {
            _ if self.closed().is_some() => {}
            Some(reason) => self.state = State::Closed(Closed { reason, message: message.into() }),
            None => self.retry(now),
        }
    }

    /// Stops for good, dropping the socket if there is one.
    pub(super) fn stop(&mut self, reason: CloseReason, message: String) {
        if self.closed().is_none() {
            self.must_hang_up = !matches!(self.state, State::Resting { .. });
            self.state = State::Closed(Closed { reason, message });
        }
    }

    /// Stops for good: at once, or if the room can be told, when this socket ends.
    pub(super) fn leave(&mut self) {
        self.leaving = true;
        if !self.is_open() {
            self.stop(CloseReason::Left, LEFT.into());
        }
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.state, State::Open { .. })
    }

    pub(super) fn closed(&self) -> Option<&Closed> {
        if let State::Closed(closed) = &self.state { Some(closed) } else { None }
    }

    fn retry(&mut self, now: Duration) {
        if self.leaving {
            self.state = State::Closed(Closed { reason: CloseReason::Left, message: LEFT.into() });
            return;
        }
        if now > *self.down_since.get_or_insert(now) + ABSENCE_LIMIT {
            let message = "the server could not be reached for three minutes".into();
            self.state = State::Closed(Closed { reason: CloseReason::Unreachable, message });
            return;
        }
        // No two clients' clocks agree, so they do not all come back at once after a restart.
        self.jitter = Rng::new(self.jitter.next_u64() ^ now.as_micros() as u64);
        let wait = self.backoff * (50 + self.jitter.below(51)) / 100;
        self.state = State::Resting { until: now + wait };
        self.backoff = (self.backoff * 2).min(MAX_BACKOFF);
    }
}
