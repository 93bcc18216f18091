//! A replay's framing: a kind, a length, a body and a checksum.
//!
//! Each checksum is seeded with the one before, so chunks cannot be dropped or reordered either.

use std::ops::Range;

use xxhash_rust::xxh64::xxh64;

use super::Replay;
use crate::wire::{Reader, WireError, put_varint};

pub(super) const MAGIC: [u8; 4] = *b"TWRP";
/// Seeds the first checksum, which so covers the version too.
pub(super) const FIRST_SEED: u32 = Replay::VERSION as u32;

pub(super) const HEADER: u8 = b'H';
/// Play that ends with a hash, and play that was interrupted before one.
pub(super) const PLAY: u8 = b'P';
pub(super) const UNHASHED_PLAY: u8 = b'U';
pub(super) const END: u8 = b'E';

pub(super) struct Chunk {
    pub(super) kind: u8,
    pub(super) start: usize,
    pub(super) body: Range<usize>,
    pub(super) end: usize,
    /// The checksum that it carries, and whether that is the right one.
    pub(super) checksum: u32,
    pub(super) intact: bool,
}

/// Appends a chunk whose body is `parts`, and moves `checksum` on to its checksum.
pub(super) fn put(out: &mut Vec<u8>, checksum: &mut u32, kind: u8, parts: &[&[u8]]) {
    let start = out.len();
    out.push(kind);
    put_varint(out, parts.iter().map(|part| part.len() as u64).sum());
    parts.iter().for_each(|part| out.extend_from_slice(part));
    *checksum = xxh64(&out[start..], (*checksum).into()) as u32;
    out.extend(checksum.to_le_bytes());
}

/// Reads the chunk at `start`, which follows one with checksum `previous`.
pub(super) fn take(bytes: &[u8], start: usize, previous: u32) -> Result<Chunk, WireError> {
    let mut reader = Reader::new(&bytes[start..]);
    let (kind, length) = (reader.byte()?, reader.u32()? as usize);
    reader.bytes(length)?;
    let body_end = bytes.len() - reader.rest().len();
    let checksum = u32::from_le_bytes(reader.array()?);
    let intact = xxh64(&bytes[start..body_end], previous.into()) as u32 == checksum;
    Ok(Chunk {
        kind,
        start,
        body: body_end - length..body_end,
        end: body_end + 4,
        checksum,
        intact,
    })
}

/// The checksum of the chunk that `bytes` end with.
pub(super) fn last_checksum(bytes: &[u8]) -> u32 {
    bytes.last_chunk().map_or(FIRST_SEED, |bytes| u32::from_le_bytes(*bytes))
}
