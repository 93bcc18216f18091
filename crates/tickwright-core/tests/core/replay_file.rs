//! The bytes of a replay: golden files, and every way of spoiling one.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tickwright_core::internal::{Action, Change, Payload, Recorder};
use tickwright_core::{
    Ending, Playback, Presence, Replay, ReplayError, RulesId, Seat, Setup, Tick, Verdict,
};

use crate::crowd::*;

fn verdict(bytes: &[u8]) -> Verdict {
    Replay::verify::<Crowd>(bytes).verdict
}

/// A result with every kind of change in it.
fn eventful() -> Vec<u8> {
    let mut setup = Setup::new(Fate::EndsAfter(200), [3, 4]);
    setup.seats.push(None);
    let mut filming = Filming::of(&setup);
    filming.play(30).simulation.command(Seat(0), &"héllo".into());
    filming.play(30).simulation.set_presence(Seat(1), Presence::Absent);
    filming.play(30).simulation.join(Seat(2), &200);
    filming.play(30).simulation.set_presence(Seat(1), Presence::Left);
    filming.play(80).finish(Ending::Result)
}

fn goldens() -> [(&'static str, Ending, Vec<u8>); 5] {
    let endless = || Filming::new(Fate::Endless, 2);
    let sixteen = Filming::new(Fate::EndsAfter(70), 16).play(70).finish(Ending::Result);
    let abandoned = Replay::read(endless().play(100).so_far()).unwrap().into_abandoned();
    [
        ("result", Ending::Result, eventful()),
        ("sixteen-seats", Ending::Result, sixteen),
        ("closed", Ending::Closed, endless().play(100).finish(Ending::Closed)),
        ("panic", Ending::Panic, panicking_on(100)),
        ("no-contest", Ending::NoContest, abandoned),
    ]
}

/// These files are never replaced. A new format adds files of its own, and still verifies these.
#[test]
fn golden_replays_verify_and_are_what_this_release_writes() {
    for (name, ending, written) in goldens() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/core/golden");
        let golden = std::fs::read(folder.join(format!("v1-{name}.replay"))).unwrap();
        assert!(matches!(verdict(&golden), Verdict::Ok(it, _) if it == ending), "{name}");
        assert!(written == golden, "{name} fits version 1, and must keep its bytes");
        assert!(join(&split(&golden)) == golden, "{name} is not framed as the manual says");
    }
}

#[test]
fn no_changed_byte_is_ok() {
    for (name, _, mut bytes) in goldens() {
        for (at, flip) in (0..bytes.len()).flat_map(|at| [1, 0x20, 0x80, 0xff].map(|it| (at, it))) {
            bytes[at] ^= flip;
            assert!(!matches!(verdict(&bytes), Verdict::Ok(..)), "{name}, byte {at} ^ {flip}");
            let ending = Replay::read(bytes.clone()).ok().and_then(|replay| replay.ending());
            assert_eq!(ending, None, "{name}, byte {at} ^ {flip}");
            bytes[at] ^= flip;
        }
    }
}

#[test]
fn a_changed_input_is_reported_with_its_span_whether_or_not_its_checksum_was_mended() {
    let mut filming = Filming::new(Fate::EndsAfter(200), 2);
    filming.play(130).simulation.command(Seat(1), &"abc".into());
    let mut bytes = filming.play(70).finish(Ending::Result);
    let packed_abc = [6, 0xc2, 1, 0xc4, 1, 0xc6, 1];
    let at = bytes.windows(7).position(|it| it == packed_abc).unwrap();
    bytes[at + 1] += 2;
    for changed in [join(&split(&bytes)), bytes] {
        assert_eq!(verdict(&changed), Verdict::Mismatch(Tick(120)..Tick(180)));
    }
}

#[test]
fn a_result_that_play_does_not_lead_to_is_a_mismatch() {
    let whole = split(&duel(130));
    let mut other_winner = whole.clone();
    let mut early = whole.clone();
    let mut late = whole;
    other_winner[4].1[2] ^= 3;
    early.remove(3);
    late.insert(4, (b'U', vec![1]));
    for (forged, span) in [(other_winner, 120..130), (early, 60..120), (late, 130..131)] {
        assert_eq!(verdict(&join(&forged)), Verdict::Mismatch(Tick(span.start)..Tick(span.end)));
    }
}

#[test]
fn a_file_cut_anywhere_plays_as_far_as_it_goes_and_proves_no_result() {
    let bytes = eventful();
    let mut reached = Vec::new();
    for length in 1..bytes.len() {
        let verification = Replay::verify::<Crowd>(&bytes[..length]);
        assert_eq!(verification.verdict, Verdict::Incomplete, "{length} bytes");
        reached.push(verification.ticks);
        match Replay::read(&bytes[..length]) {
            Ok(replay) => assert_eq!((replay.ending(), replay.outcome()), (None, None)),
            Err(error) => assert_eq!((error, verification.ticks), (ReplayError::CutShort, 0)),
        }
    }
    reached.dedup();
    assert_eq!(reached, [0, 60, 120, 180, 200]);
}

#[test]
fn nothing_may_follow_the_ending() {
    let bytes = duel(10);
    let extended = [&bytes[..], &[0]].concat();
    let damaged = Replay::read(extended).unwrap_err();
    assert!(matches!(damaged, ReplayError::Damaged(at, _) if at == bytes.len()), "{damaged}");
}

#[test]
fn other_rules_are_named_before_the_game_is_even_set_up() {
    let setup = Setup::<Crowd>::new(Fate::PanicsAtOnce, [0]);
    let bytes = Recorder::new(1, &setup).unwrap().finish(Ending::Closed, None);
    let found = Replay::verify::<Crowd<2>>(bytes);
    assert_eq!(found.verdict, Verdict::OtherRules(RulesId::of::<Crowd>()));
    assert_eq!((found.ticks, found.hash, found.panic), (0, None, None));
}

#[test]
fn a_newer_version_says_so_and_other_files_are_not_replays() {
    let mut bytes = duel(10);
    bytes[4] = 3;
    let said = verdict(&bytes).to_string();
    assert_eq!(said, "its format, version 3, is newer than this release, which reads version 2");
    for other in [&b""[..], b"{\"version\":1}", b"TWJL\x01\x00"] {
        assert_eq!(verdict(other), Verdict::Unreadable(ReplayError::NotAReplay));
    }
}

#[test]
fn an_unknown_chunk_is_skipped_only_if_its_letter_is_small() {
    let bytes = duel(130);
    let with = |kind| {
        let mut chunks = split(&bytes);
        chunks.insert(2, (kind, b"from a later release".into()));
        verdict(&join(&chunks))
    };
    assert_eq!(with(b'n'), verdict(&bytes));
    assert!(matches!(with(b'N'), Verdict::Unreadable(ReplayError::Damaged(..))));
}

#[test]
fn a_minute_of_human_paced_play_for_two_is_at_most_4_kib() {
    let bytes = duel(3600);
    // Each of the 8 changes that a player makes in a second takes two bytes or more.
    assert!((2 * 60 * 8 * 2..=4096).contains(&bytes.len()), "{}", bytes.len());
}

#[test]
fn a_recorder_is_full_before_its_replay_is_too_large_to_read() {
    let mut recorder = Filming::new(Fate::Endless, 16).recorder;
    let longest = Payload::of(&"\n".repeat(253)).unwrap();
    for tick in (0..).map(Tick) {
        let shout = |seat| Change { tick, seat, action: Action::Command(longest.clone()) };
        recorder.tick(&Vec::from_iter(Seat::all(16).map(shout)));
        if recorder.is_full() {
            break;
        } else if tick.0 % 60 == 59 {
            recorder.seal(0);
        }
    }
    let mut bytes = recorder.finish(Ending::Closed, None);
    assert_eq!(Replay::read(bytes.clone()).unwrap().ending(), Some(Ending::Closed));
    bytes.resize(Replay::MAX_BYTES + 1, 0);
    assert_eq!(verdict(&bytes), Verdict::Unreadable(ReplayError::TooLarge));
}

#[test]
fn a_replay_longer_than_a_match_can_be_is_refused_unplayed() {
    let mut chunks = split(&duel(1))[..1].to_vec();
    chunks.resize(602, (b'P', vec![60; 9]));
    let found = Replay::verify::<Crowd>(join(&chunks));
    assert!(found.verdict.to_string().contains("longer than a match can be"), "{found:?}");
}

/// Everything that can be done with a file. None of it may panic.
fn exercise(bytes: Vec<u8>) {
    assert_eq!(Replay::verify::<Crowd>(bytes.clone()).panic, None);
    let Ok(replay) = Replay::read(bytes) else { return };
    for seat in Seat::all(16) {
        drop(replay.tape(seat));
    }
    assert!(Replay::read(replay.clone().into_abandoned()).unwrap().ending().is_some());
    if let Ok(mut playback) = Playback::<Crowd>::new(replay) {
        playback.seek(Tick(u32::MAX));
        assert_eq!(playback.simulation().tick(), playback.end());
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn arbitrary_bytes_are_never_ok(tail in vec(any::<u8>(), 0..200), kept in 0..200usize) {
        let bytes = [&eventful()[..kept], &tail].concat();
        prop_assert!(!matches!(verdict(&bytes), Verdict::Ok(..)));
        exercise(bytes);
    }

    #[test]
    fn arbitrary_chunks_with_good_checksums_do_no_harm(
        chunks in vec((select(&b"HPUEx"[..]), vec(prop_oneof![0..48u8, any::<u8>()], 0..24)), 0..4),
    ) {
        exercise(join(&[&split(&duel(1))[..1], &chunks].concat()));
    }

    #[test]
    fn edits_with_good_checksums_do_no_harm(edits in vec(any::<(Index, Index, u8)>(), 1..4)) {
        let mut chunks = split(&eventful());
        for (chunk, at, byte) in edits {
            *at.get_mut(&mut chunk.get_mut(&mut chunks).1) = byte;
        }
        exercise(join(&chunks));
    }
}
