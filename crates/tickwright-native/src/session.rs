//! A WebTransport session, on a UDP socket of its own.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tickwright_core::Game;
use tickwright_net::{Client, Offer};
use tokio::io::ReadBuf;
use tokio::net::{UdpSocket, lookup_host};
use tokio::time::Instant;
use url::Url;

use crate::connector::Connector;
use crate::pinned_certificates::PinnedCertificates;

/// A server sends no larger packet.
const MAX_PACKET_BYTES: usize = 1500;
/// The most packets that are read before the client is advanced.
const MAX_PACKETS: usize = 64;

pub(crate) enum Session {
    /// The server's address is being looked up.
    Finding(BoxFuture<'static, Option<Running>>),
    Running(Box<Running>),
}

pub(crate) struct Running {
    udp: UdpSocket,
    quic: tickwright_quic::Session,
    buffer: Vec<u8>,
}

impl Session {
    /// Begins to open the session that `node` has offered. Gives `None` if the offer makes no sense.
    pub(crate) fn open(connector: &Connector, node: &str, offer: Offer) -> Option<Session> {
        let Offer { mut host, port, path, hashes } = offer;
        if host.is_empty() {
            host = Url::parse(node).ok()?.host_str()?.into();
        }
        let url = Url::parse(&format!("https://{host}:{port}{path}")).ok()?;
        let mut tls = connector.tls.clone();
        if !hashes.is_empty() {
            let algorithms = tls.crypto_provider().signature_verification_algorithms;
            let pinned = PinnedCertificates { hashes, algorithms };
            tls.dangerous().set_certificate_verifier(Arc::new(pinned));
        }
        let finding = async move {
            // Nothing answers for a closed UDP port, so one address is chosen: the likeliest to work.
            let addresses = lookup_host(format!("{host}:{port}")).await.ok()?;
            let address = addresses.min_by_key(SocketAddr::is_ipv6)?;
            let udp = connect(address).await.ok()?;
            let quic = tickwright_quic::Session::connect(Instant::now().into(), tls, url, address);
            Some(Running { udp, quic: quic.ok()?, buffer: Vec::new() })
        };
        Some(Session::Finding(finding.boxed()))
    }

    /// Gives `client` what has come, and says whether anything had. Gives `None` once the session is
    /// over.
    pub(crate) fn read<G: Game>(
        &mut self,
        context: &mut Context<'_>,
        now: Duration,
        client: &mut Client<G>,
    ) -> Option<bool> {
        match self {
            Session::Running(running) => running.read(context, now, client),
            Session::Finding(finding) => {
                let Poll::Ready(found) = finding.poll_unpin(context) else { return Some(false) };
                *self = Session::Running(Box::new(found?));
                Some(true)
            }
        }
    }

    /// Sends the datagrams that `client` has, and says when to call this again at the latest.
    pub(crate) fn write<G: Game>(&mut self, client: &mut Client<G>) -> Option<Instant> {
        let Session::Running(running) = self else { return None };
        while let Some(datagram) = client.poll_datagram() {
            running.quic.send(&datagram);
        }
        running.flush()
    }
}

impl Running {
    fn read<G: Game>(
        &mut self,
        context: &mut Context<'_>,
        now: Duration,
        client: &mut Client<G>,
    ) -> Option<bool> {
        let mut has_news = false;
        let mut space = [0; MAX_PACKET_BYTES];
        for _ in 0..MAX_PACKETS {
            let mut packet = ReadBuf::new(&mut space);
            let Poll::Ready(read) = self.udp.poll_recv(context, &mut packet) else { break };
            has_news = true;
            // An error only says that an earlier packet was lost.
            if read.is_ok() {
                self.quic.handle_packet(Instant::now().into(), packet.filled().into());
            }
        }
        if self.quic.is_open() {
            client.handle_session_open(now);
        }
        while let Some(datagram) = self.quic.poll_datagram() {
            client.handle_datagram(now, &datagram);
        }
        (!self.quic.is_closed()).then_some(has_news)
    }

    fn flush(&mut self) -> Option<Instant> {
        let send = |_, packet: &[u8]| drop(self.udp.try_send(packet));
        self.quic.flush(Instant::now().into(), &mut self.buffer, send).map(Instant::from)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.quic.close(Instant::now().into());
        self.flush();
    }
}

async fn connect(address: SocketAddr) -> std::io::Result<UdpSocket> {
    let udp = match address {
        SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).await?,
        SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)).await?,
    };
    udp.connect(address).await?;
    // Until tokio knows that a socket is writable, it refuses to try.
    udp.writable().await?;
    Ok(udp)
}
