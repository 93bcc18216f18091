//! A WebSocket client with as little work in it as possible, so that the server is what saturates.

use std::io::{Cursor, ErrorKind, Read, Write};

use anyhow::{Result, bail, ensure};
use mio::net::TcpStream;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};

/// A mask of zeros leaves a payload as it is. Node's `ws` skips unmasking for it, so use another.
const MASK: [u8; 4] = [0x37, 0xfa, 0x21, 0x3d];

pub struct Socket {
    pub stream: TcpStream,
    unread: Vec<u8>,
    unsent: Vec<u8>,
}

impl Socket {
    /// Connects and shakes hands, blocking.
    pub fn open(address: &str, path: &str, subprotocols: Option<&str>) -> Result<Socket> {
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
        stream.write_all(request.as_bytes())?;
        // A byte at a time, so that no frame is taken with it.
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            head.push(0);
            let last = head.len() - 1;
            stream.read_exact(&mut head[last..])?;
        }
        ensure!(head.starts_with(b"HTTP/1.1 101"), "refused: {}", String::from_utf8_lossy(&head));
        stream.set_nonblocking(true)?;
        Ok(Socket { stream: TcpStream::from_std(stream), unread: Vec::new(), unsent: Vec::new() })
    }

    /// Reads what has arrived, and hands each message to `handle` with a way to answer it.
    pub fn receive(
        &mut self,
        buffer: &mut [u8],
        mut handle: impl FnMut(&[u8], &mut dyn FnMut(&[u8])) -> Result<()>,
    ) -> Result<()> {
        loop {
            match self.stream.read(buffer) {
                Ok(0) => bail!("the server hung up"),
                Ok(count) => {
                    self.unread.extend_from_slice(&buffer[..count]);
                    if count < buffer.len() {
                        break;
                    }
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error.into()),
            }
        }
        let mut used = 0;
        loop {
            let mut cursor = Cursor::new(&self.unread[used..]);
            let Some((header, length)) = FrameHeader::parse(&mut cursor)? else { break };
            let start = used + cursor.position() as usize;
            let Some(payload) = self.unread.get(start..start + length as usize) else { break };
            used = start + payload.len();
            match header.opcode {
                OpCode::Data(Data::Binary) => {
                    handle(payload, &mut |it| put(&mut self.unsent, BINARY, it))?
                }
                OpCode::Control(Control::Ping) => {
                    put(&mut self.unsent, OpCode::Control(Control::Pong), payload)
                }
                other => bail!("the server sent {other}: {}", String::from_utf8_lossy(payload)),
            }
        }
        self.unread.drain(..used);
        Ok(())
    }

    pub fn queue(&mut self, message: &[u8]) {
        put(&mut self.unsent, BINARY, message);
    }

    pub fn flush(&mut self) -> Result<()> {
        if !self.unsent.is_empty() {
            match self.stream.write(&self.unsent) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                written => drop(self.unsent.drain(..written?)),
            }
        }
        Ok(())
    }
}

const BINARY: OpCode = OpCode::Data(Data::Binary);

fn put(out: &mut Vec<u8>, opcode: OpCode, payload: &[u8]) {
    let header = FrameHeader { opcode, mask: Some(MASK), ..FrameHeader::default() };
    header.format(payload.len() as u64, out).expect("writing to a vector cannot fail");
    out.extend(payload.iter().zip(MASK.iter().cycle()).map(|(byte, mask)| byte ^ mask));
}
