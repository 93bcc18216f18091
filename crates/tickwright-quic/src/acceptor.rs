//! The server's answer to the first packets of a session.

use std::sync::Arc;
use std::time::Instant;

use quinn_proto::crypto::rustls::QuicServerConfig;
use quinn_proto::{DatagramEvent, Endpoint, EndpointConfig, ServerConfig};
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::server::ResolvesServerCert;

use crate::config::{ALPN, transport};
use crate::{Packet, Session};

/// Starts a server's sessions.
pub struct Acceptor {
    endpoint: Arc<EndpointConfig>,
    server: Arc<ServerConfig>,
}

/// What came of a packet from an address that has no session.
pub enum Knock {
    /// It means nothing, or its sender may not have a session.
    Ignored,
    /// Send this back. Nothing is kept until the sender has shown that the address is its own.
    Reply(Vec<u8>),
    /// A handshake has begun.
    Accepted(Box<Session>),
}

impl Acceptor {
    /// Makes an acceptor whose sessions present what `certificates` gives.
    pub fn new(certificates: Arc<dyn ResolvesServerCert>) -> Acceptor {
        let mut tls = rustls::ServerConfig::builder_with_provider(default_provider().into())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect("the default provider has TLS 1.3")
            .with_no_client_auth()
            .with_cert_resolver(certificates);
        tls.alpn_protocols = vec![ALPN.into()];
        tls.send_tls13_tickets = 0;
        let tls = QuicServerConfig::try_from(tls).expect("the default provider has QUIC's cipher");
        let mut server = ServerConfig::with_crypto(Arc::new(tls));
        // A session is known by its address. A client whose address changes opens another.
        server.transport_config(transport()).migration(false);
        Acceptor { endpoint: Arc::default(), server: Arc::new(server) }
    }

    /// Takes a packet from an address that has no session. `may_enter` is asked once the address is
    /// known to be the sender's, and before any costly work.
    pub fn knock(&self, now: Instant, packet: Packet, may_enter: impl FnOnce() -> bool) -> Knock {
        const LONG_HEADER: u8 = 0x80;
        let Packet { peer, bytes } = packet;
        if bytes.first().is_none_or(|first| first & LONG_HEADER == 0) {
            return Knock::Ignored;
        }
        let mut endpoint =
            Endpoint::new(self.endpoint.clone(), Some(self.server.clone()), false, None);
        let mut reply = Vec::new();
        match endpoint.handle(now, peer.address, peer.local_ip, None, bytes, &mut reply) {
            Some(DatagramEvent::NewConnection(incoming))
                if !incoming.remote_address_validated() =>
            {
                endpoint.retry(incoming, &mut reply).map_or(Knock::Ignored, |_| Knock::Reply(reply))
            }
            Some(DatagramEvent::NewConnection(incoming)) if may_enter() => {
                match endpoint.accept(incoming, now, &mut reply, None) {
                    Ok((handle, connection)) => {
                        Knock::Accepted(Box::new(Session::new(peer, endpoint, handle, connection)))
                    }
                    Err(error) => error.response.map_or(Knock::Ignored, |_| Knock::Reply(reply)),
                }
            }
            Some(DatagramEvent::NewConnection(incoming)) => {
                endpoint.ignore(incoming);
                Knock::Ignored
            }
            _ => Knock::Ignored,
        }
    }
}
