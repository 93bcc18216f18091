use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;

use super::networks::Networks;

/// The proxies whose word on a client's address is taken.
#[derive(Debug, Default)]
pub(crate) struct Proxies(pub(crate) Networks);

impl Proxies {
    /// Each proxy appends whom it heard from, and the client can forge all that comes before. So
    /// the list is believed from its end, and only while a trusted proxy wrote the entry.
    pub(crate) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b','));
        let mut client = peer.to_canonical();
        while self.0.contains(client)
            && let Some(hop) = hops.next().and_then(parse_hop)
        {
            client = hop.to_canonical();
        }
        client
    }
}

fn parse_hop(bytes: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(bytes).ok()?.trim();
    text.parse().ok().or_else(|| text.parse::<SocketAddr>().ok().map(|address| address.ip()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_is_believed_only_as_far_back_as_trusted_proxies_go() {
        let proxies =
            Proxies(Networks::parse("", &["192.0.2.0/28".into(), " ::1".into()]).unwrap());
        for (peer, lines, client) in [
            ("203.0.113.9", &["198.51.100.1"][..], "203.0.113.9"),
            ("192.0.2.1", &[], "192.0.2.1"),
            ("192.0.2.1", &["198.51.100.1, 203.0.113.9"], "203.0.113.9"),
            ("::ffff:192.0.2.1", &["198.51.100.1", "203.0.113.9:4711, 192.0.2.2"], "203.0.113.9"),
            ("::1", &["förged,[2001:db8::1]:80"], "2001:db8::1"),
            ("192.0.2.1", &["198.51.100.1, unknown"], "192.0.2.1"),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append("x-forwarded-for", line.as_bytes().try_into().unwrap());
            }
            assert_eq!(proxies.client(peer.parse().unwrap(), &headers).to_string(), client);
        }
    }
}
