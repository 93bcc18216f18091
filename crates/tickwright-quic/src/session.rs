//! One QUIC connection, with as much of HTTP/3 as it takes to open one WebTransport session.

use std::error::Error;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use bytes::{Bytes, BytesMut};
use quinn_proto::crypto::rustls::QuicClientConfig;
use quinn_proto::{
    ClientConfig, Connection, ConnectionHandle, DatagramEvent, Dir, Endpoint, Event, Side, StreamId,
};
use url::Url;
use web_transport_proto::{ConnectError, ConnectRequest, ConnectResponse, Settings};

use crate::config::{ALPN, BUFFER_BYTES, transport};

/// HTTP/3's code for a connection that is closed with no error.
const NO_ERROR: u32 = 0x100;
/// Each datagram starts with a quarter of its request's stream id. A client may open one stream for
/// requests, so that is always this byte.
const SESSION_ID: u8 = 0;

/// The far end of a session.
#[derive(Clone, Copy, Debug)]
pub struct Peer {
    /// Its address.
    pub address: SocketAddr,
    /// The address of this machine that it sends to, and so must be answered from.
    pub local_ip: Option<IpAddr>,
}

/// A UDP packet that has arrived.
pub struct Packet {
    /// Whom it is from.
    pub peer: Peer,
    /// What it holds.
    pub bytes: BytesMut,
}

/// One end of a WebTransport session. Its owner gives it [packets](Session::handle_packet), and
/// calls [`flush`](Session::flush) after anything happens.
pub struct Session {
    peer: Peer,
    /// An endpoint for this connection alone, so that the two can move between threads together.
    endpoint: Endpoint,
    handle: ConnectionHandle,
    connection: Connection,
    stage: Stage,
    /// The stream of the request and its response, once there is one.
    stream: Option<StreamId>,
    /// What has come on that stream so far, until it has been read whole.
    head: Vec<u8>,
}

enum Stage {
    /// A client has this request to send, once QUIC's handshake is over.
    Connecting(Vec<u8>),
    /// A server waits for the request, or a client for the response.
    Reading,
    /// A server has been asked for a session at this path.
    Requested(String),
    Open,
}

impl Session {
    /// Begins a client's session with the server at `url`, which is at `address`.
    ///
    /// # Errors
    ///
    /// Fails if `tls` lacks TLS 1.3, or `url` has no host that a certificate could be for.
    pub fn connect(
        now: Instant,
        mut tls: rustls::ClientConfig,
        url: Url,
        address: SocketAddr,
    ) -> Result<Session, Box<dyn Error + Send + Sync>> {
        tls.alpn_protocols = vec![ALPN.into()];
        let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?));
        config.transport_config(transport());
        let name = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let mut endpoint = Endpoint::new(Arc::default(), None, false, None);
        let (handle, connection) = endpoint.connect(now, config, address, name)?;

        let mut request = Vec::new();
        ConnectRequest::new(url).encode(&mut request)?;
        let session = Session::new(Peer { address, local_ip: None }, endpoint, handle, connection);
        Ok(Session { stage: Stage::Connecting(request), ..session })
    }

    pub(crate) fn new(
        peer: Peer,
        endpoint: Endpoint,
        handle: ConnectionHandle,
        connection: Connection,
    ) -> Session {
        let stage = Stage::Reading;
        Session { peer, endpoint, handle, connection, stage, stream: None, head: Vec::new() }
    }

    /// The far end.
    pub fn peer(&self) -> Peer {
        self.peer
    }

    /// Takes a packet from the far end.
    pub fn handle_packet(&mut self, now: Instant, bytes: BytesMut) {
        let Peer { address, local_ip } = self.peer;
        match self.endpoint.handle(now, address, local_ip, None, bytes, &mut Vec::new()) {
            Some(DatagramEvent::ConnectionEvent(_, event)) => self.connection.handle_event(event),
            Some(DatagramEvent::NewConnection(incoming)) => self.endpoint.ignore(incoming),
            Some(DatagramEvent::Response(_)) | None => {}
        }
        while let Some(event) = self.connection.poll() {
            let handled = match event {
                Event::Connected => self.greet(),
                Event::Stream(_) if matches!(self.stage, Stage::Reading) => self.read_head(),
                _ => Some(()),
            };
            if handled.is_none() {
                self.close(now);
            }
        }
    }

    /// The path that a server's session has been asked for, until it is accepted.
    pub fn requested_path(&self) -> Option<&str> {
        if let Stage::Requested(path) = &self.stage { Some(path) } else { None }
    }

    /// Accepts what a server's session has been asked for.
    pub fn accept(&mut self) {
        let mut response = Vec::new();
        ConnectResponse::OK.encode(&mut response).expect("the response names no protocol");
        if let Some(stream) = self.stream
            && self.write(stream, &response).is_some()
        {
            self.stage = Stage::Open;
        }
    }

    /// Whether datagrams can be sent.
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open) && !self.is_closed()
    }

    /// Whether either end has closed the session, or it has been silent for too long.
    pub fn is_closed(&self) -> bool {
        self.connection.is_closed()
    }

    /// Closes the session. The next [`flush`](Session::flush) tells the far end.
    pub fn close(&mut self, now: Instant) {
        self.connection.close(now, NO_ERROR.into(), Bytes::new());
    }

    /// Keeps a datagram for [`flush`](Session::flush). If too many wait, the oldest is lost.
    pub fn send(&mut self, datagram: &[u8]) {
        let framed = [&[SESSION_ID], datagram].concat();
        // A datagram that the far end will not take is as good as lost.
        self.connection.datagrams().send(framed.into(), true).ok();
    }

    /// Takes the next datagram that has come.
    pub fn poll_datagram(&mut self) -> Option<Vec<u8>> {
        let mut datagrams = self.connection.datagrams();
        let mut received = std::iter::from_fn(|| datagrams.recv());
        received.find_map(|framed| framed.strip_prefix(&[SESSION_ID]).map(<[u8]>::to_vec))
    }

    /// Hands each packet that is due to `send`, and says when to call this again at the latest.
    /// `buffer` is working space.
    pub fn flush(
        &mut self,
        now: Instant,
        buffer: &mut Vec<u8>,
        mut send: impl FnMut(Peer, &[u8]),
    ) -> Option<Instant> {
        self.connection.handle_timeout(now);
        while let Some(event) = self.connection.poll_endpoint_events() {
            if let Some(answer) = self.endpoint.handle_event(self.handle, event) {
                self.connection.handle_event(answer);
            }
        }
        buffer.clear();
        while let Some(transmit) = self.connection.poll_transmit(now, 1, buffer) {
            send(self.peer, &buffer[..transmit.size]);
            buffer.clear();
        }
        self.connection.poll_timeout()
    }

    /// Sends HTTP/3's settings, and a client's request. Gives `None` if the far end allows no stream
    /// for them.
    fn greet(&mut self) -> Option<()> {
        let mut settings = Settings::default();
        settings.enable_webtransport(1);
        let mut bytes = Vec::new();
        settings.encode(&mut bytes);
        let control = self.connection.streams().open(Dir::Uni)?;
        self.write(control, &bytes)?;

        if let Stage::Connecting(request) = std::mem::replace(&mut self.stage, Stage::Reading) {
            let stream = self.connection.streams().open(Dir::Bi)?;
            self.stream = Some(stream);
            self.write(stream, &request)?;
        }
        Some(())
    }

    /// Reads what has come of the request or the response. Gives `None` if it is no good.
    fn read_head(&mut self) -> Option<()> {
        self.stream = self.stream.or_else(|| self.connection.streams().accept(Dir::Bi));
        let Some(stream) = self.stream else { return Some(()) };
        let mut receiving = self.connection.recv_stream(stream);
        let mut chunks = receiving.read(true).ok()?;
        while let Ok(Some(chunk)) = chunks.next(usize::MAX) {
            self.head.extend_from_slice(&chunk.bytes);
        }
        // The owner flushes after every packet anyway.
        _ = chunks.finalize();

        let head = &mut self.head.as_slice();
        let stage = match self.connection.side() {
            Side::Client => ConnectResponse::decode(head).map(|_| Stage::Open),
            Side::Server => {
                ConnectRequest::decode(head).map(|it| Stage::Requested(it.url.path().into()))
            }
        };
        match stage {
            Ok(stage) => {
                self.stage = stage;
                self.head = Vec::new();
                Some(())
            }
            Err(ConnectError::UnexpectedEnd) if self.head.len() < BUFFER_BYTES => Some(()),
            Err(_) => None,
        }
    }

    /// Writes all of `bytes`, or gives `None`.
    fn write(&mut self, stream: StreamId, bytes: &[u8]) -> Option<()> {
        let written = self.connection.send_stream(stream).write(bytes).ok()?;
        (written == bytes.len()).then_some(())
    }
}
