//! A journal's bytes: a magic, a version, and frames of records, each with a length and a checksum.

use std::io;

use tickwright_net::{Journal, SavedMatch};
use xxhash_rust::xxh64::xxh64;

const MAGIC: [u8; 4] = *b"TWJL";
const VERSION: u16 = 1;

/// Why a journal could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalFileError {
    /// Its file could not be read.
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    /// It is something else.
    #[error("is not a journal")]
    NotAJournal,
    /// A later release wrote it, in this version of the format.
    #[error("has format version {0}, which is newer than this release reads")]
    NewerVersion(u16),
}

/// Reads a journal, and gives the length of the torn tail that was dropped.
pub fn decode_journal(bytes: &[u8]) -> Result<(Journal, usize), JournalFileError> {
    let preamble = bytes.strip_prefix(&MAGIC).and_then(<[u8]>::split_first_chunk);
    let mut rest = match preamble.map(|(version, rest)| (u16::from_le_bytes(*version), rest)) {
        Some((VERSION, rest)) => rest,
        Some((newer @ VERSION.., _)) => return Err(JournalFileError::NewerVersion(newer)),
        _ if encode_journal([]).starts_with(bytes) => &[],
        _ => return Err(JournalFileError::NotAJournal),
    };
    let mut journal = Journal::default();
    while let Some((records, after)) = take_frame(rest) {
        if journal.apply(records, |_| {}).is_err() {
            break;
        }
        rest = after;
    }
    Ok((journal, rest.len()))
}

/// The bytes of a journal that holds just `matches`.
pub fn encode_journal<'a>(matches: impl IntoIterator<Item = &'a SavedMatch>) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    let (mut records, mut frame) = (Vec::new(), Vec::new());
    for saved in matches {
        records.clear();
        saved.write_records(&mut records);
        bytes.extend_from_slice(put_frame(&records, &mut frame));
    }
    bytes
}

/// Makes `frame` the frame of `records`.
pub(super) fn put_frame<'a>(records: &[u8], frame: &'a mut Vec<u8>) -> &'a [u8] {
    frame.clear();
    frame.extend((records.len() as u32).to_le_bytes());
    frame.extend(checksum(records).to_le_bytes());
    frame.extend_from_slice(records);
    frame
}

fn take_frame(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (stored, rest) = rest.split_first_chunk()?;
    let (records, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    (checksum(records) == u32::from_le_bytes(*stored)).then_some((records, rest))
}

fn checksum(records: &[u8]) -> u32 {
    xxh64(records, VERSION.into()) as u32
}
