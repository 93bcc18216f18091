//! One WebSocket on a shard, and the datagrams that may go beside it. Nothing here blocks.

use std::io::{self, ErrorKind};
use std::time::Duration;

use tickwright_net::{Channel, CloseReason, DatagramCounts, MAX_STATE_BYTES, Offer, is_piece};

use crate::frames::{self, Assembler, Incoming, Violation};
use crate::stream::{Received, Stream};

const MAX_UNSENT_BYTES: usize = 256 << 10;
/// A send buffer larger than this is given back once it is empty.
const KEPT_CAPACITY: usize = 512;

const MESSAGE_INTERVAL: Duration = Duration::from_nanos(1_000_000_000 / 240);
/// How far ahead of the rate a client may be: what piles up behind a stall arrives at once.
const BURST: Duration = Duration::from_secs(8);

const TOO_FAST: Violation =
    (CloseReason::TooFast, "a client may send at most 240 messages a second");
const TOO_SLOW: Violation = (CloseReason::TooSlow, "more than 256 KiB is waiting to be read");
const BAD_DATAGRAM: Violation = (CloseReason::BadMessage, "bad message: not a valid datagram");
const BAD_SKIP: Violation = (CloseReason::BadMessage, "bad message: it skips what never came");

pub(crate) struct Connection {
    stream: Stream,
    /// The start of a frame whose end has not arrived.
    partial: Vec<u8>,
    assembler: Assembler,
    channel: Channel,
    unsent: Unsent,
    rate: RateLimit,
    /// Whether a close frame has been queued. Nothing is sent or heeded after it.
    closing: bool,
    /// Whether the far end has closed. No later event will come, so reading goes on to the end.
    ended: bool,
}

/// The frames that wait for the socket.
#[derive(Default)]
struct Unsent {
    bytes: Vec<u8>,
    /// How much more than usual may wait, as a large state is on its way.
    allowance: usize,
}

/// When the messages so far would have finished arriving at the limit; `None` without one.
struct RateLimit(Option<Duration>);

/// Why a connection is of no more use to its room.
pub(crate) enum Disconnect {
    /// The client broke a rule, and is still there to be told which.
    Violation(Violation),
    /// The client said goodbye, and has been answered.
    Goodbye,
    /// The socket is dead.
    Gone,
}

impl Connection {
    pub(crate) fn new(stream: Stream, already_read: Vec<u8>, rate_limit: bool) -> Connection {
        Connection {
            stream,
            partial: already_read,
            assembler: Assembler::default(),
            channel: Channel::default(),
            unsent: Unsent::default(),
            rate: RateLimit(rate_limit.then_some(Duration::ZERO)),
            closing: false,
            ended: false,
        }
    }

    pub(crate) fn note_end(&mut self) {
        self.ended = true;
    }

    /// Reads once into `buffer` and hands on each whole message. Returns whether there may be more.
    ///
    /// A short read has emptied the socket, so no second one is made just to hear "would block".
    #[inline]
    pub(crate) fn read(
        &mut self,
        now: Duration,
        buffer: &mut [u8],
        handle: impl FnMut(&[u8]),
    ) -> Result<bool, Disconnect> {
        let kept = self.partial.len();
        let space = buffer.get_mut(kept..).filter(|it| !it.is_empty()).ok_or(Disconnect::Gone)?;
        let (filled, may_have_more) = match self.stream.read(space) {
            // Windows reports a socket ready again only after a read that would block.
            Ok(Received { count, may_have_more }) => {
                (kept + count, may_have_more || self.ended || cfg!(windows))
            }
            Err(error) => match error.kind() {
                ErrorKind::Interrupted => return Ok(true),
                // What came with the handshake may hold whole frames.
                ErrorKind::WouldBlock => (kept, false),
                _ => return Err(Disconnect::Gone),
            },
        };
        if !self.closing {
            buffer[..kept].copy_from_slice(&self.partial);
            let used = self.parse(now, &mut buffer[..filled], handle)?;
            self.partial = buffer[used..filled].to_vec();
        }
        Ok(may_have_more)
    }

    /// Takes a datagram, and hands on each message whose turn it is.
    pub(crate) fn read_datagram(
        &mut self,
        now: Duration,
        datagram: &[u8],
        counts: &mut DatagramCounts,
        mut handle: impl FnMut(&[u8]),
    ) -> Result<(), Violation> {
        self.rate.charge(now)?;
        self.channel.open(now);
        self.channel.handle_datagram(now, datagram, counts).map_err(|_| BAD_DATAGRAM)?;
        // The datagram has paid for one message.
        if let Some(message) = self.channel.poll_received() {
            handle(&message);
        }
        self.deliver_carried(now, handle)
    }

    #[inline]
    pub(crate) fn queue(&mut self, now: Duration, message: &[u8]) {
        if !self.closing {
            self.channel.send(now, message, |message| self.unsent.push(message));
        }
    }

    pub(crate) fn queue_offer(&mut self, offer: &Offer) {
        self.unsent.push(&offer.encode());
    }

    /// Hands each datagram that is due to `send`, and queues for the socket what they have failed to
    /// deliver. Says when to call this again at the latest.
    pub(crate) fn send_datagrams(
        &mut self,
        now: Duration,
        counts: &mut DatagramCounts,
        mut send: impl FnMut(&[u8]),
    ) -> Option<Duration> {
        self.channel.advance(now, |message| self.unsent.push(message));
        while let Some(datagram) = self.channel.poll_datagram(now, counts) {
            send(&datagram);
        }
        self.channel.deadline()
    }

    /// The share of datagrams lost lately, while they are in use.
    pub(crate) fn loss(&self) -> Option<f64> {
        self.channel.loss()
    }

    pub(crate) fn queue_close(&mut self, reason: CloseReason, text: &str) {
        if !self.closing {
            self.closing = true;
            self.channel.close(|message| self.unsent.push(message));
            self.unsent.bytes.extend(frames::close_frame(reason, text));
        }
    }

    /// Writes what the socket will take.
    ///
    /// A dead socket is left for [`read`](Connection::read) to find, after the client's last words.
    #[inline]
    pub(crate) fn flush(&mut self) -> Result<(), Violation> {
        loop {
            match self.write_unsent().map_err(|error| error.kind()) {
                Err(ErrorKind::Interrupted) => {}
                Err(ErrorKind::WouldBlock) => {
                    let most = MAX_UNSENT_BYTES + self.unsent.allowance;
                    let is_too_slow = !self.closing && self.unsent.bytes.len() > most;
                    return if is_too_slow { Err(TOO_SLOW) } else { Ok(()) };
                }
                Ok(()) | Err(_) => {
                    self.unsent.allowance = 0;
                    self.unsent.bytes.clear();
                    self.unsent.bytes.shrink_to(KEPT_CAPACITY);
                    return Ok(());
                }
            }
        }
    }

    #[inline]
    pub(crate) fn has_unsent(&self) -> bool {
        !self.unsent.bytes.is_empty() || self.stream.has_unsent()
    }

    #[inline]
    fn write_unsent(&mut self) -> io::Result<()> {
        while !self.unsent.bytes.is_empty() {
            match self.stream.write(&self.unsent.bytes)? {
                0 => return Err(ErrorKind::WriteZero.into()),
                count => drop(self.unsent.bytes.drain(..count)),
            }
        }
        // Dropping the socket with data unread would reset it, and could lose the close frame.
        if self.closing { self.stream.finish() } else { self.stream.flush() }
    }

    /// Hands on each message in `bytes`, and returns how many of them made whole frames.
    #[inline]
    fn parse(
        &mut self,
        now: Duration,
        bytes: &mut [u8],
        mut handle: impl FnMut(&[u8]),
    ) -> Result<usize, Disconnect> {
        let mut used = 0;
        while let Some((length, incoming)) = self.assembler.next(&mut bytes[used..])? {
            self.rate.charge(now)?;
            match incoming {
                Incoming::Message(message) => {
                    if self.channel.handle_socket_message(message).map_err(|_| BAD_SKIP)? {
                        handle(message);
                    }
                    self.deliver_carried(now, &mut handle)?;
                }
                Incoming::Ping(payload) => frames::put_pong(&mut self.unsent.bytes, payload),
                Incoming::Nothing => {}
                Incoming::Close => {
                    const NORMAL_CLOSURE: u16 = 1000;
                    frames::put_close(&mut self.unsent.bytes, &NORMAL_CLOSURE.to_be_bytes());
                    self.closing = true;
                    return Err(Disconnect::Goodbye);
                }
            }
            used += length;
        }
        Ok(used)
    }

    /// Hands on the messages that came in datagrams, and whose turn it is.
    #[inline]
    fn deliver_carried(
        &mut self,
        now: Duration,
        mut handle: impl FnMut(&[u8]),
    ) -> Result<(), Violation> {
        while let Some(message) = self.channel.poll_received() {
            self.rate.charge(now)?;
            handle(&message);
        }
        Ok(())
    }
}

impl Unsent {
    #[inline]
    fn push(&mut self, message: &[u8]) {
        frames::put_message(&mut self.bytes, message);
        if is_piece(message) {
            self.allowance = MAX_STATE_BYTES.min(self.allowance + message.len());
        }
    }
}

impl RateLimit {
    /// Counts one message.
    #[inline]
    fn charge(&mut self, now: Duration) -> Result<(), Violation> {
        let Some(paid_until) = &mut self.0 else { return Ok(()) };
        *paid_until = now.max(*paid_until) + MESSAGE_INTERVAL;
        if *paid_until > now + BURST { Err(TOO_FAST) } else { Ok(()) }
    }
}

impl From<Violation> for Disconnect {
    fn from(violation: Violation) -> Disconnect {
        Disconnect::Violation(violation)
    }
}

// Other systems throw away what a socket has received once it is reset.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_large_state_may_wait_but_not_two() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let _deaf = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (mut stream, _) = listener.accept().unwrap();
        stream.set_nonblocking(true).unwrap();
        while stream.write(&[0; 1 << 16]).is_ok() {}

        let stream = Stream { socket: mio::net::TcpStream::from_std(stream), encryption: None };
        let mut connection = Connection::new(stream, Vec::new(), true);
        let mut send_state = || {
            for _ in 0..MAX_STATE_BYTES >> 14 {
                connection.queue(Duration::ZERO, &[4; 1 << 14]);
            }
            connection.flush()
        };
        assert_eq!([send_state(), send_state()], [Ok(()), Err(TOO_SLOW)]);
    }

    #[test]
    fn last_words_are_heard_though_a_write_finds_the_client_gone_first() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let mut client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (mut stream, _) = listener.accept().unwrap();
        client.write_all(&[0x82, 0x83, 0, 0, 0, 0, b'b', b'y', b'e']).unwrap();
        stream.peek(&mut [0]).unwrap();
        drop(client);
        while stream.write(b"anyone there?").is_ok() {}

        let stream = Stream { socket: mio::net::TcpStream::from_std(stream), encryption: None };
        let mut connection = Connection::new(stream, Vec::new(), true);
        connection.queue(Duration::ZERO, b"news");
        assert_eq!(connection.flush(), Ok(()));
        let mut heard = Vec::<u8>::new();
        let mut read = || connection.read(Duration::ZERO, &mut [0; 64], |it| heard.extend(it));
        assert!(matches!([read(), read()], [Ok(_), Err(Disconnect::Gone)]));
        assert_eq!(heard, b"bye");
    }
}
