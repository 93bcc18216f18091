//! Rebuilding a long match from its checkpoint.

use std::cell::Cell;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, Presence, Replay, Seat, Setup, Verdict};
use tickwright_net::{Feed, Journal, Outbox, Pacing, Phase, RestoreError, Room, SavedMatch};

use crate::bench::{Bench, HEARTBEAT, ticket};
use crate::table::secs;

thread_local!(static STEPS: Cell<u32> = const { Cell::new(0) });

/// Ten ticks a second, which it counts in [`STEPS`]. Another `FACTOR` is a change of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Counted<const FACTOR: u64 = 3>(u64);

impl<const FACTOR: u64> Game for Counted<FACTOR> {
    const NAME: &'static str = "counted";
    const VERSION: u32 = 1;
    const TICK_RATE: u32 = 10;
    const SEATS: std::ops::RangeInclusive<u8> = 2..=2;

    type Controls = tickwright_toy::Pad;
    type Settings = ();
    type Options = ();
    type Command = ();
    type Event = ();

    fn new(seed: u64, _: &Setup<Self>) -> Self {
        Counted(seed)
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        STEPS.set(STEPS.get() + 1);
        let is_there = context.presence(Seat(1)) == Presence::Present;
        self.0 = self.0.wrapping_mul(FACTOR).wrapping_add(is_there.into());
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }
}

/// A duel and its journal.
struct Duel {
    bench: Bench<Counted>,
    journal: Journal,
}

impl Duel {
    fn start() -> Duel {
        let mut bench = Bench::empty();
        bench.outbox = Outbox::journaling();
        bench.sit(0, Feed::Inputs);
        bench.sit(1, Feed::Inputs);
        Duel { bench, journal: Journal::default() }
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.bench.send(0, HEARTBEAT);
            self.bench.send(1, HEARTBEAT);
            self.bench.wake(1);
            self.bench.room.save(&mut self.bench.outbox);
            let mut records = Vec::new();
            self.bench.outbox.take_journal(&mut records);
            self.journal.apply(&records, |_| {}).unwrap();
        }
    }

    /// The match, as a journal that has been written afresh has it.
    fn saved(&self, spoil: impl FnOnce(&mut Vec<u8>)) -> SavedMatch {
        let (mut records, mut afresh) = (Vec::new(), Journal::default());
        self.journal.matches().next().unwrap().write_records(&mut records);
        spoil(&mut records);
        afresh.apply(&records, |_| {}).unwrap();
        afresh.matches().next().unwrap().clone()
    }

    /// Rebuilds the room, and gives how many ticks that ran.
    fn restart(&mut self, spoil: impl FnOnce(&mut Vec<u8>)) -> u32 {
        let (before, saved) = (self.bench.state().clone(), self.saved(spoil));
        STEPS.set(0);
        self.bench.room = Room::restore(&saved, Pacing::default(), self.bench.now, || 7).unwrap();
        assert_eq!((self.bench.state(), self.bench.tick()), (&before, saved.ticks()));
        STEPS.get()
    }
}

#[test]
fn however_long_a_match_is_half_a_minute_of_it_run_again_and_its_replay_stays_whole() {
    let mut duel = Duel::start();
    for ticks in [299, 7, 333, 30_000, 45] {
        duel.play(ticks);
        assert!(duel.restart(|_| {}) < 310, "after {ticks} more ticks");
        duel.bench.connect(0, Some(ticket(0)), Feed::Inputs);
        duel.bench.connect(1, Some(ticket(1)), Feed::Inputs);
    }
    duel.bench.room.close("enough", &mut duel.bench.outbox);
    duel.play(1);
    let found = Replay::verify::<Counted>(duel.saved(|_| {}).replay());
    assert!(matches!(found.verdict, Verdict::Ok(..)) && found.ticks > 30_000, "{}", found.verdict);
}

#[test]
fn a_checkpoint_that_is_wrong_costs_only_time_and_changed_rules_are_still_noticed() {
    let mut duel = Duel::start();
    // No hash follows its checkpoint yet.
    duel.play(305);
    let changed =
        Room::<Counted<5>>::restore(&duel.saved(|_| {}), Pacing::default(), secs(0), || 7);
    assert_eq!(changed.err(), Some(RestoreError::Diverged));

    duel.play(345);
    let ticks = duel.bench.tick();
    let mut reruns = 0;
    for from_end in 1..40 {
        let spoil = |records: &mut Vec<u8>| {
            let at = records.len() - from_end;
            records[at] ^= 2;
        };
        reruns += u32::from(duel.restart(spoil) >= ticks);
    }
    assert!(reruns > 10, "{reruns}");
}

#[test]
fn the_wait_for_players_starts_when_they_can_dial() {
    let mut duel = Duel::start();
    duel.play(20);
    duel.restart(|_| {});
    let reachable = duel.bench.now + secs(600);
    duel.bench.room.restart_waits(reachable);
    duel.bench.wake_at(reachable + secs(19));
    assert_eq!(duel.bench.room.phase(), Phase::Countdown);
    duel.bench.wake_at(reachable + Duration::from_millis(20_100));
    assert_eq!(duel.bench.room.phase(), Phase::Playing);
}
