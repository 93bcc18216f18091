//! A WebSocket that sends exactly the bytes it is given.

use std::io::{ErrorKind, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Instant;

use tickwright_net::CloseReason;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use super::{Admission, Answer, PATIENCE};

pub(crate) const HEARTBEAT: &[u8] = &[1, 0];
pub(crate) const LEAVE: &[u8] = &[6];

pub(crate) struct Wire(pub(crate) WebSocket<TcpStream>);

/// A client's frame that starts with the byte `first`, masked with zeros.
pub(crate) fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    let [high, low] = u16::try_from(payload.len()).unwrap().to_be_bytes();
    let length = if payload.len() < 126 { vec![0x80 | low] } else { vec![0xfe, high, low] };
    [&[first], &length[..], &[0; 4], payload].concat()
}

impl Wire {
    pub(crate) const HANDSHAKE: [&str; 4] = [
        "connection: Upgrade",
        "upgrade: websocket",
        "sec-websocket-version: 13",
        "sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==",
    ];

    /// Opens a socket to `seat`, sending `early` in the same write as the handshake.
    pub(crate) fn open(address: SocketAddr, seat: &Admission, query: &str, early: &[u8]) -> Wire {
        let ticket = seat.ticket.as_ref().map(|it| format!(", ticket.{it}")).unwrap_or_default();
        Wire::to(address, &format!("/api/rooms/{}/socket?{query}", seat.id), &ticket, early)
    }

    /// Opens a socket to any path. `secret` follows the name of the subprotocol.
    pub(crate) fn to(address: SocketAddr, path: &str, secret: &str, early: &[u8]) -> Wire {
        let head = format!(
            "GET {path} HTTP/1.1\r\nhost: {address}\r\n{}\r\n\
             sec-websocket-protocol: tickwright{secret}\r\n\r\n",
            Wire::HANDSHAKE.join("\r\n"),
        );
        let mut stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.write_all(&[head.as_bytes(), early].concat()).unwrap();
        let answer = Answer::read(&stream);
        let agreed = (answer.status, answer.header("sec-websocket-protocol"));
        assert_eq!(agreed, (101, Some("tickwright")), "{answer:?}");
        let config = WebSocketConfig::default().read_buffer_size(4096);
        Wire(WebSocket::from_raw_socket(stream, Role::Client, Some(config)))
    }

    /// Waits for the room's first message, which shows that the socket has been let in.
    pub(crate) fn admitted(mut self) -> Wire {
        let first = self.0.read().unwrap();
        assert!(first.is_binary(), "{first:?}");
        self
    }

    pub(crate) fn send(&mut self, message: &[u8]) {
        self.write(&frame(0x82, message));
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    /// The next message; `None` if the socket does not block and has none yet.
    pub(crate) fn poll(&mut self) -> Option<Result<Message, Error>> {
        let read = self.0.read();
        let idle = matches!(&read, Err(Error::Io(it)) if it.kind() == ErrorKind::WouldBlock);
        (!idle).then_some(read)
    }

    /// Asserts that the server has taken all that was sent so far, by having it answer a ping.
    #[track_caller]
    pub(crate) fn assert_open(&mut self) {
        self.write(&frame(0x89, b"there?"));
        assert_eq!(self.next_control(), Message::Pong("there?".into()));
    }

    /// Reads up to the close frame, and asserts its reason and that its text mentions `cause`.
    #[track_caller]
    pub(crate) fn assert_closed(&mut self, reason: CloseReason, cause: &str) {
        let last = self.next_control();
        let Message::Close(Some(close)) = last else { panic!("{last:?} gives no reason") };
        assert_eq!(CloseReason::from_code(close.code.into()), Some(reason), "{close}");
        assert!(close.reason.contains(cause), "{close}");
    }

    #[track_caller]
    pub(crate) fn next_control(&mut self) -> Message {
        let start = Instant::now();
        loop {
            match self.0.read().unwrap() {
                Message::Binary(_) => assert!(start.elapsed() < PATIENCE, "only messages came"),
                control => return control,
            }
        }
    }
}
