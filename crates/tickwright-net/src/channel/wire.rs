//! The bytes of a datagram, and of the two socket messages that go with datagrams.

use serde::Serialize;
use tickwright_core::internal::{Reader, WireError, put_sized, put_varint};

/// The largest datagram that is sent or read. Every browser takes one of this size.
pub const MAX_DATAGRAM_BYTES: usize = 1024;
/// The largest message that goes in a datagram, which leaves room for the longest header.
pub(super) const MAX_CARRIED_BYTES: usize = 990;

const OFFER: u8 = 0x3e;
const SKIP: u8 = 0x3f;

/// A loss travels as a byte, in these steps.
const LOSS_STEP: f32 = 0.0025;
const WANTS_ANSWER: u8 = 1;

/// Where a client may open a WebTransport session for its connection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Offer {
    /// The host, as a URL has it. If it is empty, it is the one that the socket went to.
    pub host: String,
    /// The UDP port.
    pub port: u16,
    /// The path of the session's URL. It is a secret, which ties the session to the socket.
    pub path: String,
    /// The SHA-256 of each certificate to accept. With none, a certificate is checked as for HTTPS.
    pub hashes: Vec<Vec<u8>>,
}

/// What every datagram starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Header {
    /// This datagram's number, from 0.
    pub(super) number: u64,
    /// One more than the highest number of a datagram that the sender has received.
    pub(super) seen: u64,
    /// How many messages the sender has received, with none missing.
    pub(super) received: u64,
    /// How many messages the sender has sent. Those in the datagram are counted back from it.
    pub(super) sent: u64,
    /// The share of datagrams that have lately failed to reach the sender.
    pub(super) loss: f32,
    /// Whether the sender wants a datagram back at once.
    pub(super) wants_answer: bool,
}

impl Offer {
    /// The socket message that makes this offer.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = vec![OFFER];
        out.extend(self.port.to_le_bytes());
        let texts = [self.host.as_bytes(), self.path.as_bytes()];
        for field in texts.into_iter().chain(self.hashes.iter().map(Vec::as_slice)) {
            put_sized(&mut out, |out| out.extend(field));
        }
        out
    }

    /// Reads a socket's `message`, if it is an offer.
    ///
    /// # Errors
    ///
    /// Fails if it is an offer that cannot be read.
    pub fn decode(message: &[u8]) -> Result<Option<Offer>, WireError> {
        let [OFFER, body @ ..] = message else { return Ok(None) };
        let mut reader = Reader::new(body);
        let port = u16::from_le_bytes(reader.array()?);
        let mut text = || match str::from_utf8(reader.sized()?) {
            Ok(text) => Ok(text.to_owned()),
            Err(_) => Err(WireError::Invalid("offer")),
        };
        let mut offer = Offer { host: text()?, port, path: text()?, hashes: Vec::new() };
        while !reader.is_empty() {
            offer.hashes.push(reader.sized()?.to_vec());
        }
        Ok(Some(offer))
    }
}

impl Header {
    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        out.push(if self.wants_answer { WANTS_ANSWER } else { 0 });
        out.push((self.loss / LOSS_STEP) as u8);
        for number in [self.number, self.seen, self.received, self.sent] {
            put_varint(out, number);
        }
    }

    pub(super) fn decode(reader: &mut Reader<'_>) -> Result<Header, WireError> {
        Ok(Header {
            wants_answer: reader.byte()? & WANTS_ANSWER != 0,
            loss: f32::from(reader.byte()?) * LOSS_STEP,
            number: reader.u32()?.into(),
            seen: reader.u32()?.into(),
            received: reader.u32()?.into(),
            sent: reader.u32()?.into(),
        })
    }

    /// Appends message `number` to a datagram that has this header.
    pub(super) fn put_message(&self, out: &mut Vec<u8>, number: u64, message: &[u8]) {
        put_varint(out, self.sent - number);
        put_varint(out, message.len() as u64);
        out.extend_from_slice(message);
    }

    /// Reads the next message of a datagram that has this header, and gives its number too.
    pub(super) fn read_message<'a>(
        &self,
        reader: &mut Reader<'a>,
    ) -> Result<(u64, &'a [u8]), WireError> {
        let number = self.sent.checked_sub(reader.u32()?.into());
        Ok((number.ok_or(WireError::Invalid("number of a message"))?, reader.sized()?))
    }
}

/// The socket message which says that the next one has this `number`.
pub(super) fn encode_skip(number: u64) -> Vec<u8> {
    let mut out = vec![SKIP];
    put_varint(&mut out, number);
    out
}

/// The number in a socket's `message`, if it is a skip.
pub(super) fn decode_skip(message: &[u8]) -> Result<Option<u64>, WireError> {
    let [SKIP, body @ ..] = message else { return Ok(None) };
    let mut reader = Reader::new(body);
    let number = reader.u32()?;
    reader.finish()?;
    Ok(Some(number.into()))
}
