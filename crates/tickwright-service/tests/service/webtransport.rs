//! A shard's UDP port, as a client that keeps no rules meets it.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::json;
use tickwright_net::CloseReason::{BadMessage, Left, TooFast};
use tickwright_quic::Session;
use tickwright_service::ServerConfig;
use tickwright_toy::Toy;

use crate::harness::{Certificates, Front, LEAVE, TestServer, Wire, refusal, until};

/// The header of a first datagram, which acknowledges nothing.
const EMPTY: &[u8] = &[0; 6];

/// A server with a certificate, a socket to a seat on it, and what that socket was offered.
struct Offered {
    wire: Wire,
    address: SocketAddr,
    path: String,
    certificates: Certificates,
    _server: (TestServer<Toy>, Front),
}

struct Quic(Session, UdpSocket);

fn first_message(server: &TestServer<Toy>, query: &str) -> (Wire, Vec<u8>) {
    let seat = server.create(json!({}));
    let query = TestServer::<Toy>::query() + query;
    let mut wire = Wire::open(server.address, &seat, &query, &[]);
    let message = wire.0.read().unwrap().into_data().into();
    (wire, message)
}

fn offered() -> Offered {
    let certificates = Certificates::new();
    let mut server = TestServer::with(|config| {
        config.tls_cert = Some(certificates.path("server.pem"));
        config.tls_key = Some(certificates.path("server.key"));
        config.host.rate_limit = true;
    });
    let front = Front::to_tls(server.address, &certificates);
    server.address = front.url.parse().unwrap();
    let (wire, offer) = first_message(&server, "&webtransport=1");
    // With a certificate for HTTPS it names no host and no hash.
    let [0x3e, low, high, 0, length, path @ ..] = &offer[..] else { panic!("{offer:?}") };
    assert_eq!(usize::from(*length), path.len());
    let address = ([127, 0, 0, 1], u16::from_le_bytes([*low, *high])).into();
    let path = String::from_utf8(path.into()).unwrap();
    Offered { wire, address, path, certificates, _server: (server, front) }
}

impl Offered {
    /// Asks for a session at `path`, and waits until that is open or closed.
    fn session(&self, path: &str) -> Quic {
        let mut roots = rustls::RootCertStore::empty();
        roots
            .add(CertificateDer::from_pem_file(self.certificates.path("ca.pem")).unwrap())
            .unwrap();
        let provider = rustls::crypto::aws_lc_rs::default_provider();
        let builder = rustls::ClientConfig::builder_with_provider(provider.into());
        let builder = builder.with_safe_default_protocol_versions().unwrap();
        let tls = builder.with_root_certificates(roots).with_no_client_auth();
        let url = format!("https://{}{path}", self.address).parse().unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        udp.connect(self.address).unwrap();
        udp.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        let mut quic = Quic(Session::connect(Instant::now(), tls, url, self.address).unwrap(), udp);
        quic.until("it is answered", |it| it.is_open() || it.is_closed());
        quic
    }
}

impl Quic {
    fn until(&mut self, what: &str, mut done: impl FnMut(&mut Session) -> bool) {
        let Quic(session, udp) = self;
        until(what, || {
            let mut packet = [0; 1500];
            while let Ok(length) = udp.recv(&mut packet) {
                session.handle_packet(Instant::now(), packet[..length].into());
            }
            let is_done = done(session);
            session.flush(Instant::now(), &mut Vec::new(), |_, packet| drop(udp.send(packet)));
            is_done
        });
    }
}

#[test]
fn only_a_socket_that_asks_is_made_an_offer_and_only_where_it_can_be_reached() {
    let is_offered = |query, configure: &dyn Fn(&mut ServerConfig)| {
        let server = TestServer::with(configure);
        let policy = server.get("/").header("content-security-policy").unwrap().to_owned();
        (first_message(&server, query).1[0] == 0x3e, policy.contains(" https://"))
    };
    let asks = "&webtransport=1";
    let behind_proxy = |it: &mut ServerConfig| it.trusted_proxies = vec!["10.0.0.1".into()];
    let told = |it: &mut ServerConfig| {
        behind_proxy(it);
        it.webtransport_listen = Some(([127, 0, 0, 1], 0).into());
    };
    assert_eq!(is_offered("", &|_| {}), (false, true));
    assert_eq!(is_offered(asks, &|_| {}), (true, true));
    assert_eq!(is_offered(asks, &|it| it.webtransport = Some(false)), (false, false));
    assert_eq!(is_offered(asks, &behind_proxy), (false, false));
    assert_eq!(is_offered(asks, &told), (true, true));
    let with_path = |it: &mut ServerConfig| it.webtransport_url = "https://a.test/b".parse().ok();
    assert!(refusal(with_path).contains("--webtransport-url"));
}

#[test]
fn a_session_needs_its_sockets_secret_replaces_the_last_and_ends_with_the_socket() {
    let mut offered = offered();
    let noise = UdpSocket::bind("127.0.0.1:0").unwrap();
    for packet in [&[][..], &[0x40; 40], &[0xc0; 1300]] {
        noise.send_to(packet, offered.address).unwrap();
    }
    assert!(offered.session("/guess").0.is_closed());

    let mut first = offered.session(&offered.path);
    let mut second = offered.session(&offered.path);
    first.until("the first is closed", |it| it.is_closed());
    second.0.send(&[&[0, 0, 0, 0, 0, 1, 1, 1], LEAVE].concat());
    second.until("the second is closed", |it| it.is_closed());
    offered.wire.assert_closed(Left, "you left");
}

#[test]
fn a_bad_datagram_or_a_flood_of_them_closes_the_socket_with_the_reason() {
    for (datagram, each_time, reason, cause) in [
        (&EMPTY[1..], 1, BadMessage, "not a valid datagram"),
        (EMPTY, 100, TooFast, "240 messages"),
    ] {
        let mut offered = offered();
        offered.session(&offered.path).until("it is closed", |session| {
            (0..each_time).for_each(|_| session.send(datagram));
            session.is_closed()
        });
        offered.wire.assert_closed(reason, cause);
    }
}
