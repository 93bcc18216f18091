//! A replay's framing: a magic and a version, then chunks of a kind, a length, a body and a
//! checksum.
//!
//! Each checksum is seeded with the one before, so chunks cannot be dropped or reordered either.
//! The first is seeded with the file's own version, which it therefore covers too.

use std::ops::{Range, RangeInclusive};

use xxhash_rust::xxh64::xxh64;

use crate::wire::{Reader, WireError, put_varint};

pub(super) const MAGIC: [u8; 4] = *b"TWRP";
/// The length of the magic and the version, after which the chunks begin.
pub(super) const PREAMBLE_BYTES: usize = MAGIC.len() + size_of::<u16>();

/// The first chunk, which says what the match started from.
pub(super) const HEADER: u8 = b'H';
/// Play that ends with a hash of the state.
pub(super) const PLAY: u8 = b'P';
/// Play that was interrupted before its hash.
pub(super) const UNHASHED_PLAY: u8 = b'U';
/// The last chunk, which says how the match ended.
pub(super) const END: u8 = b'E';
/// Kinds that are left for later releases to add what a reader can do without.
pub(super) const SKIPPABLE: RangeInclusive<u8> = b'a'..=b'z';

/// Where one chunk lies among a replay's bytes.
pub(super) struct Chunk {
    pub(super) kind: u8,
    pub(super) start: usize,
    pub(super) body: Range<usize>,
    pub(super) end: usize,
    /// The checksum that it carries.
    pub(super) checksum: u32,
    /// Whether the checksum that it carries is the right one.
    pub(super) intact: bool,
}

/// Appends the magic and `version`, and returns the seed of the first checksum.
pub(super) fn put_preamble(out: &mut Vec<u8>, version: u16) -> u32 {
    out.extend(MAGIC);
    out.extend(version.to_le_bytes());
    version.into()
}

/// Appends a chunk whose body is `parts`, and moves `checksum` on to its checksum.
pub(super) fn put(out: &mut Vec<u8>, checksum: &mut u32, kind: u8, parts: &[&[u8]]) {
    let start = out.len();
    out.push(kind);
    put_varint(out, parts.iter().map(|part| part.len() as u64).sum());
    for part in parts {
        out.extend_from_slice(part);
    }
    *checksum = xxh64(&out[start..], (*checksum).into()) as u32;
    out.extend(checksum.to_le_bytes());
}

/// Reads the chunk at `start`, whose checksum is seeded with `seed`.
pub(super) fn take(bytes: &[u8], start: usize, seed: u32) -> Result<Chunk, WireError> {
    let mut reader = Reader::new(&bytes[start..]);
    let kind = reader.byte()?;
    let length = reader.sized()?.len();
    let body_end = bytes.len() - reader.rest().len();
    let checksum = u32::from_le_bytes(reader.array()?);
    let intact = xxh64(&bytes[start..body_end], seed.into()) as u32 == checksum;
    Ok(Chunk {
        kind,
        start,
        body: body_end - length..body_end,
        end: body_end + size_of::<u32>(),
        checksum,
        intact,
    })
}

/// The checksum of the chunk that `bytes` end with.
pub(super) fn last_checksum(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(*bytes.last_chunk().expect("a replay holds at least its header"))
}
