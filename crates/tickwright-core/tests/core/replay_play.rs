//! Recording, resuming and playing replays.

use tickwright_core::internal::Recorder;
use tickwright_core::{
    Controls, Ending, Game, InputTapePlayer, Playback, Replay, Rng, Seat, Setup, Tick, Verdict,
};

use crate::crowd::*;

fn playback(bytes: Vec<u8>) -> Playback<Crowd> {
    Playback::new(Replay::read(bytes).unwrap()).unwrap()
}

#[test]
fn verifying_gives_the_outcome_and_the_last_hash_of_the_match() {
    let mut filming = Filming::new(Fate::EndsAfter(150), 3);
    let found = Replay::verify::<Crowd>(filming.play(150).finish(Ending::Result));
    assert_eq!(found.verdict, Verdict::Ok(Ending::Result, filming.simulation.state().outcome()));
    assert_eq!((found.ticks, found.hash), (150, Some(filming.simulation.hash())));
}

#[test]
fn a_recording_resumed_at_any_tick_gives_the_bytes_of_one_never_interrupted() {
    let whole = duel(130);
    for tick in 0..130 {
        let mut filming = Filming::new(Fate::EndsAfter(130), 2);
        let so_far = Replay::read(filming.play(tick).so_far()).unwrap();
        assert_eq!(so_far.ticks(), tick);
        let mut bytes = Vec::new();
        filming.recorder.take_sealed(&mut bytes);
        filming.recorder = Recorder::resume(&so_far);
        bytes.extend(filming.play(130 - tick).finish(Ending::Result));
        assert!(bytes == whole, "resumed at tick {tick}");
    }
}

#[test]
fn seeking_either_way_and_peeking_give_the_states_that_playing_does() {
    let mut played = playback(duel(1600));
    let mut sought = playback(duel(1600));
    let mut states = vec![played.simulation().state().clone()];
    while played.step().is_some() {
        states.push(played.simulation().state().clone());
    }
    let mut rng = Rng::new(1);
    let edges = [1100, 0, 1600, 511, 512, 513, 512, 1024, 1023, 9999];
    for tick in edges.into_iter().chain((0..40).map(|_| rng.below(1601))) {
        sought.seek(Tick(tick));
        let state = |tick: u32| &states[tick.min(1600) as usize];
        assert_eq!(&sought.peek(), state(tick + 1), "after tick {tick}");
        assert_eq!(sought.simulation().state(), state(tick), "at tick {tick}");
    }
    assert_eq!(sought.divergence(), None);
}

#[test]
fn the_replay_of_a_panic_reproduces_it_and_can_be_watched_up_to_it() {
    for tick in [0, 59, 60, 100] {
        let found = Replay::verify::<Crowd>(panicking_on(tick));
        assert_eq!((found.verdict, found.ticks), (Verdict::Ok(Ending::Panic, None), tick));
        assert_eq!(found.panic.as_deref(), Some("told to panic"));

        let mut playback = playback(panicking_on(tick));
        playback.seek(Tick(u32::MAX));
        assert_eq!((playback.simulation().tick(), playback.step()), (Tick(tick), None));
    }
}

#[test]
fn a_panic_in_setting_up_is_reproduced_too() {
    let recorder = Recorder::new(1, &Setup::<Crowd>::new(Fate::PanicsAtOnce, [0])).unwrap();
    let found = Replay::verify::<Crowd>(recorder.finish(Ending::Panic, None));
    assert_eq!((found.verdict, found.panic.is_some()), (Verdict::Ok(Ending::Panic, None), true));
}

#[test]
fn a_panic_that_the_record_does_not_have_is_a_mismatch() {
    let mut chunks = split(&panicking_on(100));
    chunks.last_mut().unwrap().1 = vec![1];
    let found = Replay::verify::<Crowd>(join(&chunks));
    assert_eq!(found.verdict, Verdict::Mismatch(Tick(60)..Tick(101)));
}

#[test]
fn a_tape_holds_what_its_seat_held_on_every_tick() {
    let replay = Replay::read(duel(300)).unwrap();
    assert_eq!(replay.tape(Seat(2)), None);
    for seat in Seat::all(2) {
        let tape = replay.tape(seat).unwrap().unwrap();
        let mut playback = playback(duel(300));
        assert_eq!((tape.tick_count(), tape.tick_rate()), (300, 60.0));
        for played in InputTapePlayer::new(tape) {
            playback.step().unwrap();
            let held = playback.simulation().held(seat).to_frame(Pad::BUTTONS, Pad::AXES);
            assert_eq!(played.frame, held, "tick {}", played.index);
        }
        assert_eq!(playback.step(), None);
    }
}
