//! The journal's file.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde_json::json;
use tempfile::TempDir;
use tickwright_core::{Replay, Verdict};
use tickwright_host::{JournalFile, decode_journal};
use tickwright_net::{Journal, MatchId, Player, RoomId, RoomSpec, SavedMatch, TicketHash, Wait};
use tickwright_service::Assets;
use tickwright_toy::Toy;

use crate::harness::{LEAVE, Relic, TestServer, host, log, until};

/// As a server left it, and as the next one wrote it afresh.
const APPENDED: &[u8] = include_bytes!("golden/v1/journal");
const REWRITTEN: &[u8] = include_bytes!("golden/v1-rewritten.journal");

fn read(path: &Path, bytes: &[u8]) -> Vec<SavedMatch> {
    fs::write(path, bytes).unwrap();
    JournalFile::open(path).unwrap().0.matches().cloned().collect()
}

#[test]
fn the_golden_journal_is_written_afresh_to_the_same_bytes_and_meaning() {
    let data = tempfile::tempdir().unwrap();
    let path = data.path().join("journal");
    let matches = read(&path, APPENDED);
    drop(host::<Relic>(&path));
    assert!(fs::read(&path).unwrap() == REWRITTEN, "the format has changed: raise its version");
    assert_eq!((matches.len(), read(&path, REWRITTEN)), (3, matches));
}

#[test]
fn a_tail_torn_at_any_length_is_dropped_and_the_rest_recovered() {
    let data = tempfile::tempdir().unwrap();
    let (path, mut whole_frames, mut expected) = (data.path().join("journal"), 6, Vec::new());
    for length in 0..=APPENDED.len() {
        let matches = read(&path, &APPENDED[..length]);
        let next = APPENDED[whole_frames..].first_chunk().unwrap();
        if length == whole_frames + 8 + u32::from_le_bytes(*next) as usize {
            assert_ne!(matches, expected, "{length} bytes");
            (whole_frames, expected) = (length, matches.clone());
            // A power cut can also leave the right length, and the wrong bytes.
            assert_eq!(read(&path, &[&APPENDED[..length], &[0; 64]].concat()), matches);
        }
        assert_eq!(matches, expected, "{length} bytes");
        for replay in matches.iter().map(SavedMatch::replay).filter(|it| !it.is_empty()) {
            let verdict = Replay::verify::<Relic>(replay).verdict;
            assert!(matches!(verdict, Verdict::Ok(..) | Verdict::Incomplete), "{verdict}");
        }
    }
    assert_eq!(whole_frames, APPENDED.len());
}

/// A journal of twenty matches that have each been played for two seconds, so that a frame holds
/// the records of many.
fn twenty_matches() -> Arc<TempDir> {
    let server = TestServer::<Toy>::start();
    let rooms = [(); 20].map(|()| server.create(json!({ "seats": 1 })));
    let mut players = rooms.each_ref().map(|room| server.player(room));
    until("all have played", || players.each_mut().map(|it| it.pump().tick() > 130) == [true; 20]);
    server.stop()
}

#[test]
fn a_flipped_byte_anywhere_costs_one_match_at_most_and_a_lost_one_is_named() {
    let bytes = fs::read(twenty_matches().path().join("journal")).unwrap();
    let (whole, _) = decode_journal(&bytes).unwrap();
    for at in (6..bytes.len()).step_by(29) {
        let mut bytes = bytes.clone();
        bytes[at] ^= 1 << (at % 8);
        let (journal, damage) = decode_journal(&bytes).unwrap();
        if damage.torn_bytes > 0 {
            assert_eq!(journal.matches().count(), 20, "byte {at}");
            continue;
        }
        let is_intact = |before: &&SavedMatch| {
            let after = journal.matches().find(|it| it.id() == before.id());
            after.is_some_and(|it| it.is_room_open() && it.participants() == before.participants())
        };
        let harmed = Vec::from_iter(whole.matches().filter(|it| !is_intact(it)).map(|it| it.id()));
        let goes_on = |id| journal.matches().any(|it| it.id() == id && it.is_room_open());
        let is_named = |id: &MatchId| goes_on(*id) || damage.lost.contains(id);
        assert!(harmed.len() <= 1, "byte {at}: {harmed:?}, {damage:?}");
        assert!(harmed.iter().all(is_named), "byte {at}: {harmed:?}, {damage:?}");
    }
}

#[test]
fn the_rooms_after_damage_come_back_and_the_log_names_the_match_that_it_cost() {
    let data = twenty_matches();
    let path = data.path().join("journal");
    let mut bytes = fs::read(&path).unwrap();
    let victim = JournalFile::open(&path).unwrap().0.matches().next().unwrap().clone();
    // The first hash of its replay, which follows a chunk's kind, length and count of ticks.
    let replay = victim.replay();
    let hash = &replay[6 + 2 + usize::from(replay[7]) + 4 + 3..][..8];
    let at = bytes.windows(8).position(|it| it == hash).unwrap();
    bytes[at] ^= 1;
    fs::write(&path, &bytes).unwrap();

    let server = TestServer::<Toy>::on(data, Assets::default());
    assert_eq!(server.metric("rooms_recovered_total"), [19]);
    assert_eq!(server.stored(&victim.id().room.to_string()).0["ending"], "no-contest");
    let is_about_it =
        |line: &str| line.contains("is damaged") && line.contains(&victim.id().to_string());
    assert!(log().lines().any(is_about_it));
    assert!(fs::read(path.with_extension("damaged")).unwrap() == bytes);
}

#[test]
fn finished_matches_are_cleared_out() {
    let server = TestServer::<Toy>::start();
    let (room, _) = server.finish(json!({ "bots": [{ "level": 0 }], "settings": { "length": 5 } }));
    server.wire(&room).admitted().send(LEAVE);
    let journal = server.data.path().join("journal");
    until("only its magic and version are left", || fs::metadata(&journal).unwrap().len() == 6);
}

#[tokio::test]
async fn a_journal_that_is_never_empty_or_quiet_does_not_grow_for_ever() {
    let data = tempfile::tempdir().unwrap();
    let path = data.path().join("journal");
    let entrance = host::<Toy>(&path);
    let player = Player::new(TicketHash([0; 32]));
    entrance
        .create_room(RoomId(1), RoomSpec::default(), Wait::ForEnough, vec![player])
        .await
        .unwrap();

    let (long_gone, mut largest) = (MatchId { room: RoomId(2), number: 1 }, 0);
    let batch = (128 << 10) / Journal::stored_record(long_gone, true).len();
    until("it shrinks", || {
        (0..batch).for_each(|_| entrance.host().mark_stored(long_gone, true, None));
        let size = fs::metadata(&path).unwrap().len();
        size < std::mem::replace(&mut largest, size)
    });
    drop(entrance);
    assert_eq!(JournalFile::open(&path).unwrap().0.matches().count(), 1);
}
