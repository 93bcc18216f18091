use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use tickwright_host::HostConfig;
use url::Url;

/// How a [`Server`](crate::Server) runs. Each field is also a flag of a game's `serve` command.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerConfig {
    /// Where to listen; `127.0.0.1:8080` by default.
    pub listen: SocketAddr,
    /// The folder for the database, replays and journal; `data` by default.
    pub data: PathBuf,
    /// The address that players use, when a proxy stands in front.
    pub public_url: Option<Url>,
    /// A separate address for `/metrics`.
    pub metrics_listen: Option<SocketAddr>,
    /// How long a stopping server lets its matches run on. Those still running then are kept in
    /// the journal for its next start, as all are by default.
    pub drain: Duration,
    /// The shards and their limits.
    pub host: HostConfig,
}

impl Default for ServerConfig {
    fn default() -> ServerConfig {
        ServerConfig {
            listen: (Ipv4Addr::LOCALHOST, 8080).into(),
            data: "data".into(),
            public_url: None,
            metrics_listen: None,
            drain: Duration::ZERO,
            host: HostConfig::default(),
        }
    }
}

impl ServerConfig {
    /// Whether only this machine can reach the main address, so `/metrics` may be on it.
    pub(crate) fn is_private(&self) -> bool {
        self.listen.ip().is_loopback() && self.public_url.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_loopback_address_is_private() {
        let is_private = |listen: &str| {
            ServerConfig { listen: listen.parse().unwrap(), ..ServerConfig::default() }.is_private()
        };
        let addresses = ["127.0.0.1:80", "[::1]:80", "0.0.0.0:80", "[::]:80", "192.0.2.1:80"];
        assert_eq!(addresses.map(is_private), [true, true, false, false, false]);
    }
}
