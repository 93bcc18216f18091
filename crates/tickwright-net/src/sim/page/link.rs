//! A page's socket, and the WebTransport session beside it.

use std::time::Duration;

use tickwright_core::Game;

use super::Page;
use crate::sim::MAX_PAGES;
use crate::sim::socket::{Packet, Socket};
use crate::{PeerId, SessionAction, Transport};

/// The close code that a browser gives a socket which broke or never opened.
pub(super) const ABNORMAL_CLOSE: u16 = 1006;

/// A page's WebTransport session.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Session {
    /// There is none, or one that will never open.
    None,
    OpensAt(Duration),
    Open,
}

impl<G: Game> Page<G> {
    /// Whether a datagram that is sent `now` can get through, either way.
    pub(in crate::sim) fn passes_datagrams(&self, now: Duration) -> bool {
        self.session == Session::Open && now >= self.udp_blocked_until
    }

    /// Whether TCP is keeping packets back, so that a press may be slow without being lost.
    pub(in crate::sim) fn is_stalled(&self, now: Duration) -> bool {
        self.socket
            .as_ref()
            .is_some_and(|socket| socket.up.is_stalled(now) || socket.down.is_stalled(now))
    }

    /// Gives the client what has arrived on its socket.
    pub(super) fn read_socket(&mut self, now: Duration) {
        while let Some(packet) = self.socket.as_mut().and_then(|socket| socket.down.receive(now)) {
            match packet {
                Packet::Message(bytes) => {
                    self.log.note_received(now, &bytes);
                    self.client.handle_message(self.clock(now), &bytes);
                }
                Packet::Close(code, text) => self.handle_close(now, code, &text),
                Packet::Open { .. } => unreachable!("only a page opens a socket"),
            }
            self.pump(now);
        }
    }

    /// Gives the client the news of its session, and the datagrams that have arrived.
    pub(super) fn read_session(&mut self, now: Duration) {
        if matches!(self.session, Session::OpensAt(at) if now >= at) {
            self.session = Session::Open;
            self.client.handle_session_open(self.clock(now));
            self.pump(now);
        }
        while let Some(bytes) = self.socket.as_mut().and_then(|it| it.datagrams_down.receive(now)) {
            self.log.note_received(now, &bytes);
            self.client.handle_datagram(self.clock(now), &bytes);
            self.pump(now);
        }
    }

    pub(super) fn change_session(&mut self, now: Duration, action: &SessionAction) {
        self.session = Session::None;
        let Some(socket) = &mut self.socket else { return };
        socket.lose_datagrams();
        if matches!(action, SessionAction::Open(_)) && now >= self.udp_blocked_until {
            let opens = socket.datagrams_up.draw_opening(now, &self.device.conditions);
            self.session = Session::OpensAt(opens);
        }
    }

    pub(super) fn send(&mut self, now: Duration) {
        let passes_datagrams = self.passes_datagrams(now);
        let conditions = &self.device.conditions;
        let Some(socket) = &mut self.socket else { return };
        while let Some(message) = self.client.poll_message() {
            socket.up.send(now, conditions, Packet::Message(message.into()));
        }
        while let Some(datagram) = self.client.poll_datagram() {
            if passes_datagrams {
                socket.datagrams_up.send(now, conditions, datagram);
            }
        }
    }

    pub(super) fn dial(&mut self, now: Duration) {
        self.log.dials.push(now);
        let peer = PeerId(self.log.dials.len() * MAX_PAGES + self.number);
        let mut socket = Socket::new(peer, &mut self.rng);
        let conditions = &self.device.conditions;
        if now < self.black_hole_until {
            socket.sever();
        } else if now < self.refused_until {
            socket.down.send(now, conditions, Packet::Close(ABNORMAL_CLOSE, String::new()));
        } else {
            // TCP's handshake takes a round trip before the request can go.
            let wants_offer = self.device.transport != Transport::WebSocket;
            socket.up.send(now + conditions.round_trip(), conditions, Packet::Open { wants_offer });
        }
        self.socket = Some(socket);
    }

    pub(super) fn handle_close(&mut self, now: Duration, code: u16, text: &str) {
        self.hang_up(now);
        self.client.handle_close(self.clock(now), code, text);
    }

    pub(super) fn hang_up(&mut self, now: Duration) {
        self.session = Session::None;
        if let Some(mut socket) = self.socket.take() {
            let close = Packet::Close(ABNORMAL_CLOSE, String::new());
            socket.up.send(now, &self.device.conditions, close);
            self.dropped_sockets.push(socket);
        }
    }
}
