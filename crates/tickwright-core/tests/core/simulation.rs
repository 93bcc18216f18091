use proptest::prelude::*;
use tickwright_core::internal::{Action, Change, Emitted, Payload, pack, unpack};
use tickwright_core::{Axis, Game, Mpx, Presence, Rng, Seat, Setup, Simulation, Tick, Viewer};

use crate::race::{Event, FINISH, Pad, Race};

const A: Seat = Seat(0);
const B: Seat = Seat(1);
const FREE: Seat = Seat(2);

const RUN: Pad = Pad { run: true, jump: false, steer: Axis::new(0) };
const JUMP: Pad = Pad { run: false, jump: true, steer: Axis::new(0) };

fn race(seed: u64) -> Simulation<Race> {
    let mut setup = Setup::new(0, ["a".into(), "b".into()]);
    setup.seats.push(None);
    Simulation::new(seed, &setup)
}

fn presences(race: &Simulation<Race>) -> Vec<Presence> {
    race.state().runners.iter().map(|runner| runner.presence).collect()
}

fn emitted(race: &mut Simulation<Race>) -> Vec<Emitted<Event>> {
    let changes = race.take_staged();
    let mut events = Vec::new();
    race.run(&changes, Some(&mut events));
    events
}

fn hold_at_random(race: &mut Simulation<Race>, rng: &mut Rng) {
    for seat in race.seats() {
        let steer = Axis::new(rng.range(-127..=127) as i8);
        race.hold(seat, Pad { run: rng.chance(50), jump: rng.chance(50), steer });
    }
}

#[test]
fn controls_stay_held_and_an_edge_lasts_one_tick() {
    let mut race = race(1);
    race.hold(B, Pad { steer: Axis::MIN, ..JUMP });
    assert_eq!([race.step(), race.step()], [vec![Event::Jumped(B)], vec![]]);
    race.hold(B, Pad::default());
    assert_eq!([race.step(), race.step()], [vec![Event::Landed(B)], vec![]]);
    let sideways: Vec<Mpx> = race.state().runners.iter().map(|runner| runner.y).collect();
    assert_eq!((race.tick(), sideways), (Tick(4), vec![Mpx::ZERO, Mpx::px(-2), Mpx::ZERO]));
}

#[test]
fn the_last_hold_before_a_step_wins_and_spares_other_requests() {
    let mut race = race(1);
    race.hold(A, JUMP);
    race.hold(B, JUMP);
    race.command(A, &3);
    race.hold(A, Pad::default());
    assert_eq!(race.step(), [Event::Cheered(A, 3), Event::Jumped(B)]);
}

#[test]
fn a_command_reaches_its_seat_on_one_tick() {
    let mut race = race(1);
    race.command(B, &200);
    assert_eq!([race.step(), race.step()], [vec![Event::Cheered(B, 200)], vec![]]);
}

#[test]
fn a_command_of_another_type_or_a_seat_outside_the_match_is_ignored() {
    let mut untouched = race(1);
    let mut race = race(1);
    let mut events = Vec::new();
    let change = |seat, action| Change { tick: Tick(0), seat, action };
    let not_a_command = Action::Command(Payload::of(&"text").unwrap());
    race.run(&[change(A, not_a_command), change(Seat(9), Action::Toggle(3))], Some(&mut events));
    untouched.step();
    assert_eq!((race.state(), events), (untouched.state(), vec![]));
}

#[test]
fn presence_starts_from_the_setup_and_lasts_until_it_changes() {
    let mut race = race(1);
    race.step();
    assert_eq!(presences(&race), [Presence::Present, Presence::Present, Presence::Empty]);
    race.set_presence(A, Presence::Absent);
    race.set_presence(B, Presence::Left);
    race.step();
    race.step();
    assert_eq!(presences(&race), [Presence::Absent, Presence::Left, Presence::Empty]);
}

#[test]
fn a_join_brings_its_options_once_and_makes_the_seat_present() {
    let mut race = race(1);
    race.join(FREE, &"late".into());
    race.step();
    assert_eq!(std::mem::take(&mut race.state_mut().runners[2].name), "late");
    race.step();
    assert_eq!(race.state().runners[2].name, "");
    assert_eq!(presences(&race), [Presence::Present; 3]);
}

#[test]
fn an_event_key_follows_the_happening_and_not_its_tick_or_details() {
    let mut race = race(1);
    let mut cheer = |seat, volume| {
        race.command(seat, &volume);
        emitted(&mut race).remove(0)
    };
    let first = cheer(A, 1);
    let again = cheer(A, 2);
    let other = cheer(B, 1);
    assert_eq!((first.tick, again.tick), (Tick(0), Tick(1)));
    assert_eq!(first.key, again.key);
    assert_ne!(first.key, other.key);
}

#[test]
fn an_event_for_one_seat_reaches_nobody_else() {
    let mut race = race(1);
    race.hold(A, JUMP);
    race.command(A, &1);
    let viewers = [Viewer::Seat(A), Viewer::Seat(B), Viewer::Spectator];
    let heard =
        emitted(&mut race).into_iter().map(|event| viewers.map(|v| event.audience.includes(v)));
    assert_eq!(Vec::from_iter(heard), [[true, true, true], [true, false, false]]);
}

#[test]
fn a_view_conceals_a_copy() {
    let race = race(1);
    let names = |race: &Race| String::from_iter(race.runners.iter().map(|r| r.name.as_str()));
    assert_eq!(race.view(Viewer::Seat(B), names), "b");
    assert_eq!(race.view(Viewer::Spectator, names), "");
    assert_eq!(names(race.state()), "ab");
}

#[test]
fn the_rules_do_not_run_after_the_outcome() {
    let mut race = race(1);
    race.state_mut().runners[1].x = FINISH - Mpx(1);
    race.hold(B, RUN);
    assert!(!race.is_over());
    race.step();
    assert!(race.is_over());
    assert_eq!(race.state().outcome().unwrap().winners(), [B]);

    let last = race.state().clone();
    race.hold(A, JUMP);
    assert_eq!(race.step(), []);
    assert_eq!((race.state(), race.tick()), (&last, Tick(2)));
    assert!(Simulation::<Race>::new(1, &Setup::new(1000, ["a".into(), "b".into()])).is_over());
}

#[test]
fn run_next_takes_only_the_changes_that_are_due() {
    let jump = |tick| Change { tick: Tick(tick), seat: A, action: Action::Toggle(0b10) };
    let mut race = race(1);
    let changes = [jump(1), jump(3), jump(9)];
    let mut events = Vec::new();
    let rest = (0..5).fold(&changes[..], |rest, _| race.run_next(rest, Some(&mut events)));
    let events: Vec<_> = events.into_iter().map(|emitted| (emitted.tick, emitted.event)).collect();
    assert_eq!(events, [(Tick(1), Event::Jumped(A)), (Tick(3), Event::Landed(A))]);
    assert_eq!(rest, [jump(9)]);
}

#[test]
fn a_seed_and_inputs_give_the_same_hash_in_every_build() {
    let play = |seed| {
        let mut race = race(seed);
        let mut rng = Rng::new(5);
        for _ in 0..600 {
            hold_at_random(&mut race, &mut rng);
            race.step();
        }
        race.hash()
    };
    assert_eq!(play(1), 0xb952_18be_119e_20e1);
    assert_ne!(play(2), play(1));
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// The runners draw from one generator, so any change in their order would show.
    #[test]
    fn the_order_in_which_inputs_arrive_does_not_matter(
        seed: u64,
        arrival in Just(vec![0u8, 1, 2]).prop_shuffle(),
    ) {
        let mut in_order = race(seed);
        let mut shuffled = race(seed);
        let mut rng = Rng::new(seed);
        for _ in 0..10 {
            hold_at_random(&mut in_order, &mut rng);
            let mut changes = in_order.clone().take_staged();
            changes.sort_by_key(|change| arrival[change.seat.index()]);
            let mut events = Vec::new();
            shuffled.run(&changes, Some(&mut events));
            prop_assert_eq!(emitted(&mut in_order), events);
            prop_assert_eq!(in_order.state(), shuffled.state());
        }
    }

    #[test]
    fn a_copy_made_mid_match_plays_on_alike(seed: u64) {
        let mut original = race(seed);
        let mut rng = Rng::new(seed);
        let mut bytes = Vec::new();
        hold_at_random(&mut original, &mut rng);
        original.step();
        pack(&original, &mut bytes)?;
        let mut rewound = race(0);
        rewound.clone_from(&original);

        let play_on = |mut race: Simulation<Race>| {
            let held_over = race.step();
            hold_at_random(&mut race, &mut rng.clone());
            (held_over, race.step(), race.tick(), race.hash())
        };
        let expected = play_on(original);
        prop_assert_eq!(&play_on(unpack(&bytes)?), &expected);
        prop_assert_eq!(&play_on(rewound), &expected);
    }
}
