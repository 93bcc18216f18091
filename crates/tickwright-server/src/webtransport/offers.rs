//! Taking the shards' ports, and telling a client where its room's is.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::SystemTime;

use rustls::server::ResolvesServerCert;
use tickwright_host::Host;
use tickwright_net::Offer;
use tickwright_quic::Acceptor;
use tokio::sync::mpsc::channel;

use super::certificates::OwnCertificates;
use super::handshakes::{Handshakes, MAX_HANDSHAKES};
use super::port::Port;
use super::udp::Udp;
use crate::http::Limits;
use crate::model::new_token;
use crate::rooms::Offers;

/// Where a server's WebTransport is.
pub(crate) struct PortSettings {
    /// The first shard's address. Each of the others has the next port, or any if this has port 0.
    pub(crate) listen: SocketAddr,
    /// The host that players are sent to. If it is empty, they use that of their socket.
    pub(crate) host: String,
    /// The port at which players reach the first shard's, if it has another number.
    pub(crate) public_port: Option<u16>,
    /// The certificates that the server has for HTTPS, if it has any.
    pub(crate) https: Option<Arc<dyn ResolvesServerCert>>,
}

/// The shards' ports.
pub(crate) struct Ports {
    host: String,
    shards: Vec<ShardPort>,
    own_certificates: Option<Arc<OwnCertificates>>,
    acceptor: Arc<Acceptor>,
}

struct ShardPort {
    address: SocketAddr,
    /// The port at which players reach it.
    public_port: u16,
    udp: io::Result<Arc<Udp>>,
}

impl Ports {
    /// Takes a port for each shard. A shard whose port cannot be had makes no offers.
    pub(crate) fn bind(settings: PortSettings, shards: usize) -> Ports {
        let shards = (0..shards).map(|shard| settings.bind(shard as u16)).collect();
        let own = Arc::<OwnCertificates>::default();
        let own_certificates = settings.https.is_none().then(|| own.clone());
        let acceptor = Arc::new(Acceptor::new(settings.https.unwrap_or(own)));
        Ports { host: settings.host, shards, own_certificates, acceptor }
    }

    /// The ports at which players reach the shards.
    pub(crate) fn public_ports(&self) -> impl Iterator<Item = u16> {
        self.shards.iter().filter(|port| port.udp.is_ok()).map(|port| port.public_port)
    }

    /// Gives each shard its port, and starts the handshakes, which end when the shard does.
    pub(crate) fn start(&self, host: &Host, limits: &Arc<Limits>) {
        for (shard, ShardPort { address, udp, .. }) in self.shards.iter().enumerate() {
            let udp = match udp {
                Ok(udp) => udp,
                Err(error) => {
                    tracing::warn!(
                        %address, %error, shard,
                        "a UDP port cannot be had, so this shard's players stay on WebSocket; \
                         choose another with --webtransport-listen"
                    );
                    continue;
                }
            };
            tracing::info!(%address, shard, "serving WebTransport");
            let (strangers, packets) = channel(MAX_HANDSHAKES);
            let (finished, arrivals) = channel(MAX_HANDSHAKES);
            let handshakes =
                Handshakes::new(udp.clone(), self.acceptor.clone(), limits.clone(), finished);
            tokio::spawn(handshakes.run(packets));
            if let Err(error) =
                host.set_port(shard, Box::new(Port::new(udp.clone(), strangers, arrivals)))
            {
                tracing::warn!(%error, shard, "a shard did not take its port for WebTransport");
            }
        }
    }
}

impl Offers for Ports {
    fn offer(&self, shard: usize) -> Option<Offer> {
        let port = Some(&self.shards[shard]).filter(|port| port.udp.is_ok())?;
        let hashes = self.own_certificates.as_ref().map(|own| own.hashes(SystemTime::now()));
        Some(Offer {
            host: self.host.clone(),
            port: port.public_port,
            path: format!("/{}", new_token()),
            hashes: hashes.unwrap_or_default(),
        })
    }
}

impl PortSettings {
    fn bind(&self, shard: u16) -> ShardPort {
        let mut address = self.listen;
        if address.port() != 0 {
            address.set_port(address.port().saturating_add(shard));
        }
        let udp = Udp::bind(address).and_then(|udp| {
            address.set_port(udp.port()?);
            Ok(Arc::new(udp))
        });
        let public_port = self.public_port.map_or(address.port(), |it| it.saturating_add(shard));
        ShardPort { address, public_port, udp }
    }
}
