//! What the owner of a client calls to give it WebTransport. The page and the native client do.

use std::time::Duration;

use tickwright_core::Game;

use super::Client;
use super::transport::{SessionAction, Transport};

#[doc(hidden)]
impl<G: Game> Client<G> {
    /// Sets what is to carry the messages. A socket is offered WebTransport only if it was opened
    /// while this was not [`Transport::WebSocket`], which is the default.
    pub fn set_transport(&mut self, transport: Transport) {
        self.transport = transport;
    }

    /// Says whether to open a WebTransport session or drop the current one. Drain it after
    /// [`poll_link`](Client::poll_link).
    pub fn poll_session(&mut self, now: Duration) -> Option<SessionAction> {
        let is_wanted = match self.transport {
            Transport::WebSocket => false,
            Transport::WebTransport => true,
            Transport::Auto => self.stalls.is_lossy(),
        };
        self.carrier.poll_session(now, is_wanted && self.dialer.is_open_to_stay())
    }

    /// Takes the news that the session is open.
    pub fn handle_session_open(&mut self, now: Duration) {
        self.carrier.handle_session_open(now);
    }

    /// Takes the news that the session has closed, or failed to open.
    pub fn handle_session_close(&mut self, now: Duration) {
        self.carrier.handle_session_close(now);
    }

    /// Takes one datagram from the session.
    pub fn handle_datagram(&mut self, now: Duration, datagram: &[u8]) {
        match self.carrier.handle_datagram(now, datagram) {
            Ok(()) => self.deliver_carried(now),
            Err(error) => self.stop_at_bad_message(error),
        }
    }

    /// Takes the next datagram to send, if one is due. Drain it after
    /// [`poll_message`](Client::poll_message).
    pub fn poll_datagram(&mut self) -> Option<Vec<u8>> {
        self.carrier.poll_datagram(self.now)
    }

    /// When to [`advance`](Client::advance) at the latest, for a datagram that cannot wait a frame.
    pub fn deadline(&self) -> Option<Duration> {
        self.carrier.deadline()
    }

    /// Whether some input is waiting for a later tick, so that an owner who draws no frames must
    /// [`advance`](Client::advance) soon.
    pub fn has_unsent_input(&self) -> bool {
        self.running_match().is_some_and(|current| current.sender.has_unsent())
    }
}
