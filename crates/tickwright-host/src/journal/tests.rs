//! Journals of other releases. Here this crate reads as a later one: see `format::NEWEST_VERSION`.

use std::fs;
use std::path::Path;

use tickwright_net::{Journal, SavedMatch};
use tokio::sync::mpsc::unbounded_channel;
use xxhash_rust::xxh64::xxh64;

use super::{Batch, JournalFile, JournalFileError, decode_journal, encode_journal, start};

const SKIPPABLE: u8 = 200;
const UNKNOWN: u8 = 7;

/// A file that the first release wrote.
fn golden(name: &str) -> Vec<u8> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    fs::read(crates.join("tickwright-service/tests/service/golden").join(name)).unwrap()
}

/// The golden journal as the first release wrote it afresh.
fn golden_rewritten() -> Vec<u8> {
    let file = golden("v1-rewritten.journal");
    let empty_frame_of_a_stopping_shard = &journal(1, &[Vec::new()])[6..];
    file.strip_suffix(empty_frame_of_a_stopping_shard).unwrap().to_vec()
}

/// The records of each of the three matches in the golden journal.
fn golden_records() -> Vec<Vec<u8>> {
    let records_of = |saved: &SavedMatch| {
        let mut records = Vec::new();
        saved.write_records(&mut records);
        records
    };
    matches(&golden("v1/journal")).iter().map(records_of).collect()
}

/// A journal with these frames, written from the manual's description.
fn journal(version: u16, frames: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = b"TWJL".to_vec();
    bytes.extend(version.to_le_bytes());
    for records in frames {
        bytes.extend((records.len() as u32).to_le_bytes());
        bytes.extend((xxh64(records, version.into()) as u32).to_le_bytes());
        bytes.extend(records);
    }
    bytes
}

/// A record about the first match in the golden journal.
fn record(kind: u8, body: &[u8]) -> Vec<u8> {
    let id = matches(&golden("v1/journal"))[0].id();
    let mut record = vec![kind];
    record.extend(id.room.0.to_le_bytes());
    record.extend([id.number as u8, body.len() as u8]);
    record.extend(body);
    record
}

/// The matches of a journal that has no torn tail.
fn matches(bytes: &[u8]) -> Vec<SavedMatch> {
    let (journal, damage) = decode_journal(bytes).unwrap();
    assert_eq!(damage, Default::default());
    journal.matches().cloned().collect()
}

#[test]
fn a_later_release_reads_version_1_and_writes_the_same_bytes() {
    let read = matches(&golden("v1/journal"));
    assert_eq!(read.len(), 3);
    assert!(encode_journal(&read) == golden_rewritten());
}

#[test]
fn checksums_are_seeded_with_the_version_of_the_file() {
    let mut second = journal(2, &golden_records());
    assert_eq!(matches(&second), matches(&golden("v1/journal")));

    second[4] = 1;
    let (read, damage) = decode_journal(&second).unwrap();
    assert_eq!(read.matches().count(), 0);
    assert_eq!(damage.torn_bytes, second.len() - 6);
}

#[test]
fn a_version_past_the_newest_is_refused() {
    let error = decode_journal(&journal(101, &golden_records())).unwrap_err();
    assert!(matches!(error, JournalFileError::NewerVersion(101)), "{error}");
}

#[test]
fn a_skippable_record_loses_nothing_after_it_and_is_not_written_again() {
    for kind in [129, SKIPPABLE, 255] {
        let mut frames = golden_records();
        frames[1].splice(..0, record(kind, b"in a frame with others"));
        frames.insert(1, record(kind, b"in a frame of its own"));
        let read = matches(&journal(1, &frames));
        assert!(encode_journal(&read) == golden_rewritten(), "kind {kind}");
    }
}

#[test]
fn a_record_that_cannot_be_understood_is_an_error_and_not_a_torn_tail() {
    let records = golden_records();
    let expected_offset = journal(1, &records[..1]).len();
    let unreadable = [
        record(0, b""),
        record(UNKNOWN, b"new"),
        record(127, b"new"),
        record(1, b"a room in another form"),
        record(2, &[9]),
        record(4, &[2]),
        record(4, &[1, 1]),
        record(5, b"with a reason"),
        record(6, b"players in another form"),
        record(SKIPPABLE, b"longer than its frame")[..15].to_vec(),
    ];
    for record in unreadable {
        let frames = [records[0].clone(), record.clone(), records[1].clone()];
        match decode_journal(&journal(1, &frames)) {
            Err(JournalFileError::UnreadableRecord { frame_offset, .. }) => {
                assert_eq!(frame_offset, expected_offset);
            }
            other => panic!("{record:?} gave {other:?}"),
        }
    }
}

#[test]
fn a_replay_of_a_newer_version_is_an_error() {
    let mut frames = golden_records();
    let magic = frames[0].windows(4).position(|bytes| bytes == b"TWRP").unwrap();
    frames[0][magic + 4] = 200;
    let error = decode_journal(&journal(1, &frames)).unwrap_err();
    assert!(matches!(error, JournalFileError::NewerReplay(200)), "{error}");
}

#[test]
fn a_file_with_an_unreadable_record_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let bytes = journal(1, &[record(UNKNOWN, b"new")]);
    fs::write(&path, &bytes).unwrap();

    assert_eq!(
        JournalFile::open(&path).unwrap_err().to_string(),
        "may be a later release's: in the frame at byte 6, \
         a journal record is unreadable: it has an invalid kind"
    );
    assert_eq!(fs::read(&path).unwrap(), bytes);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_bad_record_from_a_room_never_reaches_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let (_, file) = JournalFile::open(&path).unwrap();
    let (events, _) = unbounded_channel();
    let (sender, writer) = start(Journal::default(), Box::new(file), events).unwrap();

    let mut batches = golden_records();
    batches[1].extend(record(UNKNOWN, b"new"));
    for records in batches {
        sender.send(Batch { records, ..Batch::default() });
    }
    drop(sender);
    writer.join().unwrap();
    assert!(fs::read(&path).unwrap() == golden_rewritten());
}

#[test]
fn a_large_journal_is_appended_to_at_once_unless_its_end_is_torn() {
    let mut frames = golden_records();
    let last = frames.pop().unwrap();
    frames.extend(vec![record(SKIPPABLE, &[7; 100]); 10_000]);
    for torn_end in [&b""[..], b"torn"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        fs::write(&path, [&journal(1, &frames), torn_end].concat()).unwrap();
        let (read, file) = JournalFile::open(&path).unwrap();
        let (sender, writer) = start(read, Box::new(file), unbounded_channel().0).unwrap();
        assert_eq!(fs::metadata(&path).unwrap().len() > 1 << 20, torn_end.is_empty());

        sender.send(Batch { records: last.clone(), ..Batch::default() });
        drop(sender);
        writer.join().unwrap();
        assert_eq!(matches(&fs::read(&path).unwrap()), matches(&golden("v1/journal")));
    }
}

/// A store that would gather for ever, and that tells of each append.
struct Patient(std::sync::mpsc::Sender<Vec<u8>>);

impl super::JournalStore for Patient {
    fn append(&mut self, frame: &[u8]) -> std::io::Result<()> {
        self.0.send(frame[8..].into()).map_err(std::io::Error::other)
    }

    fn replace(&mut self, _: &[u8]) -> std::io::Result<()> {
        Ok(())
    }

    fn gathering_time(&self) -> std::time::Duration {
        std::time::Duration::from_hours(1)
    }
}

#[test]
fn batches_that_may_wait_are_written_with_the_next_ticks_and_answered_only_then() {
    let (appends, appended) = std::sync::mpsc::channel();
    let store = Box::new(Patient(appends.clone()));
    let (sender, writer) = start(Journal::default(), store, unbounded_channel().0).unwrap();
    let [first, second, third] = golden_records().try_into().unwrap();
    let answer: super::Callback = Box::new(move || appends.send(b"answer".into()).unwrap());
    sender.send(Batch { records: first.clone(), ..Batch::default() });
    sender.send(Batch { records: second.clone(), after_write: vec![answer], ..Batch::default() });
    sender.send(Batch { records: third.clone(), has_ticks: true, ..Batch::default() });

    let seen: Vec<_> = appended.iter().take(3).collect();
    assert_eq!(seen, [first, [second, third].concat(), b"answer".into()]);
    drop(sender);
    writer.join().unwrap();
}
