//! A WebSocket client with as little work in it as possible, so that the server is what saturates.

use std::io::{Cursor, ErrorKind, Read, Write};

use anyhow::{Result, bail, ensure};
use mio::net::TcpStream;
use rustls::{ClientConnection, Stream};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};

use crate::peers::Http;

/// A mask of zeros leaves a payload as it is. Node's `ws` skips unmasking for it, so use another.
const MASK: [u8; 4] = [0x37, 0xfa, 0x21, 0x3d];

pub struct Socket {
    pub stream: TcpStream,
    tls: Option<Box<ClientConnection>>,
    /// The start of a frame, and what a full socket would not take. Both are seldom needed.
    unread: Vec<u8>,
    unsent: Vec<u8>,
}

/// Buffers that all sockets share, and that so stay in the processor's cache.
pub struct Scratch {
    incoming: Vec<u8>,
    outgoing: Vec<u8>,
}

impl Default for Scratch {
    fn default() -> Scratch {
        Scratch { incoming: vec![0; 16 << 10], outgoing: Vec::new() }
    }
}

impl Socket {
    /// Connects and shakes hands, blocking.
    pub fn open(server: &Http, path: &str, subprotocols: Option<&str>) -> Result<Socket> {
        let address = &server.address;
        let mut stream = std::net::TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(std::time::Duration::from_secs(10)))?;
        let key = tungstenite::handshake::client::generate_key();
        let subprotocols =
            subprotocols.map(|it| format!("Sec-WebSocket-Protocol: {it}\r\n")).unwrap_or_default();
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n{subprotocols}\r\n"
        );
        let name = stream.peer_addr()?.ip().into();
        let tls = server.tls.clone().map(|config| ClientConnection::new(config, name));
        let mut tls = tls.transpose()?.map(Box::new);
        match tls.as_deref_mut() {
            Some(tls) => shake_hands(Stream::new(tls, &mut stream), &request)?,
            None => shake_hands(&stream, &request)?,
        }
        stream.set_nonblocking(true)?;
        Ok(Socket {
            stream: TcpStream::from_std(stream),
            tls,
            unread: Vec::new(),
            unsent: Vec::new(),
        })
    }

    /// Reads what has arrived, and hands each message to `handle` with a way to answer it.
    pub fn receive(
        &mut self,
        Scratch { incoming, outgoing }: &mut Scratch,
        mut handle: impl FnMut(&[u8], &mut dyn FnMut(&[u8])) -> Result<()>,
    ) -> Result<()> {
        loop {
            let kept = self.unread.len();
            incoming[..kept].copy_from_slice(&self.unread);
            let read = match self.tls.as_deref_mut() {
                Some(tls) => Stream::new(tls, &mut self.stream).read(&mut incoming[kept..]),
                None => self.stream.read(&mut incoming[kept..]),
            };
            let filled = match read {
                Ok(0) => bail!("the server hung up, or sent too long a message"),
                Ok(count) => kept + count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error.into()),
            };
            self.unread = take_frames(&incoming[..filled], outgoing, &mut handle)?.to_vec();
            // With TLS, a short read does not show that the socket is empty.
            if filled < incoming.len() && self.tls.is_none() {
                break;
            }
        }
        self.write(outgoing)
    }

    /// Sends, in one write, the messages that `say` gives.
    pub fn send(
        &mut self,
        Scratch { outgoing, .. }: &mut Scratch,
        say: impl FnOnce(&mut dyn FnMut(&[u8])),
    ) -> Result<()> {
        say(&mut |message| put(outgoing, BINARY, message));
        self.write(outgoing)
    }

    fn write(&mut self, outgoing: &mut Vec<u8>) -> Result<()> {
        outgoing.splice(..0, self.unsent.drain(..));
        if !outgoing.is_empty() {
            let written = match self.tls.as_deref_mut() {
                Some(tls) => Stream::new(tls, &mut self.stream).write(outgoing),
                None => self.stream.write(outgoing),
            };
            let written = match written {
                Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
                written => written?,
            };
            self.unsent = outgoing[written..].to_vec();
            outgoing.clear();
        }
        Ok(())
    }
}

fn shake_hands(mut stream: impl Read + Write, request: &str) -> Result<()> {
    stream.write_all(request.as_bytes())?;
    // A byte at a time, so that no frame is taken with it.
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        head.push(0);
        let last = head.len() - 1;
        stream.read_exact(&mut head[last..])?;
    }
    ensure!(head.starts_with(b"HTTP/1.1 101"), "refused: {}", String::from_utf8_lossy(&head));
    Ok(())
}

/// Returns what is left of `bytes` after the whole frames.
fn take_frames<'a>(
    mut bytes: &'a [u8],
    outgoing: &mut Vec<u8>,
    mut handle: impl FnMut(&[u8], &mut dyn FnMut(&[u8])) -> Result<()>,
) -> Result<&'a [u8]> {
    loop {
        let mut cursor = Cursor::new(bytes);
        let Some((header, length)) = FrameHeader::parse(&mut cursor)? else { return Ok(bytes) };
        let body = &bytes[cursor.position() as usize..];
        let Some((payload, rest)) = body.split_at_checked(length as usize) else {
            return Ok(bytes);
        };
        match header.opcode {
            OpCode::Data(Data::Binary) => handle(payload, &mut |it| put(outgoing, BINARY, it))?,
            OpCode::Control(Control::Ping) => {
                put(outgoing, OpCode::Control(Control::Pong), payload)
            }
            other => bail!("the server sent {other}: {}", String::from_utf8_lossy(payload)),
        }
        bytes = rest;
    }
}

const BINARY: OpCode = OpCode::Data(Data::Binary);

fn put(out: &mut Vec<u8>, opcode: OpCode, payload: &[u8]) {
    let header = FrameHeader { opcode, mask: Some(MASK), ..FrameHeader::default() };
    header.format(payload.len() as u64, out).expect("writing to a vector cannot fail");
    out.extend(payload.iter().zip(MASK.iter().cycle()).map(|(byte, mask)| byte ^ mask));
}
