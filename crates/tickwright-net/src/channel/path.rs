//! Whether datagrams are getting through, and when to send one.

use std::time::Duration;

use tickwright_core::internal::{Reader, WireError};

use super::DatagramCounts;
use super::loss::LossMeter;
use super::receiver::Receiver;
use super::sender::{Sender, Socket};
use super::wire::{Header, MAX_DATAGRAM_BYTES};

/// How long an acknowledgement waits for a message to travel with.
const ACK_DELAY: Duration = Duration::from_millis(100);
/// What is allowed for timers that fire late, at both ends.
const SLACK: Duration = Duration::from_millis(50);
/// The longest that a message waits before it goes on the socket. With the gap between heartbeats,
/// it is still less than the silence that makes a player absent.
const MAX_PATIENCE: Duration = Duration::from_millis(700);
/// How often a path that is in doubt is tried.
const PROBE_INTERVAL: Duration = Duration::from_millis(100);
/// How long a path may be in doubt before it is closed.
const DOUBT_LIMIT: Duration = Duration::from_secs(2);
/// How often the socket carries something, so that no proxy takes it for dead.
const KEEP_ALIVE: Duration = Duration::from_secs(5);

/// A channel's path for datagrams. It outlives the sessions that carry them.
#[derive(Debug)]
pub(super) struct Path {
    pub(super) receiver: Receiver,
    sender: Sender,
    trust: Trust,
    /// The number of the next datagram.
    next_datagram: u64,
    /// When a datagram must go, even if it has no message to carry.
    answer_at: Option<Duration>,
    /// How long a message usually takes to be acknowledged.
    round_trip: Option<Duration>,
    meter: LossMeter,
    /// The share of this end's datagrams that the far end has lost, once it has answered.
    far_loss: Option<f32>,
    keep_alive_at: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Trust {
    /// Messages go on the socket.
    Closed,
    /// Messages go both ways, until the far end has seen datagram `first` or a later one.
    Doubted { first: u64, probe_at: Duration, closes_at: Duration },
    /// Messages go in datagrams.
    Trusted,
}

impl Path {
    pub(super) fn new(now: Duration, sent: u64, received: u64) -> Path {
        Path {
            receiver: Receiver::new(received),
            sender: Sender::new(sent),
            trust: Trust::Closed,
            next_datagram: 0,
            answer_at: None,
            round_trip: None,
            meter: LossMeter::new(),
            far_loss: None,
            keep_alive_at: now + KEEP_ALIVE,
        }
    }

    pub(super) fn open(&mut self, now: Duration) {
        if !self.is_open() {
            self.doubt(now);
        }
    }

    pub(super) fn close(&mut self, socket: Socket<'_>) {
        self.sender.move_to_socket(socket);
        self.trust = Trust::Closed;
        self.answer_at = None;
        self.far_loss = None;
    }

    pub(super) fn is_open(&self) -> bool {
        self.trust != Trust::Closed
    }

    pub(super) fn loss(&self) -> Option<f64> {
        Some(self.far_loss?.max(self.meter.share()).into())
    }

    pub(super) fn send(&mut self, now: Duration, message: &[u8], socket: Socket<'_>) {
        match self.trust {
            Trust::Closed => self.sender.write(message, socket),
            Trust::Trusted => self.sender.push(now, message, socket),
            Trust::Doubted { .. } => {
                self.sender.push(now, message, socket);
                self.sender.copy_to_socket(socket);
            }
        }
    }

    pub(super) fn handle_datagram(
        &mut self,
        now: Duration,
        datagram: &[u8],
        counts: &mut DatagramCounts,
    ) -> Result<(), WireError> {
        if datagram.len() > MAX_DATAGRAM_BYTES {
            return Err(WireError::Invalid("length"));
        }
        let mut reader = Reader::new(datagram);
        let header = Header::decode(&mut reader)?;
        if header.seen > self.next_datagram || header.received > self.sender.sent() {
            return Err(WireError::Invalid("acknowledgement"));
        }
        let has_messages = !reader.is_empty();
        while !reader.is_empty() {
            let (number, message) = header.read_message(&mut reader)?;
            self.receiver.handle_carried(number, message);
        }
        counts.received += 1;
        counts.lost += self.meter.note(header.number);
        self.take_answer(now, &header);

        if header.wants_answer || (has_messages && self.receiver.has_hole()) {
            self.answer_at = Some(now);
        } else if has_messages {
            self.answer_at.get_or_insert(now + ACK_DELAY);
        }
        Ok(())
    }

    pub(super) fn advance(&mut self, now: Duration, socket: Socket<'_>) {
        match self.trust {
            Trust::Doubted { closes_at, .. } if now >= closes_at => self.close(socket),
            Trust::Trusted if self.overdue_at().is_some_and(|at| now >= at) => {
                self.sender.copy_to_socket(socket);
                self.doubt(now);
            }
            Trust::Trusted if now >= self.keep_alive_at => {
                self.sender.keep_socket_alive(socket);
                self.keep_alive_at = now + KEEP_ALIVE;
            }
            _ => {}
        }
    }

    pub(super) fn poll_datagram(
        &mut self,
        now: Duration,
        counts: &mut DatagramCounts,
    ) -> Option<Vec<u8>> {
        self.next_datagram_at().filter(|&at| now >= at)?;
        let header = Header {
            number: self.next_datagram,
            seen: self.meter.seen(),
            received: self.receiver.delivered(),
            sent: self.sender.sent(),
            loss: self.meter.share(),
            wants_answer: self.take_probe(now),
        };
        self.next_datagram += 1;
        self.answer_at = None;

        let mut datagram = Vec::with_capacity(64);
        header.encode(&mut datagram);
        let is_repeat = self.sender.fill(now, &header, self.repeats(), &mut datagram);
        counts.sent += 1;
        counts.repeats += u64::from(is_repeat);
        Some(datagram)
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let change_of_trust = match self.trust {
            Trust::Closed => None,
            Trust::Doubted { closes_at, .. } => Some(closes_at),
            Trust::Trusted => self.overdue_at(),
        };
        [self.next_datagram_at(), change_of_trust].into_iter().flatten().min()
    }

    fn doubt(&mut self, now: Duration) {
        let first = self.next_datagram;
        self.trust = Trust::Doubted { first, probe_at: now, closes_at: now + DOUBT_LIMIT };
    }

    /// Learns from `header` how this end's datagrams have fared.
    fn take_answer(&mut self, now: Duration, header: &Header) {
        if let Some(sent_at) = self.sender.acknowledge(header) {
            let sample = now.saturating_sub(sent_at);
            self.round_trip = Some((self.round_trip.unwrap_or(sample) * 7 + sample) / 8);
        }
        if matches!(self.trust, Trust::Doubted { first, .. } if header.seen > first) {
            self.trust = Trust::Trusted;
        }
        if self.trust == Trust::Trusted {
            self.far_loss = Some(header.loss);
        }
    }

    /// Says whether a datagram sent `now` is a probe, and if so puts the next one off.
    fn take_probe(&mut self, now: Duration) -> bool {
        match &mut self.trust {
            Trust::Doubted { probe_at, .. } if now >= *probe_at => {
                *probe_at = now + PROBE_INTERVAL;
                true
            }
            _ => false,
        }
    }

    fn next_datagram_at(&self) -> Option<Duration> {
        let probe_at = match self.trust {
            Trust::Doubted { probe_at, .. } => Some(probe_at),
            Trust::Closed | Trust::Trusted => None,
        };
        let next_copy = self.sender.next_copy(self.repeats());
        [probe_at, self.answer_at, next_copy].into_iter().flatten().min()
    }

    /// When the oldest message that depends on datagrams has waited too long for its answer.
    fn overdue_at(&self) -> Option<Duration> {
        let patience = self.round_trip.map_or(MAX_PATIENCE, |it| it + it / 4 + ACK_DELAY + SLACK);
        Some(self.sender.waiting_since()? + patience.min(MAX_PATIENCE))
    }

    fn repeats(&self) -> u8 {
        self.meter.repeats(self.far_loss.unwrap_or(0.0))
    }
}
