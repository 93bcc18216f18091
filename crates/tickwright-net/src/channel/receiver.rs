use std::collections::VecDeque;

use tickwright_core::internal::WireError;

use super::sender::MAX_UNACKED;
use super::wire::decode_skip;

/// Puts the far end's messages in order, and drops those that it has had.
#[derive(Debug)]
pub(super) struct Receiver {
    /// How many messages have been delivered, which is also the number of the next.
    delivered: u64,
    /// The number of the next message on the socket. It is never past `delivered`, as the socket
    /// skips only what has been acknowledged.
    next_on_socket: u64,
    /// The messages from number `delivered` on, with a hole for each that is missing.
    waiting: VecDeque<Option<Vec<u8>>>,
}

impl Receiver {
    /// Carries on from a socket that has brought `delivered` messages.
    pub(super) fn new(delivered: u64) -> Receiver {
        Receiver { delivered, next_on_socket: delivered, waiting: VecDeque::new() }
    }

    /// Takes a message from the socket, and says whether it is to be delivered.
    pub(super) fn handle_socket_message(&mut self, message: &[u8]) -> Result<bool, WireError> {
        if let Some(number) = decode_skip(message)? {
            if !(self.next_on_socket..=self.delivered).contains(&number) {
                return Err(WireError::Invalid("number of a message"));
            }
            self.next_on_socket = number;
            return Ok(false);
        }
        let is_new = self.next_on_socket == self.delivered;
        self.next_on_socket += 1;
        if is_new {
            self.delivered += 1;
            self.waiting.pop_front();
        }
        Ok(is_new)
    }

    /// Takes message `number` from a datagram. One that is too far ahead is left to come again.
    pub(super) fn handle_carried(&mut self, number: u64, message: &[u8]) {
        let Some(ahead) = number.checked_sub(self.delivered) else { return };
        if ahead < MAX_UNACKED as u64 {
            let index = ahead as usize;
            self.waiting.resize(self.waiting.len().max(index + 1), None);
            self.waiting[index].get_or_insert_with(|| message.to_vec());
        }
    }

    /// Takes the next message, if a datagram has brought it.
    pub(super) fn poll(&mut self) -> Option<Vec<u8>> {
        let message = self.waiting.pop_front_if(|first| first.is_some())?;
        self.delivered += 1;
        message
    }

    pub(super) fn delivered(&self) -> u64 {
        self.delivered
    }

    /// Whether a message is waiting for an earlier one.
    pub(super) fn has_hole(&self) -> bool {
        self.waiting.contains(&None)
    }
}
