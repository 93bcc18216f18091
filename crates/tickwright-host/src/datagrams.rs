//! A shard's UDP port, and when each connection that uses it is to be looked at.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::{Duration, Instant};

use tickwright_net::PeerId;

/// A shard's UDP port, with the WebTransport sessions on it. Nothing here may block.
pub trait DatagramPort: Send {
    /// Lets a session that asks for `path` carry the datagrams of `peer`, in place of any before it.
    fn expect(&mut self, peer: PeerId, path: String);

    /// Closes the session of `peer`, and lets it have no other.
    fn forget(&mut self, now: Instant, peer: PeerId);

    /// Reads the packets that are waiting, and adds to `heard` each peer that one was from.
    fn receive(&mut self, now: Instant, heard: &mut Vec<PeerId>);

    /// Takes the next datagram that `peer` has sent.
    fn poll_datagram(&mut self, peer: PeerId) -> Option<Vec<u8>>;

    /// Keeps a datagram for [`flush`](DatagramPort::flush). It is lost if `peer` has no session.
    fn send(&mut self, peer: PeerId, datagram: &[u8]);

    /// Sends `peer` the packets that are due, and says when to call this again at the latest.
    fn flush(&mut self, now: Instant, peer: PeerId) -> Option<Instant>;
}

/// A port, on the shard's clock.
pub(crate) struct Datagrams {
    pub(crate) port: Box<dyn DatagramPort>,
    /// Where the shard's clock starts.
    pub(crate) origin: Instant,
    /// The peers that have been heard from in this wake-up. They are answered at its end, so that
    /// the answer can travel with what their room sends.
    pub(crate) heard: Vec<PeerId>,
    /// When to look at which peer, soonest first.
    timers: BinaryHeap<Reverse<(Duration, usize)>>,
}

impl Datagrams {
    pub(crate) fn new(port: Box<dyn DatagramPort>, origin: Instant) -> Datagrams {
        Datagrams { port, origin, heard: Vec::new(), timers: BinaryHeap::new() }
    }

    pub(crate) fn set_timer(&mut self, at: Duration, peer: PeerId) {
        self.timers.push(Reverse((at, peer.0)));
    }

    /// Takes a timer that was due before `now`. Its peer may have gone, or set an earlier one.
    pub(crate) fn poll_timer(&mut self, now: Duration) -> Option<(Duration, PeerId)> {
        let &Reverse((at, peer)) = self.timers.peek().filter(|Reverse((at, _))| *at < now)?;
        self.timers.pop();
        Some((at, PeerId(peer)))
    }
}
