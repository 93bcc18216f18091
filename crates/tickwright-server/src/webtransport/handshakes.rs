//! The handshakes of one port. They are done beside the HTTP routes, so none can delay a tick.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tickwright_quic::{Acceptor, Knock, Packet, Session};
use tokio::sync::mpsc::{Receiver, Sender};
use tokio::time::{MissedTickBehavior, interval};

use super::udp::Udp;
use crate::http::{Limits, Share};
use crate::model::Permit;

/// The most handshakes that a port has under way.
pub(super) const MAX_HANDSHAKES: usize = 1024;
const TIME_LIMIT: Duration = Duration::from_secs(8);
/// How often the handshakes are looked at, to send again what was lost.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Handshakes {
    udp: Arc<Udp>,
    acceptor: Arc<Acceptor>,
    limits: Arc<Limits>,
    /// The way to the shard, for a session that has made its request.
    finished: Sender<Box<Session>>,
    pending: HashMap<SocketAddr, Handshake>,
    buffer: Vec<u8>,
}

struct Handshake {
    session: Box<Session>,
    expires_at: Instant,
    _permit: Option<Permit>,
}

impl Handshakes {
    pub(super) fn new(
        udp: Arc<Udp>,
        acceptor: Arc<Acceptor>,
        limits: Arc<Limits>,
        finished: Sender<Box<Session>>,
    ) -> Handshakes {
        Handshakes { udp, acceptor, limits, finished, pending: HashMap::new(), buffer: Vec::new() }
    }

    /// Answers the `packets` that a shard passes on, until it stops.
    pub(super) async fn run(mut self, mut packets: Receiver<Packet>) {
        let mut checks = interval(CHECK_INTERVAL);
        checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                packet = packets.recv() => match packet {
                    Some(packet) => self.handle_packet(Instant::now(), packet),
                    None => return,
                },
                _ = checks.tick(), if !self.pending.is_empty() => {
                    for address in Vec::from_iter(self.pending.keys().copied()) {
                        self.advance(Instant::now(), address);
                    }
                }
            }
        }
    }

    fn handle_packet(&mut self, now: Instant, packet: Packet) {
        let address = packet.peer.address;
        match self.pending.get_mut(&address) {
            Some(handshake) => handshake.session.handle_packet(now, packet.bytes),
            None => self.begin(now, packet),
        }
        self.advance(now, address);
    }

    fn begin(&mut self, now: Instant, packet: Packet) {
        let peer = packet.peer;
        let mut permit = None;
        let may_enter = || {
            permit = self.limits.hold(Share::Handshakes, peer.address.ip().to_canonical()).ok();
            permit.is_some() && self.pending.len() < MAX_HANDSHAKES
        };
        match self.acceptor.knock(now, packet, may_enter) {
            Knock::Ignored => {}
            Knock::Reply(reply) => self.udp.send(peer, &reply),
            Knock::Accepted(session) => {
                let handshake =
                    Handshake { session, expires_at: now + TIME_LIMIT, _permit: permit };
                self.pending.insert(peer.address, handshake);
            }
        }
    }

    /// Sends what is due to `address`, and lets its handshake go if that is over.
    fn advance(&mut self, now: Instant, address: SocketAddr) {
        let Some(Handshake { session, expires_at, .. }) = self.pending.get_mut(&address) else {
            return;
        };
        session.flush(now, &mut self.buffer, |to, packet| self.udp.send(to, packet));
        if session.is_closed() || now >= *expires_at {
            self.pending.remove(&address);
        } else if session.requested_path().is_some()
            && let Some(Handshake { session, .. }) = self.pending.remove(&address)
        {
            // With the queue full the session is lost, and its client will open another.
            drop(self.finished.try_send(session));
        }
    }
}
