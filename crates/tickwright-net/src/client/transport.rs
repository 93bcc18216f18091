//! Which way a client's messages travel, and when that changes.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickwright_core::internal::WireError;

use crate::channel::{Channel, DatagramCounts, Offer};

/// How long a session has to open.
const OPENING_LIMIT: Duration = Duration::from_secs(8);
const FIRST_BACKOFF: Duration = Duration::from_secs(1);
const MAX_BACKOFF: Duration = Duration::from_secs(60);

/// What carries a connection's messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Transport {
    /// A WebSocket, on which one lost packet holds up all behind it.
    #[default]
    WebSocket,
    /// WebTransport's datagrams, whenever they can be had. The WebSocket stays open beside them, and
    /// takes over if they stop.
    WebTransport,
    /// A WebSocket until it shows loss, and then WebTransport.
    Auto,
}

/// What the owner of a client's WebTransport session is to do with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionAction {
    /// Open a session, and report when it is open or has closed.
    Open(Offer),
    /// Drop the session, and report nothing more about it.
    Close,
}

/// A client's end of its channel, and the life of the sessions that carry the datagrams.
#[derive(Debug, Default)]
pub(super) struct Carrier {
    pub(super) counts: DatagramCounts,
    channel: Channel,
    offer: Option<Offer>,
    session: Session,
    /// How long to wait when this session fails. It is zero until one has.
    backoff: Duration,
    /// The messages for the socket, and the one that was last lent to the owner.
    for_socket: VecDeque<Vec<u8>>,
    lent: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Session {
    #[default]
    None,
    BackingOff {
        until: Duration,
    },
    Opening {
        since: Duration,
    },
    Open {
        since: Duration,
    },
    /// The session is of a socket that has gone, and the owner is yet to be told to drop it.
    Orphaned,
}

impl Transport {
    /// The transport's name in JSON or on a command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Transport::WebSocket => "websocket",
            Transport::WebTransport => "webtransport",
            Transport::Auto => "auto",
        }
    }

    /// The transport that is in use on a channel with this [loss](Channel::loss).
    #[doc(hidden)]
    pub fn in_use(loss: Option<f64>) -> Transport {
        if loss.is_some() { Transport::WebTransport } else { Transport::WebSocket }
    }
}

impl std::str::FromStr for Transport {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Transport, Self::Err> {
        [Transport::WebSocket, Transport::WebTransport, Transport::Auto]
            .into_iter()
            .find(|transport| transport.as_str() == name)
            .ok_or("the transport is `websocket`, `webtransport` or `auto`")
    }
}

impl Carrier {
    /// Starts afresh, as the socket has gone.
    pub(super) fn forget_socket(&mut self) {
        let session = match self.session {
            Session::None | Session::BackingOff { .. } => Session::None,
            _ => Session::Orphaned,
        };
        *self = Carrier { counts: self.counts, session, ..Carrier::default() };
    }

    pub(super) fn send(&mut self, now: Duration, message: &[u8]) {
        self.channel.send(now, message, |message| self.for_socket.push_back(message.into()));
    }

    /// Has the socket carry everything from now on.
    pub(super) fn stop_datagrams(&mut self) {
        self.channel.close(|message| self.for_socket.push_back(message.into()));
    }

    pub(super) fn advance(&mut self, now: Duration) {
        self.channel.advance(now, |message| self.for_socket.push_back(message.into()));
    }

    /// Takes a message from the socket, and says whether it is one for the client.
    pub(super) fn handle_socket_message(&mut self, message: &[u8]) -> Result<bool, WireError> {
        match Offer::decode(message)? {
            Some(offer) => {
                self.offer = Some(offer);
                Ok(false)
            }
            None => self.channel.handle_socket_message(message),
        }
    }

    pub(super) fn handle_datagram(&mut self, now: Duration, bytes: &[u8]) -> Result<(), WireError> {
        self.channel.handle_datagram(now, bytes, &mut self.counts)
    }

    pub(super) fn handle_session_open(&mut self, now: Duration) {
        if let Session::Opening { .. } = self.session {
            self.session = Session::Open { since: now };
            self.channel.open(now);
        }
    }

    /// Goes back to the socket. The next session waits the longer, the more have failed in a row.
    pub(super) fn handle_session_close(&mut self, now: Duration) {
        let has_lasted =
            matches!(self.session, Session::Open { since } if now > since + MAX_BACKOFF);
        let backoff = if has_lasted { Duration::ZERO } else { self.backoff * 2 };
        self.backoff = backoff.clamp(FIRST_BACKOFF, MAX_BACKOFF);
        self.session = Session::BackingOff { until: now + self.backoff };
        self.stop_datagrams();
    }

    /// Says whether to open or drop a session, given whether one `is_wanted`.
    pub(super) fn poll_session(&mut self, now: Duration, is_wanted: bool) -> Option<SessionAction> {
        let is_over = match self.session {
            Session::BackingOff { until } if now < until => return None,
            Session::None | Session::BackingOff { .. } => {
                let offer = self.offer.as_ref().filter(|_| is_wanted)?;
                self.session = Session::Opening { since: now };
                return Some(SessionAction::Open(offer.clone()));
            }
            Session::Orphaned => {
                self.session = Session::None;
                return Some(SessionAction::Close);
            }
            Session::Opening { since } => now > since + OPENING_LIMIT,
            Session::Open { .. } => !self.channel.is_open(),
        };
        if is_wanted && !is_over {
            return None;
        }
        self.handle_session_close(now);
        Some(SessionAction::Close)
    }

    pub(super) fn poll_received(&mut self) -> Option<Vec<u8>> {
        self.channel.poll_received()
    }

    pub(super) fn poll_socket_message(&mut self) -> Option<&[u8]> {
        self.lent = self.for_socket.pop_front()?;
        Some(&self.lent)
    }

    pub(super) fn poll_datagram(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.channel.poll_datagram(now, &mut self.counts)
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.channel.deadline()
    }

    pub(super) fn loss(&self) -> Option<f64> {
        self.channel.loss()
    }
}
