//! The server's side of WebSocket framing, on buffers that the shard owns.
//!
//! tungstenite reads and writes the headers. Its own socket type would keep buffers for each
//! connection and allocate for each message.

use std::io::Cursor;

use tickwright_net::{CloseReason, MAX_MESSAGE_BYTES};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};

const MAX_CONTROL_BYTES: usize = 125;

/// A rule that a client has broken: the reason to close its connection with, and what to tell it.
pub(crate) type Violation = (CloseReason, &'static str);

const TOO_LARGE: Violation = (CloseReason::TooLarge, "a message may be at most 4096 bytes");
const MALFORMED: Violation = (CloseReason::BadMessage, "bad message: not a valid WebSocket frame");
const TEXT: Violation = (CloseReason::BadMessage, "bad message: it is text, and must be binary");

/// What one frame from a client amounts to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Incoming<'a> {
    Message(&'a [u8]),
    Ping(&'a [u8]),
    Close,
    /// A pong, or part of a message.
    Nothing,
}

/// Puts a client's frames together into messages.
#[derive(Debug, Default)]
pub(crate) struct Assembler {
    fragments: Vec<u8>,
    unfinished: bool,
}

impl Assembler {
    /// Reads the frame at the front of `bytes` if it is all there, and gives its length too. An
    /// oversized frame is refused on its header alone.
    #[inline]
    pub(crate) fn next<'a>(
        &'a mut self,
        bytes: &'a mut [u8],
    ) -> Result<Option<(usize, Incoming<'a>)>, Violation> {
        let mut cursor = Cursor::new(&*bytes);
        let Some((header, length)) = FrameHeader::parse(&mut cursor).map_err(|_| MALFORMED)? else {
            return Ok(None);
        };
        if length > MAX_MESSAGE_BYTES as u64 {
            return Err(TOO_LARGE);
        }
        let extended = header.rsv1 || header.rsv2 || header.rsv3;
        let mask = header.mask.filter(|_| !extended).ok_or(MALFORMED)?;
        let start = cursor.position() as usize;
        let end = start + length as usize;
        let Some(payload) = bytes.get_mut(start..end) else { return Ok(None) };
        for (byte, mask) in payload.iter_mut().zip(mask.iter().cycle()) {
            *byte ^= mask;
        }

        let incoming = match (header.opcode, self.unfinished) {
            (OpCode::Data(Data::Binary), false) if header.is_final => Incoming::Message(payload),
            (OpCode::Data(Data::Binary), false) | (OpCode::Data(Data::Continue), true) => {
                self.append(payload, header.is_final)?
            }
            (OpCode::Data(Data::Text), _) => return Err(TEXT),
            _ if !header.is_final || payload.len() > MAX_CONTROL_BYTES => return Err(MALFORMED),
            (OpCode::Control(Control::Ping), _) => Incoming::Ping(payload),
            (OpCode::Control(Control::Pong), _) => Incoming::Nothing,
            (OpCode::Control(Control::Close), _) => Incoming::Close,
            _ => return Err(MALFORMED),
        };
        Ok(Some((end, incoming)))
    }

    fn append(&mut self, fragment: &[u8], last: bool) -> Result<Incoming<'_>, Violation> {
        if !self.unfinished {
            self.fragments.clear();
        }
        self.unfinished = !last;
        if self.fragments.len() + fragment.len() > MAX_MESSAGE_BYTES {
            return Err(TOO_LARGE);
        }
        self.fragments.extend_from_slice(fragment);
        Ok(if last { Incoming::Message(&self.fragments) } else { Incoming::Nothing })
    }
}

/// The WebSocket frame that closes a connection with `reason`, and as much of `text` as fits.
pub fn close_frame(reason: CloseReason, text: &str) -> Vec<u8> {
    let text = &text[..text.floor_char_boundary(MAX_CONTROL_BYTES - 2)];
    let mut frame = Vec::new();
    put_close(&mut frame, &[&reason.code().to_be_bytes(), text.as_bytes()].concat());
    frame
}

pub(crate) fn put_close(out: &mut Vec<u8>, payload: &[u8]) {
    put(out, OpCode::Control(Control::Close), payload);
}

pub(crate) fn put_pong(out: &mut Vec<u8>, payload: &[u8]) {
    put(out, OpCode::Control(Control::Pong), payload);
}

#[inline]
pub(crate) fn put_message(out: &mut Vec<u8>, payload: &[u8]) {
    put(out, OpCode::Data(Data::Binary), payload);
}

#[inline]
fn put(out: &mut Vec<u8>, opcode: OpCode, payload: &[u8]) {
    let header = FrameHeader { opcode, ..FrameHeader::default() };
    header.format(payload.len() as u64, out).expect("writing to a vector cannot fail");
    out.extend_from_slice(payload);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
        let mask = [1, 2, 3, 4];
        let masked = payload.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask);
        let length = (payload.len() as u16).to_be_bytes();
        let length = if payload.len() < 126 {
            vec![0x80 | length[1]]
        } else {
            [&[0xfe], &length[..]].concat()
        };
        [first].into_iter().chain(length).chain(mask).chain(masked).collect()
    }

    #[test]
    fn a_frame_is_read_only_when_it_is_all_there() {
        let whole = frame(0x82, b"hello");
        for cut in 0..whole.len() {
            assert_eq!(Assembler::default().next(&mut whole[..cut].to_vec()), Ok(None));
        }
        let expected = Ok(Some((whole.len(), Incoming::Message(b"hello"))));
        assert_eq!(Assembler::default().next(&mut whole.clone()), expected);
    }

    #[test]
    fn fragments_join_around_a_ping() {
        let mut assembler = Assembler::default();
        for _ in 0..2 {
            assert_eq!(assembler.next(&mut frame(0x02, b"he")), Ok(Some((8, Incoming::Nothing))));
            assert_eq!(assembler.next(&mut frame(0x89, b"?")), Ok(Some((7, Incoming::Ping(b"?")))));
            assert_eq!(
                assembler.next(&mut frame(0x80, b"y")),
                Ok(Some((7, Incoming::Message(b"hey"))))
            );
        }
    }

    #[test]
    fn the_size_limit_holds_for_a_header_alone_and_across_fragments() {
        assert!(Assembler::default().next(&mut frame(0x82, &[0; 4096])).is_ok());
        assert_eq!(Assembler::default().next(&mut frame(0x82, &[0; 4097])[..8]), Err(TOO_LARGE));
        let mut assembler = Assembler::default();
        assert!(assembler.next(&mut frame(0x02, &[0; 4096])).is_ok());
        assert_eq!(assembler.next(&mut frame(0x80, &[0])), Err(TOO_LARGE));
    }

    #[test]
    fn frames_that_break_the_standard_are_refused() {
        let unmasked = vec![0x82, 1, 0];
        for mut bad in
            [unmasked, frame(0xc2, b""), frame(0x80, b""), frame(0x09, b""), frame(0x83, b"")]
        {
            assert_eq!(Assembler::default().next(&mut bad), Err(MALFORMED));
        }
        assert_eq!(Assembler::default().next(&mut frame(0x81, b"hi")), Err(TEXT));
    }
}
