//! Random ids and tokens, and the hashes by which they are stored.

use sha2::{Digest, Sha256};
use tickwright_net::{RoomId, TicketHash};

/// No letter in it looks like another, so a code can be read out.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// A token of 160 random bits.
pub(crate) fn new_token() -> String {
    random_text::<32>()
}

/// An id of 80 random bits for a player, a sign-in or an installation.
pub(crate) fn new_id() -> String {
    random_text::<16>()
}

pub(crate) fn new_room_id() -> RoomId {
    RoomId(u64::from_le_bytes(random()))
}

pub(crate) fn hash_ticket(ticket: &str) -> TicketHash {
    TicketHash(Sha256::digest(ticket).into())
}

/// An invitation's code as it was given out, from how a person may type it.
pub(crate) fn normalize_code(code: &str) -> String {
    code.trim().to_ascii_lowercase()
}

/// SHA-256, in hexadecimal.
pub(crate) fn hash(bytes: &(impl AsRef<[u8]> + ?Sized)) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn random_text<const LENGTH: usize>() -> String {
    as_text(&random::<LENGTH>())
}

/// Writes five bits of each byte as a letter or a digit.
pub(super) fn as_text(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

fn random<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).expect("every supported system gives random numbers");
    bytes
}
