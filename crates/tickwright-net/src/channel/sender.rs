use std::collections::VecDeque;
use std::time::Duration;

use super::wire::{Header, MAX_CARRIED_BYTES, MAX_DATAGRAM_BYTES, encode_skip};

/// The most messages that are kept for datagrams. Past it, the oldest is left to the socket.
pub(super) const MAX_UNACKED: usize = 64;

/// The gap before a message's first repeat, which is half a tick at 60 a second. Each gap after it
/// is twice the last, so that the copies outlast a burst of loss.
const FIRST_REPEAT: Duration = Duration::from_millis(8);
/// Up to this size a datagram carries every message not yet acknowledged, as that costs little.
const SMALL_DATAGRAM_BYTES: usize = 128;
/// The most bytes that a message's number and length take.
const MESSAGE_HEADER_BYTES: usize = 3;

/// Where messages for the socket are written.
pub(super) type Socket<'a> = &'a mut dyn FnMut(&[u8]);

/// Numbers this end's messages, and keeps each until the far end has it.
#[derive(Debug)]
pub(super) struct Sender {
    /// How many messages have been sent, which is also the number of the next.
    sent: u64,
    /// The number that the far end will give the next message on the socket. Every earlier one is
    /// acknowledged or on the socket.
    next_on_socket: u64,
    /// The newest messages, oldest first and with none left out.
    unacked: VecDeque<Unacked>,
}

#[derive(Debug)]
struct Unacked {
    number: u64,
    bytes: Box<[u8]>,
    sent_at: Duration,
    /// How many datagrams have carried it, since it was new or was found to be lost.
    copies: u8,
    /// The number of the last datagram that carried it, and when that went.
    last_datagram: u64,
    last_copied_at: Duration,
}

impl Sender {
    /// Carries on from a socket that has taken `sent` messages.
    pub(super) fn new(sent: u64) -> Sender {
        Sender { sent, next_on_socket: sent, unacked: VecDeque::new() }
    }

    pub(super) fn sent(&self) -> u64 {
        self.sent
    }

    /// Keeps `message` for datagrams, or writes it to the socket if it is too large for one.
    pub(super) fn push(&mut self, now: Duration, message: &[u8], socket: Socket<'_>) {
        if message.len() > MAX_CARRIED_BYTES {
            return self.write(message, socket);
        }
        if self.unacked.len() == MAX_UNACKED {
            self.copy_to_socket(socket);
            self.unacked.pop_front();
        }
        self.unacked.push_back(Unacked {
            number: self.sent,
            bytes: message.into(),
            sent_at: now,
            copies: 0,
            last_datagram: 0,
            last_copied_at: now,
        });
        self.sent += 1;
    }

    /// Sends `message` on the socket alone, behind all that came before it.
    pub(super) fn write(&mut self, message: &[u8], socket: Socket<'_>) {
        self.move_to_socket(socket);
        write_numbered(&mut self.next_on_socket, self.sent, message, socket);
        self.sent += 1;
    }

    /// Writes each message that is neither acknowledged nor on the socket. Datagrams go on carrying
    /// them.
    pub(super) fn copy_to_socket(&mut self, socket: Socket<'_>) {
        for message in &self.unacked {
            if message.number >= self.next_on_socket {
                write_numbered(&mut self.next_on_socket, message.number, &message.bytes, socket);
            }
        }
    }

    /// Leaves every message so far to the socket.
    pub(super) fn move_to_socket(&mut self, socket: Socket<'_>) {
        self.copy_to_socket(socket);
        self.unacked.clear();
    }

    /// Writes a message that changes nothing.
    pub(super) fn keep_socket_alive(&self, socket: Socket<'_>) {
        socket(&encode_skip(self.next_on_socket));
    }

    /// Forgets what `header` acknowledges, and gives when the newest of that was sent.
    pub(super) fn acknowledge(&mut self, header: &Header) -> Option<Duration> {
        let mut sent_at = None;
        while let Some(acked) = self.unacked.pop_front_if(|it| it.number < header.received) {
            sent_at = Some(acked.sent_at);
        }
        // If the far end lacks a message though it has seen a later datagram, every copy was lost.
        let is_overtaken = |message: &Unacked| message.last_datagram < header.seen;
        if self.unacked.front().is_some_and(|it| it.number == header.received && is_overtaken(it)) {
            for message in self.unacked.iter_mut().filter(|it| is_overtaken(it)) {
                message.copies = 0;
            }
        }
        sent_at
    }

    /// When the oldest message that depends on datagrams was sent.
    pub(super) fn waiting_since(&self) -> Option<Duration> {
        let oldest = self.unacked.iter().find(|it| it.number >= self.next_on_socket)?;
        Some(oldest.sent_at)
    }

    /// When a datagram is next due, for each message to go once and then `repeats` times.
    pub(super) fn next_copy(&self, repeats: u8) -> Option<Duration> {
        self.unacked.iter().filter_map(|message| message.next_copy(repeats)).min()
    }

    /// Appends to a datagram that has `header` the messages that are due, oldest first, and then such
    /// others as are worth their space. Says whether it is only a repeat.
    pub(super) fn fill(
        &mut self,
        now: Duration,
        header: &Header,
        repeats: u8,
        datagram: &mut Vec<u8>,
    ) -> bool {
        let mut fewest_copies = None;
        for message in &mut self.unacked {
            let is_due = message.next_copy(repeats).is_some_and(|at| now >= at);
            if is_due && message.fits(datagram, MAX_DATAGRAM_BYTES) {
                fewest_copies = Some(message.copies.min(fewest_copies.unwrap_or(u8::MAX)));
                message.copy(now, header, datagram);
            }
        }
        // Copies that leave together are lost together, so none is made twice at one moment.
        for message in self.unacked.iter_mut().rev().filter(|it| it.last_copied_at < now) {
            let is_owed = message.copies <= repeats;
            if message
                .fits(datagram, if is_owed { MAX_DATAGRAM_BYTES } else { SMALL_DATAGRAM_BYTES })
            {
                message.copy(now, header, datagram);
            }
        }
        fewest_copies.is_some_and(|copies| copies > 0)
    }
}

impl Unacked {
    /// When it is next to be carried, unless it has gone once and then `repeats` times.
    fn next_copy(&self, repeats: u8) -> Option<Duration> {
        match self.copies {
            0 => Some(self.last_copied_at),
            copies if copies > repeats => None,
            copies => Some(self.last_copied_at + FIRST_REPEAT * (1 << (copies - 1))),
        }
    }

    fn fits(&self, datagram: &[u8], limit: usize) -> bool {
        datagram.len() + MESSAGE_HEADER_BYTES + self.bytes.len() <= limit
    }

    fn copy(&mut self, now: Duration, header: &Header, datagram: &mut Vec<u8>) {
        header.put_message(datagram, self.number, &self.bytes);
        self.copies = self.copies.saturating_add(1);
        self.last_datagram = header.number;
        self.last_copied_at = now;
    }
}

fn write_numbered(next_on_socket: &mut u64, number: u64, message: &[u8], socket: Socket<'_>) {
    if number != *next_on_socket {
        socket(&encode_skip(number));
    }
    socket(message);
    *next_on_socket = number + 1;
}
