//! Version 2 of the replay, for more than 16 seats and for lag.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tickwright_core::internal::{Action, Change, RandomPlayer, Recorder};
use tickwright_core::*;

controls! {
    struct Sticks { buttons: [fire], axes: [a, b, c, d], fine_axes: [e, f] }
}

/// Each seat's score takes in all that the seat is given. A golden file pins it, so it never changes.
#[derive(Clone, Serialize, Deserialize)]
struct Throng {
    ticks: u32,
    scores: Vec<i32>,
}

impl Game for Throng {
    const NAME: &'static str = "throng";
    const VERSION: u32 = 1;
    const SEATS: RangeInclusive<u8> = 1..=64;
    const MAX_LAG_TICKS: u8 = 20;

    type Controls = Sticks;
    /// Whether it has secrets.
    type Settings = bool;
    type Options = ();
    type Command = ();
    type Event = ();

    fn new(_: u64, setup: &Setup<Self>) -> Self {
        Throng { ticks: 0, scores: vec![0; setup.seats.len()] }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        self.ticks += 1;
        for (seat, score) in context.seats().zip(&mut self.scores) {
            *score = hash(&(*score, context.held(seat), context.seen_tick(seat))).unwrap() as i32;
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.ticks == 130).then(|| Outcome::by_score(self.scores.clone()))
    }

    fn has_secrets(has_secrets: &bool) -> bool {
        *has_secrets
    }
}

fn record(seats: usize, has_secrets: bool) -> Vec<u8> {
    let setup = Setup::<Throng>::new(has_secrets, vec![(); seats]);
    let mut simulation = Simulation::new(7, &setup);
    let mut recorder = Recorder::new(7, &setup).unwrap();
    let mut players = Vec::from_iter((0..64).map(RandomPlayer::new));
    while !simulation.is_over() {
        let tick = simulation.tick().0;
        for (seat, player) in simulation.seats().zip(&mut players) {
            let pressed = player.tick(60);
            simulation.hold(seat, if seat == Seat(63) { player.steer(tick * 16) } else { pressed });
            if has_secrets && tick == u32::from(seat.0) {
                simulation.set_lag(seat, seat.0);
            }
        }
        let changes = simulation.take_staged();
        recorder.run(&mut simulation, &changes);
    }
    recorder.finish(Ending::Result, simulation.state().outcome().as_ref())
}

#[test]
fn the_golden_replay_of_a_crowd_verifies_and_is_what_this_release_writes() {
    let golden = include_bytes!("golden/v2-crowd.replay");
    let Verdict::Ok(_, Some(outcome)) = Replay::verify::<Throng>(golden).verdict else { panic!() };
    assert_eq!(outcome.standings().len(), 64);
    assert!(record(64, true) == golden);
    assert_eq!(Replay::read(golden).unwrap().tape(Seat(63)).unwrap().unwrap().tick_count(), 130);
}

#[test]
fn only_a_match_that_needs_version_2_is_written_in_it() {
    let versions = [(16, false), (17, false), (2, true)].map(|(seats, has_secrets)| {
        let bytes = record(seats, has_secrets);
        assert!(matches!(Replay::verify::<Throng>(bytes.clone()).verdict, Verdict::Ok(..)));
        bytes[4]
    });
    assert_eq!(versions, [1, 2, 2]);
}

#[test]
fn an_hour_of_64_players_who_never_rest_any_axis_or_finger_fits() {
    let mut recorder = Recorder::new(7, &Setup::<Throng>::new(true, [(); 64])).unwrap();
    let start = recorder.bookmark().offset;
    for tick in (0..60).map(Tick) {
        let mut actions = Vec::from_iter((0..8).map(|index| Action::Axis(index, 1)));
        if tick.0 % 6 == 0 {
            actions.extend([Action::Toggle(1), Action::Lag(9)]);
        }
        let of_seat =
            |seat| actions.iter().cloned().map(move |action| Change { tick, seat, action });
        recorder.tick(&Vec::from_iter(Seat::all(64).flat_map(of_seat)));
    }
    recorder.seal(0);
    // Each second is a chunk of its own.
    let hour = 3600 * (recorder.bookmark().offset - start);
    assert!((Replay::MAX_BYTES..Replay::MAX_LARGE_BYTES * 9 / 10).contains(&hour), "{hour}");
}

#[test]
fn version_2_has_the_larger_limit() {
    let mut bytes = record(17, false);
    bytes.resize(Replay::MAX_BYTES + 1, 0);
    assert!(matches!(Replay::read(bytes.clone()), Err(ReplayError::Damaged(..))));
    bytes.resize(Replay::MAX_LARGE_BYTES + 1, 0);
    assert_eq!(Replay::read(bytes).unwrap_err(), ReplayError::TooLarge);
}
