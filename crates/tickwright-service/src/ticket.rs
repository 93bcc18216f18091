//! The secrets that let someone into a room.

use sha2::{Digest, Sha256};
use tickwright_net::{RoomId, TicketHash};

/// No letter in it looks like another, so a code can be read out.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// A seat ticket of 160 random bits.
pub(crate) fn new_ticket() -> String {
    random_text::<32>()
}

/// An invitation code of 60 random bits.
pub(crate) fn new_code() -> String {
    random_text::<12>()
}

pub(crate) fn new_room_id() -> RoomId {
    RoomId(u64::from_le_bytes(random()))
}

pub(crate) fn hash_ticket(ticket: &str) -> TicketHash {
    TicketHash(Sha256::digest(ticket).into())
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn random_text<const LENGTH: usize>() -> String {
    random::<LENGTH>().iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

fn random<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).expect("every supported system gives random numbers");
    bytes
}
