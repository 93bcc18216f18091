//! A player's WebSocket, and the WebTransport session that may go beside it.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use mio::net::UdpSocket;
use mio::{Interest, Registry, Token};
use tickwright_net::{Channel, DatagramCounts, Offer};
use tickwright_quic::Session;

use crate::socket::{Scratch, Socket};

pub struct Link {
    socket: Socket,
    datagrams: Option<Box<Datagrams>>,
}

/// The same channel and QUIC as the native client has.
struct Datagrams {
    origin: Instant,
    tls: Arc<rustls::ClientConfig>,
    udp: UdpSocket,
    /// There is none until the server has made its offer.
    session: Option<Session>,
    channel: Channel,
    counts: DatagramCounts,
    due: Option<Duration>,
}

impl Link {
    pub fn new(mut socket: Socket, registry: &Registry, token: Token) -> Result<Link> {
        registry.register(&mut socket.stream, token, Interest::READABLE)?;
        Ok(Link { socket, datagrams: None })
    }

    /// Has it take up the offer of WebTransport, when that comes. Its clock starts at `origin`.
    pub fn expect_offer(
        &mut self,
        origin: Instant,
        tls: Arc<rustls::ClientConfig>,
        registry: &Registry,
        token: Token,
    ) -> Result<()> {
        let mut udp = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        registry.register(&mut udp, token, Interest::READABLE)?;
        let (channel, counts) = Default::default();
        let datagrams = Datagrams { origin, tls, udp, session: None, channel, counts, due: None };
        self.datagrams = Some(Box::new(datagrams));
        Ok(())
    }

    pub fn is_on_datagrams(&self) -> bool {
        self.datagrams.as_ref().is_some_and(|it| it.channel.loss().is_some())
    }

    /// Whether a timer has fired, so that [`send`](Link::send) must be called, with or without a message.
    pub fn is_due(&self, now: Duration) -> bool {
        self.datagrams.as_ref().is_some_and(|it| it.due.is_some_and(|due| now >= due))
    }

    /// Reads what has arrived, and hands each message to `handle` with a way to answer it.
    pub fn receive(
        &mut self,
        now: Duration,
        scratch: &mut Scratch,
        mut handle: impl FnMut(&[u8], &mut dyn FnMut(&[u8])) -> Result<()>,
    ) -> Result<()> {
        let Some(datagrams) = &mut self.datagrams else {
            return self.socket.receive(scratch, handle);
        };
        let mut messages = Vec::new();
        self.socket.receive(scratch, |message, _| datagrams.read_socket(message, &mut messages))?;
        datagrams.read_udp(now, &mut messages)?;
        let mut handled = Ok(());
        self.send(now, scratch, |send| {
            handled = messages.iter().try_for_each(|it| handle(it, send))
        })?;
        handled
    }

    /// Sends the messages that `say` gives, and whatever else is due.
    pub fn send(
        &mut self,
        now: Duration,
        scratch: &mut Scratch,
        say: impl FnOnce(&mut dyn FnMut(&[u8])),
    ) -> Result<()> {
        let Some(datagrams) = &mut self.datagrams else { return self.socket.send(scratch, say) };
        self.socket.send(scratch, |write| {
            say(&mut |message| datagrams.channel.send(now, message, &mut *write));
            datagrams.channel.advance(now, write);
        })?;
        datagrams.flush(now);
        Ok(())
    }
}

impl Datagrams {
    fn read_socket(&mut self, message: &[u8], messages: &mut Vec<Vec<u8>>) -> Result<()> {
        if let Some(Offer { port, path, .. }) = Offer::decode(message)? {
            let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
            let url = format!("https://{address}{path}").parse()?;
            let session = Session::connect(Instant::now(), (*self.tls).clone(), url, address);
            self.session = Some(session.map_err(|error| anyhow!(error))?);
            self.udp.connect(address)?;
        } else if self.channel.handle_socket_message(message)? {
            messages.push(message.into());
        }
        messages.extend(std::iter::from_fn(|| self.channel.poll_received()));
        Ok(())
    }

    fn read_udp(&mut self, now: Duration, messages: &mut Vec<Vec<u8>>) -> Result<()> {
        let mut packet = [0; 1500];
        while let Ok(length) = self.udp.recv(&mut packet) {
            let session = self.session.as_mut().context("a packet came before the offer")?;
            session.handle_packet(self.origin + now, packet[..length].into());
            if session.is_open() {
                self.channel.open(now);
            }
            while let Some(datagram) = session.poll_datagram() {
                self.channel.handle_datagram(now, &datagram, &mut self.counts)?;
                messages.extend(std::iter::from_fn(|| self.channel.poll_received()));
            }
        }
        Ok(())
    }

    fn flush(&mut self, now: Duration) {
        let Some(session) = &mut self.session else { return };
        while let Some(datagram) = self.channel.poll_datagram(now, &mut self.counts) {
            session.send(&datagram);
        }
        let send = |_, packet: &[u8]| drop(self.udp.send(packet));
        let due =
            session.flush(self.origin + now, &mut Vec::new(), send).map(|at| at - self.origin);
        self.due = [due, self.channel.deadline()].into_iter().flatten().min();
    }
}
