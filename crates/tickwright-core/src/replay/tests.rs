//! Replays of other releases. Here this crate runs as a later one: see [`Replay::VERSION`].

use super::{Recorder, Replay, ReplayError, chunk};
use crate::{Ending, Tick};

fn goldens() -> [Vec<u8>; 5] {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/core/golden");
    ["result", "sixteen-seats", "closed", "panic", "no-contest"]
        .map(|name| std::fs::read(format!("{folder}/v1-{name}.replay")).unwrap())
}

fn crowd() -> Vec<u8> {
    std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/core/golden/v2-crowd.replay"))
        .unwrap()
}

/// The chunks of the replay `bytes`, as a replay of `version`.
fn as_version(version: u16, bytes: &[u8]) -> Vec<u8> {
    let mut out = [&b"TWRP"[..], &version.to_le_bytes()].concat();
    let mut checksum = u32::from(version);
    let mut start = out.len();
    while start < bytes.len() {
        let chunk = chunk::take(bytes, start, 0).unwrap();
        chunk::put(&mut out, &mut checksum, chunk.kind, &[&bytes[chunk.body]]);
        start = chunk.end;
    }
    out
}

/// Gives `recorder` the play of `replay` from tick `from` on, and its ending.
fn record(mut recorder: Recorder, replay: &Replay, from: Tick) -> Vec<u8> {
    for span in replay.spans.iter().filter(|span| span.ticks.start >= from) {
        for tick in span.ticks.start.0..span.ticks.end.0 {
            let mut changes = replay.changes(span);
            changes.retain(|change| change.tick == Tick(tick));
            recorder.tick(&changes);
        }
        if let Some(hash) = span.hash {
            recorder.seal(hash);
        }
    }
    recorder.finish(replay.ending().unwrap(), replay.outcome())
}

#[test]
fn a_later_release_reads_every_version_and_writes_the_same_bytes() {
    for golden in goldens().into_iter().chain([crowd()]) {
        let replay = Replay::read(golden.clone()).unwrap();
        assert!(record(Recorder::start(&replay.header), &replay, Tick(0)) == golden);
    }
}

#[test]
fn checksums_are_seeded_with_the_version_of_the_file() {
    for golden in goldens() {
        let mut second = as_version(2, &golden);
        let ending = Replay::read(golden).unwrap().ending();
        assert_eq!(Replay::read(second.clone()).unwrap().ending(), ending);

        second[4] = 1;
        assert!(matches!(Replay::read(second), Err(ReplayError::Damaged(6, _))));
    }
}

#[test]
fn a_replay_that_is_resumed_or_abandoned_keeps_its_version() {
    for version in [1, 2, 3] {
        let bytes = if version == 1 { goldens()[0].clone() } else { as_version(version, &crowd()) };
        let whole = Replay::read(bytes.clone()).unwrap();
        let next = &whole.spans[1];
        let begun = Replay::read(&bytes[..next.offset]).unwrap();

        let rest = record(Recorder::resume(&begun), &whole, next.ticks.start);
        assert!(rest == bytes[next.offset..]);

        let abandoned = begun.into_abandoned();
        assert!(abandoned.starts_with(&bytes[..next.offset]));
        assert_eq!(Replay::read(abandoned).unwrap().ending(), Some(Ending::NoContest));
    }
}

#[test]
fn version_1_cannot_hold_a_crowd() {
    let error = Replay::read(as_version(1, &crowd())).unwrap_err();
    assert_eq!(error.to_string(), "it is damaged at byte 6: it has an invalid number of seats");
}

#[test]
fn a_version_past_the_newest_is_refused() {
    let newer = Replay::VERSION + 1;
    let error = Replay::read(as_version(newer, &goldens()[0])).unwrap_err();
    assert_eq!(error, ReplayError::NewerVersion(newer));
}
