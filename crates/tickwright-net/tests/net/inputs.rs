//! What the room does with input changes, and whom it tells.

use tickwright_core::Seat;
use tickwright_net::CloseReason;
use tickwright_toy::Toy;

use crate::bench::{Bench, HEARTBEAT, controls, part};

const RIGHT: u8 = 2;
const TAG: u8 = 4;

fn buttons(bench: &Bench<Toy>) -> u8 {
    bench.room.simulation().unwrap().held(Seat(0)).buttons as u8
}

fn buttons_on_next_ticks<const N: usize>(bench: &mut Bench<Toy>) -> [u8; N] {
    [(); N].map(|()| {
        bench.wake(1);
        buttons(bench)
    })
}

fn refusal(messages: &[Vec<u8>]) -> String {
    let mut bench = Bench::<Toy>::playing();
    for message in messages {
        assert_eq!(bench.reason(0), None);
        bench.send(0, message);
    }
    assert_eq!((bench.reason(0), bench.reason(1)), (Some(CloseReason::BadMessage), None));
    bench.closed[&0].1.clone()
}

#[test]
fn a_change_lands_on_its_tick_and_silence_means_still_held() {
    let mut bench = Bench::playing();
    bench.send(0, &controls(12, RIGHT, 0));
    assert_eq!(buttons_on_next_ticks(&mut bench), [0, 0, RIGHT, RIGHT, RIGHT]);
    assert_eq!((bench.outbox.counters.inputs, bench.outbox.counters.late_inputs), (1, 0));
}

#[test]
fn a_late_press_lands_on_the_next_tick() {
    let mut bench = Bench::<Toy>::playing();
    bench.send(0, &controls(3, TAG, 0));
    bench.wake(1);
    assert_eq!(bench.state().players[0].last_tag_tick, Some(10));
    assert_eq!(bench.outbox.counters.late_inputs, 1);
}

#[test]
fn late_changes_come_in_order_one_a_button_a_tick_with_the_newest_axes() {
    let mut bench = Bench::playing();
    for (tick, held, lean) in [(1, TAG, 10), (2, 0, 20), (3, TAG, 30), (4, RIGHT, -127)] {
        bench.send(0, &controls(tick, held, lean));
    }
    let held = buttons_on_next_ticks(&mut bench);
    assert_eq!(held, [TAG | RIGHT, RIGHT, TAG | RIGHT, RIGHT, RIGHT]);
    // Leaning fully left from the first of those ticks cancels walking right.
    assert_eq!(bench.state().players[0].x.0, 0);
}

#[test]
fn controls_are_neutral_after_a_second_and_a_half_of_silence_until_the_next_word() {
    let mut bench = Bench::playing();
    bench.send(0, &controls(10, RIGHT, 0));
    bench.wake(89);
    assert_eq!(buttons_on_next_ticks(&mut bench), [RIGHT, 0]);
    bench.send(0, HEARTBEAT);
    assert_eq!(buttons_on_next_ticks(&mut bench), [RIGHT]);
}

#[test]
fn a_change_more_than_a_second_ahead_is_refused() {
    let why = refusal(&[controls(70, TAG, 0), controls(71, 0, 0)]);
    assert_eq!(why, "bad message: an input is addressed more than a second ahead");
}

#[test]
fn a_tick_sent_twice_is_refused() {
    let why = refusal(&[controls(20, TAG, 0), controls(20, 0, 0)]);
    assert_eq!(why, "bad message: an input is not addressed after the one before");
}

#[test]
fn more_than_ten_commands_a_second_are_refused() {
    let why = refusal(&[20, 26, 31].map(|tick| part(3, tick, &[1, 2])));
    assert_eq!(why, "bad message: there are more than 10 commands a second");
}

#[test]
fn what_the_game_does_not_declare_is_refused() {
    assert_eq!(refusal(&[controls(20, 8, 0)]), "bad message: it has an invalid button");
    assert_eq!(refusal(&[controls(20, 0, -128)]), "bad message: it has an invalid axis value");
    let why = refusal(&[part(3, 20, &[2, 2, 2])]);
    assert_eq!(why, "bad message: it is not one of this game's commands");
    assert_eq!(refusal(&[vec![]]), "bad message: it is cut short");
}

#[test]
fn a_change_is_passed_on_when_its_tick_is_stepped_and_not_before() {
    let mut bench = Bench::<Toy>::playing();
    bench.send(0, &controls(30, TAG, 0));
    bench.wake(20);
    assert_eq!(bench.take(1), [[0x8f, 0]], "only a confirmation, with no change in it");
    bench.wake(1);
    assert_eq!(bench.take(1), [[0x86, 0x50, 2]]);
}

#[test]
fn the_sender_hears_at_once_only_if_its_change_was_moved() {
    for (tick, messages) in [(10, 0), (9, 1)] {
        let mut bench = Bench::<Toy>::playing();
        bench.send(0, &controls(tick, TAG, 0));
        bench.wake(1);
        assert_eq!((bench.take(0).len(), bench.take(1).len()), (messages, 1));
    }
}

#[test]
fn with_nothing_to_say_there_are_four_confirmations_a_second() {
    let mut bench = Bench::<Toy>::playing();
    for _ in 0..5 {
        bench.send(0, HEARTBEAT);
        bench.send(1, HEARTBEAT);
        bench.wake(60);
        assert_eq!(bench.take(0).len(), 4);
    }
}

#[test]
fn the_order_in_which_seats_are_heard_does_not_matter() {
    let after = |order: [usize; 2]| {
        let mut bench = Bench::<Toy>::playing();
        for peer in order {
            bench.send(peer, &controls(10, TAG, 0));
        }
        bench.wake(1);
        bench.state().clone()
    };
    assert_eq!(after([0, 1]), after([1, 0]));
    assert!(after([0, 1]).players.iter().all(|player| player.score > 0));
}
