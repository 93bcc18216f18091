use std::net::{SocketAddr, TcpStream};
use std::time::Instant;

use tickwright_core::{Game, Presence};
use tickwright_net::{Client, Closed, Feed, LinkAction, MatchResult};
use tungstenite::Message;

use super::{Admission, Wire, until};

/// The WebSocket close code for a connection that ended without a goodbye.
const ABNORMAL: u16 = 1006;

/// The real client on a real socket. It runs only while it is pumped.
pub(crate) struct Player<G: Game> {
    pub(crate) client: Client<G>,
    /// How many sockets it has opened.
    pub(crate) dials: u32,
    /// Why it has stopped for good, once it has.
    pub(crate) closed: Option<Closed>,
    pub(crate) address: SocketAddr,
    seat: Admission,
    wire: Option<Wire>,
    origin: Instant,
}

impl<G: Game> Player<G> {
    pub(crate) fn new(address: SocketAddr, seat: Admission, feed: Feed) -> Self {
        let (mut client, origin) = (Client::new(feed), Instant::now());
        client.set_nodes(&seat.nodes);
        Player { client, dials: 0, closed: None, address, seat, wire: None, origin }
    }

    /// Does what a page does in one frame.
    pub(crate) fn pump(&mut self) -> &mut Self {
        while let Some(read) = self.wire.as_mut().and_then(Wire::poll) {
            match read {
                Ok(Message::Binary(bytes)) => {
                    self.client.handle_message(self.origin.elapsed(), &bytes);
                }
                Ok(Message::Close(Some(close))) => self.hang_up(close.code.into(), &close.reason),
                _ => self.cut(),
            }
        }
        match self.client.poll_link(self.origin.elapsed()) {
            Some(LinkAction::Dial) => self.dial(),
            Some(LinkAction::HangUp) => self.wire = None,
            None => {}
        }
        self.client.advance(self.origin.elapsed());
        if let (Some(message), Some(wire)) = (self.client.poll_message(), &mut self.wire) {
            // A socket that fails here fails the next read too.
            drop(wire.0.send(Message::binary(message.to_vec())));
        }
        if let Some(status) = self.client.poll_status() {
            self.closed = status.closed;
        }
        self
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        until(what, || done(self.pump()));
    }

    /// Plays until the server has confirmed `ticks` more.
    #[track_caller]
    pub(crate) fn play(&mut self, ticks: u32) {
        let goal = self.tick() + ticks;
        self.until("the ticks are confirmed", |player| player.tick() >= goal);
    }

    pub(crate) fn result(&self) -> Option<&MatchResult> {
        self.client.room()?.result.as_ref()
    }

    /// Plays until the result is stored.
    #[track_caller]
    pub(crate) fn final_result(&mut self) -> MatchResult {
        self.until("the result is final", |player| player.result().is_some_and(|it| it.stored));
        self.result().unwrap().clone()
    }

    /// Drops the socket without a goodbye.
    pub(crate) fn cut(&mut self) {
        self.hang_up(ABNORMAL, "");
    }

    pub(crate) fn tick(&self) -> u32 {
        self.client.confirmed().map_or(0, |(tick, _)| tick.0)
    }

    pub(crate) fn state(&self) -> Option<&G> {
        self.client.confirmed().map(|(_, state)| state)
    }

    pub(crate) fn presence(&self, seat: usize) -> Option<Presence> {
        self.client.room().map(|room| room.seats[seat].presence)
    }

    /// Asserts that it is still on its first socket, and has agreed with the server throughout.
    #[track_caller]
    pub(crate) fn assert_undisturbed(&self) {
        let desyncs = self.client.stats().desyncs;
        assert_eq!((self.dials, self.wire.is_some(), &self.closed, desyncs), (1, true, &None, 0));
    }

    fn dial(&mut self) {
        let node = self.client.node().map(|url| url["http://".len()..].parse().unwrap());
        let address = node.unwrap_or(self.address);
        if TcpStream::connect(address).is_err() {
            return self.cut();
        }
        let wire = Wire::open(address, &self.seat, &self.client.socket_query(), &[]);
        wire.0.get_ref().set_nonblocking(true).unwrap();
        (self.wire, self.dials) = (Some(wire), self.dials + 1);
    }

    fn hang_up(&mut self, code: u16, text: &str) {
        self.wire = None;
        self.client.handle_close(self.origin.elapsed(), code, text);
    }
}
