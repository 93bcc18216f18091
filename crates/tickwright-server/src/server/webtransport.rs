//! Whether a server has WebTransport, and where.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use url::Url;

use super::config::ServerConfig;
use crate::https::Certificates;
use crate::webtransport::{PortSettings, Ports};

impl ServerConfig {
    /// Takes the UDP ports of a server that has bound `address`, if it is to have WebTransport. Also
    /// gives the sources that its page must be allowed to connect to.
    pub(super) fn bind_webtransport(
        &self,
        address: SocketAddr,
        https: Option<Arc<Certificates>>,
    ) -> Option<(Arc<Ports>, String)> {
        let is_told = self.webtransport_url.is_some() || self.webtransport_listen.is_some();
        if !self.webtransport.unwrap_or(is_told || self.is_reached_directly(address)) {
            return None;
        }
        let public_port = self.webtransport_url.as_ref().and_then(Url::port_or_known_default);
        let everywhere: IpAddr = if address.is_ipv4() {
            Ipv4Addr::UNSPECIFIED.into()
        } else {
            Ipv6Addr::UNSPECIFIED.into()
        };
        let usual = public_port.map_or(self.listen, |port| (everywhere, port).into());
        let listen = self.webtransport_listen.unwrap_or(usual);

        let host = self.webtransport_url.as_ref().and_then(Url::host_str).unwrap_or_default();
        let https = https.map(|certificates| certificates as _);
        let settings = PortSettings { listen, host: host.into(), public_port, https };
        let ports = Ports::bind(settings, self.host.shards.get());
        let sources = self.sources(host, &ports);
        Some((Arc::new(ports), sources))
    }

    /// Whether nothing in the configuration speaks of a proxy, or of a port that is mapped to another.
    fn is_reached_directly(&self, address: SocketAddr) -> bool {
        let is_own = |url: &Url| {
            let is_same_scheme = (url.scheme() == "https") == self.is_https();
            is_same_scheme
                && url.port_or_known_default() == Some(address.port())
                && url.path() == "/"
        };
        self.trusted_proxies.is_empty() && self.own_public_url().is_none_or(is_own)
    }

    fn sources(&self, host: &str, ports: &Ports) -> String {
        // Nodes come and go while a page is open, so their addresses cannot be listed.
        if self.is_cluster() {
            return "https:".into();
        }
        let host = match self.public_url.as_ref().and_then(Url::domain) {
            Some(domain) if host.is_empty() => domain,
            _ => host,
        };
        // A policy cannot name an IPv6 address, and a page dials `localhost` by its number.
        let is_named = !(host.is_empty() || host.starts_with('[') || host == "localhost");
        let host = if is_named { host } else { "*" };
        Vec::from_iter(ports.public_ports().map(|port| format!("https://{host}:{port}"))).join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_is_reached_directly_unless_its_flags_speak_of_a_proxy() {
        let is_direct = |url: Option<&str>, proxies: &[&str]| {
            let config = ServerConfig {
                public_url: url.map(|url| url.parse().unwrap()),
                trusted_proxies: proxies.iter().map(|it| it.to_string()).collect(),
                ..ServerConfig::default()
            };
            config.is_reached_directly(config.listen)
        };
        assert!(is_direct(None, &[]) && is_direct(Some("http://game.test:8080"), &[]));
        assert!(!is_direct(None, &["10.0.0.0/8"]));
        for url in ["https://game.test:8080", "http://game.test", "http://game.test:8080/pong"] {
            assert!(!is_direct(Some(url), &[]), "{url}");
        }
    }
}
