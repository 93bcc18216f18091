//! Recording and playing. What a tape's file may look like is in `tape_file`.

use proptest::prelude::*;
use tickwright_core::{InputFrame, InputTape, InputTapePlayer, InputTapeRecorder};

fn frame(jump: bool, x: f64) -> InputFrame {
    InputFrame::default().with_button("jump", jump).with_axis("x", x)
}

pub(crate) fn record(first: u64, frames: &[InputFrame]) -> InputTape {
    let mut recorder = InputTapeRecorder::new(60.0).unwrap();
    for (index, frame) in (first..).zip(frames) {
        recorder.record(index, frame).unwrap();
    }
    recorder.snapshot().clone()
}

/// Each frame with its axes as bits, as `==` takes 0 for -0.
fn exactly(frames: impl IntoIterator<Item = InputFrame>) -> Vec<impl PartialEq + std::fmt::Debug> {
    let bits = |frame: &InputFrame| Vec::from_iter(frame.axes.values().map(|x| x.to_bits()));
    frames.into_iter().map(|frame| (bits(&frame), frame)).collect()
}

#[test]
fn the_first_index_may_be_any_and_the_player_ends_after_the_last() {
    let tape = record(70_000, &[frame(true, 0.5), frame(false, 0.5)]);
    assert_eq!((tape.tick_rate(), tape.tick_count()), (60.0, 2));
    let mut player = InputTapePlayer::new(tape).map(|tick| (tick.index, tick.frame));
    assert_eq!(player.next(), Some((70_000, frame(true, 0.5))));
    assert_eq!(player.next(), Some((70_001, frame(false, 0.5))));
    assert_eq!([player.next(), player.next()], [None, None]);
}

#[test]
fn a_refused_frame_is_explained_and_leaves_the_tape_as_it_was() {
    let mut recorder = InputTapeRecorder::new(60.0).unwrap();
    recorder.record(3, &frame(true, 2.0)).unwrap_err();
    recorder.record(7, &frame(false, 1.0)).unwrap();
    for (index, x, expected) in [
        (7, 0.0, "tick 7: the next tick to record is 8"),
        (9, 0.0, "tick 9: the next tick to record is 8"),
        (8, -1.5, "tick 8: axis \"x\" is -1.5, outside -1 to 1"),
        (8, f64::NAN, "tick 8: axis \"x\" is NaN, not a finite number"),
        (8, f64::INFINITY, "tick 8: axis \"x\" is inf, not a finite number"),
    ] {
        assert_eq!(recorder.record(index, &frame(true, x)).unwrap_err().to_string(), expected);
    }
    recorder.record(8, &frame(true, -1.0)).unwrap();
    assert_eq!(*recorder.snapshot(), record(7, &[frame(false, 1.0), frame(true, -1.0)]));
}

#[test]
fn a_recorder_needs_a_positive_finite_rate() {
    for rate in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let expected = format!("tickRate: expected a positive, finite number, found {rate}");
        assert_eq!(InputTapeRecorder::new(rate).unwrap_err().to_string(), expected);
    }
}

#[test]
fn the_last_index_is_one_that_javascript_reads_exactly() {
    let last = (1 << 53) - 2;
    let mut recorder = InputTapeRecorder::new(60.0).unwrap();
    recorder.record(last, &frame(true, 0.0)).unwrap();
    recorder.record(last + 1, &frame(true, 0.0)).unwrap_err();
    assert_eq!(
        InputTape::from_json(recorder.snapshot().to_json()).as_ref(),
        Ok(recorder.snapshot())
    );
}

#[test]
fn the_recorder_keeps_its_own_copy_of_a_frame() {
    let mut recorder = InputTapeRecorder::new(60.0).unwrap();
    let mut reused = frame(true, 0.0);
    recorder.record(0, &reused).unwrap();
    reused.buttons.insert("jump".into(), false);
    recorder.record(1, &reused).unwrap();
    assert_eq!(*recorder.snapshot(), record(0, &[frame(true, 0.0), frame(false, 0.0)]));
}

#[test]
fn an_hour_of_one_held_button_is_under_a_kibibyte() {
    let mut recorder = InputTapeRecorder::new(60.0).unwrap();
    let held = frame(true, 0.0);
    for index in 0..216_000 {
        recorder.record(index, &held).unwrap();
    }
    let json = recorder.snapshot().to_json();
    assert!(json.len() < 1024, "{} bytes", json.len());
    let player = InputTapePlayer::new(InputTape::from_json(json).unwrap());
    assert_eq!(player.filter(|tick| tick.frame == held).count(), 216_000);
}

#[test]
fn an_empty_tape_comes_back_empty() {
    let tape = InputTape::from_json(record(0, &[]).to_json()).unwrap();
    assert_eq!(InputTapePlayer::new(tape).next(), None);
}

fn frames() -> impl Strategy<Value = Vec<InputFrame>> {
    let name = || prop::sample::select(&["a", "b", "", "é \"\n", "__proto__"][..]);
    let name = || name().prop_map(String::from);
    let edges = prop::sample::select(&[0.0, -0.0, 1.0, -1.0, 5e-324, 0.1 + 0.2][..]);
    let buttons = prop::collection::btree_map(name(), any::<bool>(), 0..3);
    let axes = prop::collection::btree_map(name(), prop_oneof![edges, -1.0..=1.0], 0..3);
    let frame = (buttons, axes).prop_map(|(buttons, axes)| InputFrame { buttons, axes });
    prop::collection::vec(frame, 0..20)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn frames_come_back_from_json_to_the_last_bit(first in 0..1u64 << 52, frames in frames()) {
        let tape = InputTape::from_json(record(first, &frames).to_json())?;
        let played = InputTapePlayer::new(tape).map(|tick| tick.frame).collect::<Vec<_>>();
        prop_assert_eq!(exactly(played), exactly(frames));
    }

    #[test]
    fn any_tick_rate_comes_back_from_json(rate in prop::num::f64::POSITIVE) {
        let json = InputTapeRecorder::new(rate)?.snapshot().to_json();
        prop_assert_eq!(InputTape::from_json(json)?.tick_rate(), rate);
    }
}
