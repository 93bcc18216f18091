//! A journal's bytes: a magic, a version, and frames of records, each with a length and a checksum.

use std::io;

use tickwright_net::{Journal, JournalError, MatchId, Salvage, SavedMatch};
use xxhash_rust::xxh64::xxh64;

const MAGIC: [u8; 4] = *b"TWJL";
/// The bytes of a frame's length and checksum.
const FRAME_HEAD_BYTES: usize = 8;

/// The newest version that this release reads. It reads every earlier one too.
#[cfg(not(test))]
const NEWEST_VERSION: u16 = 1;
/// The unit tests run as a made-up later release, to show that raising the version breaks nothing.
#[cfg(test)]
const NEWEST_VERSION: u16 = 100;

/// The lowest version that can hold a match, and so the one written. Every match fits the first.
const WRITTEN_VERSION: u16 = 1;

/// Why a journal could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalFileError {
    /// Its file could not be read.
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    /// Its bytes do not begin as a journal's do.
    #[error("is not a journal")]
    NotAJournal,
    /// A later release wrote it, in this version of the format.
    #[error("has format version {0}, which is newer than this release reads")]
    NewerVersion(u16),
    /// A later release wrote it, and one of its replays has this version of their format.
    #[error("holds a replay of format version {0}, which is newer than this release reads")]
    NewerReplay(u16),
    /// A frame has a good checksum, and a record that can be neither understood nor skipped.
    #[error("may be a later release's: in the frame at byte {frame_offset}, {cause}")]
    UnreadableRecord {
        /// Where that frame begins.
        frame_offset: usize,
        /// What is wrong with the record.
        cause: JournalError,
    },
}

/// What was wrong with a journal that could be read all the same.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct JournalDamage {
    /// The length of a last frame that was cut short or has a bad checksum, as after a power cut.
    pub torn_bytes: usize,
    /// The length of the damaged frames that good ones follow.
    pub skipped_bytes: usize,
    /// The matches that cannot go on for the lack of those frames.
    pub lost: Vec<MatchId>,
    /// The matches that go on with seats which were read from those frames.
    pub unchecked: Vec<MatchId>,
}

impl JournalDamage {
    /// Logs what was wrong, if anything was.
    pub fn log(&self) {
        if self.skipped_bytes > 0 {
            let as_text = |ids: &[MatchId]| Vec::from_iter(ids.iter().map(MatchId::to_string));
            tracing::error!(
                bytes = self.skipped_bytes,
                lost = ?as_text(&self.lost),
                seats_may_be_wrong_in = ?as_text(&self.unchecked),
                "the journal is damaged; what follows the damage is recovered, and {} matches are lost",
                self.lost.len()
            );
        }
        if self.torn_bytes > 0 {
            tracing::warn!(
                bytes = self.torn_bytes,
                "the end of the journal is torn, and is dropped"
            );
        }
    }
}

/// Reads a journal. It goes on past a damaged frame, and drops a torn tail.
///
/// # Errors
/// If `bytes` are not a journal, or hold something that this release cannot understand and may not
/// skip. They must then be left as they are, for a release that can.
pub fn decode_journal(bytes: &[u8]) -> Result<(Journal, JournalDamage), JournalFileError> {
    let mut journal = Journal::default();
    let mut damage = JournalDamage::default();
    let nothing_was_written = encode_journal([]).starts_with(bytes);
    if nothing_was_written {
        return Ok((journal, damage));
    }
    let (version, mut rest) = take_preamble(bytes)?;
    let mut salvage: Option<Salvage> = None;
    loop {
        if let Some((records, after)) = take_frame(rest, version) {
            let applied = match &mut salvage {
                Some(salvage) => salvage.apply(&mut journal, records),
                None => journal.apply(records, |_| {}),
            };
            let frame_offset = bytes.len() - rest.len();
            applied.map_err(|cause| JournalFileError::UnreadableRecord { frame_offset, cause })?;
            rest = after;
        } else if let Some(next) = find_next_frame(rest, version) {
            let records = &rest[FRAME_HEAD_BYTES..next];
            salvage.get_or_insert_default().apply_damaged(&mut journal, records);
            damage.skipped_bytes += next;
            rest = &rest[next..];
        } else {
            damage.torn_bytes = rest.len();
            break;
        }
    }
    if let Some(salvage) = salvage {
        damage.unchecked = salvage.unchecked(&journal);
        damage.lost = salvage.finish(&mut journal);
    }
    if let Some(version) = journal.matches().find_map(SavedMatch::newer_replay_version) {
        return Err(JournalFileError::NewerReplay(version));
    }
    Ok((journal, damage))
}

/// The bytes of a journal that holds just `matches`. Records that were skipped when those were read
/// are not in it: a release that cannot understand them cannot keep them true.
pub fn encode_journal<'a>(matches: impl IntoIterator<Item = &'a SavedMatch>) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend(WRITTEN_VERSION.to_le_bytes());
    let mut records = Vec::new();
    for saved in matches {
        records.clear();
        saved.write_records(&mut records);
        put_frame(&mut bytes, &records);
    }
    bytes
}

/// Appends a frame of `records`, fit to follow what [`encode_journal`] gave.
pub(super) fn put_frame(out: &mut Vec<u8>, records: &[u8]) {
    out.extend((records.len() as u32).to_le_bytes());
    out.extend(checksum(records, WRITTEN_VERSION).to_le_bytes());
    out.extend_from_slice(records);
}

/// Checks the magic, and gives the version and the bytes after it.
fn take_preamble(bytes: &[u8]) -> Result<(u16, &[u8]), JournalFileError> {
    let rest = bytes.strip_prefix(&MAGIC).ok_or(JournalFileError::NotAJournal)?;
    let (version, rest) = rest.split_first_chunk().ok_or(JournalFileError::NotAJournal)?;
    match u16::from_le_bytes(*version) {
        0 => Err(JournalFileError::NotAJournal),
        version @ 1..=NEWEST_VERSION => Ok((version, rest)),
        newer => Err(JournalFileError::NewerVersion(newer)),
    }
}

/// Gives the records of the first frame and the bytes after it, unless that frame is damaged.
fn take_frame(bytes: &[u8], version: u16) -> Option<(&[u8], &[u8])> {
    let (stored, records, rest) = split_frame(bytes)?;
    (checksum(records, version) == stored).then_some((records, rest))
}

/// Gives the first frame's checksum, its records and the bytes after it, as its length has them.
fn split_frame(bytes: &[u8]) -> Option<(u32, &[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (stored, rest) = rest.split_first_chunk()?;
    let (records, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    Some((u32::from_le_bytes(*stored), records, rest))
}

/// Finds where the first good frame begins after the damaged one that `bytes` start with.
fn find_next_frame(bytes: &[u8], version: u16) -> Option<usize> {
    let is_frame = |offset: &usize| {
        split_frame(&bytes[*offset..]).is_some_and(|(stored, records, _)| {
            Salvage::are_records(records) && checksum(records, version) == stored
        })
    };
    // The damaged frame's own length is most likely right.
    let by_length = split_frame(bytes).map(|(_, records, _)| FRAME_HEAD_BYTES + records.len());
    by_length.into_iter().chain(FRAME_HEAD_BYTES..bytes.len()).find(is_frame)
}

/// The checksum of `records` in a journal of `version`, which it therefore covers too.
fn checksum(records: &[u8], version: u16) -> u32 {
    xxh64(records, version.into()) as u32
}
