//! The journal's file: a magic, a version, and frames of records, each with a length and a checksum.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use tickwright_net::Journal;
use xxhash_rust::xxh64::xxh64;

use super::JournalFileError;

const MAGIC: [u8; 4] = *b"TWJL";
const VERSION: u16 = 1;

pub(super) fn read(path: &Path) -> Result<Journal, JournalFileError> {
    let mut journal = Journal::default();
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(journal),
        read => read.map_err(|error| JournalFileError::Unreadable(path.into(), error))?,
    };
    let preamble = bytes.strip_prefix(&MAGIC).and_then(<[u8]>::split_first_chunk);
    let mut rest = match preamble.map(|(version, rest)| (u16::from_le_bytes(*version), rest)) {
        Some((VERSION, rest)) => rest,
        Some((newer @ VERSION.., _)) => {
            return Err(JournalFileError::NewerVersion(path.into(), newer));
        }
        _ if [&MAGIC[..], &VERSION.to_le_bytes()].concat().starts_with(&bytes) => &[],
        _ => return Err(JournalFileError::NotAJournal(path.into())),
    };
    while let Some((records, after)) = take_frame(rest) {
        if journal.apply(records, |_| {}).is_err() {
            break;
        }
        rest = after;
    }
    if !rest.is_empty() {
        let copy = path.with_extension("torn");
        let kept = fs::copy(path, &copy).is_ok().then(|| copy.display().to_string());
        tracing::warn!(bytes = rest.len(), kept, "the end of the journal is torn, and is dropped");
    }
    Ok(journal)
}

/// Replaces the file with one that holds just what `journal` still needs, and returns it open at its
/// end. If that fails, the old file is untouched.
pub(super) fn rewrite(path: &Path, journal: &Journal) -> io::Result<File> {
    let draft = path.with_extension("new");
    let write = || {
        let mut options = File::options();
        // It holds the seeds of running matches, which are secrets in some games.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file =
            BufWriter::new(options.write(true).create(true).truncate(true).open(&draft)?);
        file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        let (mut records, mut frame) = (Vec::new(), Vec::new());
        for saved in journal.matches() {
            records.clear();
            saved.write_records(&mut records);
            file.write_all(put_frame(&records, &mut frame))?;
        }
        let file = file.into_inner()?;
        file.sync_all()?;
        fs::rename(&draft, path)?;
        #[cfg(unix)]
        File::open(path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new(".")))?
            .sync_all()?;
        Ok(file)
    };
    // On a full disk, half a draft would only take the room that is left.
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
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
