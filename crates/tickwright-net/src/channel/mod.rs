//! The layer beneath a room and a client, which lets their messages travel as datagrams.
//!
//! A connection always has its socket, and may gain a path for datagrams. Each end numbers its
//! messages from the start of the socket, and delivers the other's once and in order, whichever way
//! they come. Datagrams repeat a message as often as the loss calls for. The socket takes those
//! that are too large, or that go unanswered, so nothing is lost when datagrams stop.
//! `docs/protocol.md` gives the bytes.

mod loss;
mod path;
mod receiver;
mod sender;
#[cfg(test)]
mod tests;
mod wire;

use std::time::Duration;

use tickwright_core::internal::WireError;

pub use wire::{MAX_DATAGRAM_BYTES, Offer};

use path::Path;

/// One end of a connection, beneath its room or client.
///
/// Its owner passes every message through it, in both directions. After anything happens, and at
/// its [`deadline`](Channel::deadline), the owner calls [`advance`](Channel::advance) and drains
/// [`poll_datagram`](Channel::poll_datagram).
#[derive(Debug)]
pub struct Channel(State);

#[derive(Debug)]
enum State {
    /// No datagram has been used, so messages only have to be counted.
    SocketOnly {
        sent: u64,
        received: u64,
    },
    WithPath(Box<Path>),
}

/// Running totals of datagrams, for one channel or for many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DatagramCounts {
    /// How many have been sent.
    pub sent: u64,
    /// How many of those sent only said again what had been said.
    pub repeats: u64,
    /// How many have been received.
    pub received: u64,
    /// How many that the far end sent never came.
    pub lost: u64,
}

impl Default for Channel {
    fn default() -> Channel {
        Channel(State::SocketOnly { sent: 0, received: 0 })
    }
}

impl Channel {
    /// Starts using datagrams, unless they are in use. Until one is answered, messages go on the
    /// socket too.
    pub fn open(&mut self, now: Duration) {
        if let State::SocketOnly { sent, received } = self.0 {
            self.0 = State::WithPath(Box::new(Path::new(now, sent, received)));
        }
        if let Some(path) = self.path_mut() {
            path.open(now);
        }
    }

    /// Stops using datagrams, and writes to `socket` all that they may have failed to deliver.
    pub fn close(&mut self, mut socket: impl FnMut(&[u8])) {
        if let Some(path) = self.path_mut() {
            path.close(&mut socket);
        }
    }

    /// Whether datagrams are being sent. A channel closes by itself when they go unanswered.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.path().is_some_and(Path::is_open)
    }

    /// The share of datagrams lost lately in the worse direction, from 0 to 1. There is none unless
    /// the channel is open and has been answered.
    pub fn loss(&self) -> Option<f64> {
        self.path()?.loss()
    }

    /// Sends `message`: to `socket` now, in the next datagram, or both.
    #[inline]
    pub fn send(&mut self, now: Duration, message: &[u8], mut socket: impl FnMut(&[u8])) {
        match &mut self.0 {
            State::SocketOnly { sent, .. } => {
                *sent += 1;
                socket(message);
            }
            State::WithPath(path) => path.send(now, message, &mut socket),
        }
    }

    /// Takes a message from the socket, and says whether to deliver it. Afterwards, drain
    /// [`poll_received`](Channel::poll_received).
    ///
    /// # Errors
    ///
    /// Fails if the far end has skipped a message that this end does not have.
    #[inline]
    pub fn handle_socket_message(&mut self, message: &[u8]) -> Result<bool, WireError> {
        match &mut self.0 {
            State::SocketOnly { received, .. } => {
                *received += 1;
                Ok(true)
            }
            State::WithPath(path) => path.receiver.handle_socket_message(message),
        }
    }

    /// Takes a datagram, which is ignored unless the channel is open. Afterwards, drain
    /// [`poll_received`](Channel::poll_received).
    ///
    /// # Errors
    ///
    /// Fails if the datagram cannot be read, or answers what was never sent.
    pub fn handle_datagram(
        &mut self,
        now: Duration,
        datagram: &[u8],
        counts: &mut DatagramCounts,
    ) -> Result<(), WireError> {
        match self.path_mut() {
            Some(path) if path.is_open() => path.handle_datagram(now, datagram, counts),
            _ => Ok(()),
        }
    }

    /// Takes the next message to deliver, of those that came in datagrams.
    #[inline]
    pub fn poll_received(&mut self) -> Option<Vec<u8>> {
        self.path_mut()?.receiver.poll()
    }

    /// Writes to `socket` what has gone unanswered for too long.
    pub fn advance(&mut self, now: Duration, mut socket: impl FnMut(&[u8])) {
        if let Some(path) = self.path_mut() {
            path.advance(now, &mut socket);
        }
    }

    /// Takes the next datagram to send, if one is due.
    pub fn poll_datagram(&mut self, now: Duration, counts: &mut DatagramCounts) -> Option<Vec<u8>> {
        self.path_mut()?.poll_datagram(now, counts)
    }

    /// When the channel next has something to do, if nothing comes before then.
    pub fn deadline(&self) -> Option<Duration> {
        self.path()?.deadline()
    }

    #[inline]
    fn path(&self) -> Option<&Path> {
        if let State::WithPath(path) = &self.0 { Some(path) } else { None }
    }

    #[inline]
    fn path_mut(&mut self) -> Option<&mut Path> {
        if let State::WithPath(path) = &mut self.0 { Some(path) } else { None }
    }
}
