//! A shard's end of its UDP port. It runs the sessions that are open, and passes every other packet
//! to the [handshakes](super::handshakes).

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tickwright_host::DatagramPort;
use tickwright_net::PeerId;
use tickwright_quic::{Packet, Session};
use tokio::sync::mpsc::{Receiver, Sender};

use super::udp::{ReadBuffer, Udp};

/// The most packets that one wake-up reads. The rest wait for the next.
const MAX_PACKETS: usize = 4096;
/// A session may send 1,000 packets a second, which is twice what its datagrams could need. The rest
/// are dropped before they are decrypted.
const PACKET_INTERVAL: Duration = Duration::from_millis(1);
const PACKET_BURST: Duration = Duration::from_millis(250);

pub(super) struct Port {
    udp: Arc<Udp>,
    strangers: Sender<Packet>,
    /// Sessions whose handshake is over, and which have asked for a path.
    arrivals: Receiver<Box<Session>>,
    /// Each connection that has been made an offer, by its `PeerId`.
    offered: Vec<Option<Offered>>,
    by_path: HashMap<String, PeerId>,
    by_address: HashMap<SocketAddr, PeerId>,
    read_buffer: ReadBuffer,
    write_buffer: Vec<u8>,
}

struct Offered {
    path: String,
    session: Option<Box<Session>>,
    /// When its packets so far would have finished arriving at the limit.
    paid_until: Option<Instant>,
}

impl Port {
    pub(super) fn new(
        udp: Arc<Udp>,
        strangers: Sender<Packet>,
        arrivals: Receiver<Box<Session>>,
    ) -> Port {
        Port {
            udp,
            strangers,
            arrivals,
            offered: Vec::new(),
            by_path: HashMap::new(),
            by_address: HashMap::new(),
            read_buffer: ReadBuffer::new(),
            write_buffer: Vec::new(),
        }
    }

    /// Gives `session` to the connection whose path it has asked for, or closes it if none has that.
    fn admit(&mut self, now: Instant, mut session: Box<Session>) -> Option<PeerId> {
        let asked = session.requested_path().and_then(|path| self.by_path.get(path));
        let address = session.peer().address;
        let Some(&peer) = asked.filter(|_| !self.by_address.contains_key(&address)) else {
            self.close(now, session);
            return None;
        };
        self.end_session(now, peer);
        session.accept();
        self.by_address.insert(address, peer);
        self.offered[peer.0].as_mut()?.session = Some(session);
        Some(peer)
    }

    fn end_session(&mut self, now: Instant, peer: PeerId) {
        if let Some(session) = self.offered[peer.0].as_mut().and_then(|it| it.session.take()) {
            self.by_address.remove(&session.peer().address);
            self.close(now, session);
        }
    }

    /// Tells the far end once. If that is lost, it finds out by getting no answers.
    fn close(&mut self, now: Instant, mut session: Box<Session>) {
        session.close(now);
        session.flush(now, &mut self.write_buffer, |to, packet| self.udp.send(to, packet));
    }
}

impl DatagramPort for Port {
    fn expect(&mut self, peer: PeerId, path: String) {
        self.offered.resize_with(self.offered.len().max(peer.0 + 1), || None);
        self.by_path.insert(path.clone(), peer);
        self.offered[peer.0] = Some(Offered { path, session: None, paid_until: None });
    }

    fn forget(&mut self, now: Instant, peer: PeerId) {
        self.end_session(now, peer);
        if let Some(Offered { path, .. }) = self.offered[peer.0].take() {
            self.by_path.remove(&path);
        }
    }

    fn receive(&mut self, now: Instant, heard: &mut Vec<PeerId>) {
        if self.by_path.is_empty() {
            return;
        }
        while let Ok(session) = self.arrivals.try_recv() {
            heard.extend(self.admit(now, session));
        }
        let mut packets = 0;
        let mut has_more = true;
        while has_more && packets < MAX_PACKETS {
            has_more = self.udp.receive(&mut self.read_buffer, |from, bytes| {
                packets += 1;
                let Some(&peer) = self.by_address.get(&from.address) else {
                    // With the queue full the packet is lost, and its sender will try again.
                    if let Ok(place) = self.strangers.try_reserve() {
                        place.send(Packet { peer: from, bytes: bytes.into() });
                    }
                    return;
                };
                if let Some(offered) = &mut self.offered[peer.0] {
                    offered.handle_packet(now, bytes);
                    heard.push(peer);
                }
            });
        }
        heard.sort_unstable_by_key(|peer| peer.0);
        heard.dedup();
    }

    fn poll_datagram(&mut self, peer: PeerId) -> Option<Vec<u8>> {
        session_of(&mut self.offered, peer)?.poll_datagram()
    }

    fn send(&mut self, peer: PeerId, datagram: &[u8]) {
        if let Some(session) = session_of(&mut self.offered, peer) {
            session.send(datagram);
        }
    }

    fn flush(&mut self, now: Instant, peer: PeerId) -> Option<Instant> {
        let session = session_of(&mut self.offered, peer)?;
        let due =
            session.flush(now, &mut self.write_buffer, |to, packet| self.udp.send(to, packet));
        if session.is_closed() {
            self.end_session(now, peer);
            return None;
        }
        due
    }
}

impl Offered {
    fn handle_packet(&mut self, now: Instant, bytes: &[u8]) {
        let paid_until = self.paid_until.map_or(now, |it| it.max(now)) + PACKET_INTERVAL;
        if paid_until <= now + PACKET_BURST
            && let Some(session) = &mut self.session
        {
            self.paid_until = Some(paid_until);
            session.handle_packet(now, bytes.into());
        }
    }
}

fn session_of(offered: &mut [Option<Offered>], peer: PeerId) -> Option<&mut Session> {
    offered[peer.0].as_mut()?.session.as_deref_mut()
}
