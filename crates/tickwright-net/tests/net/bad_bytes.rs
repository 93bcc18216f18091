//! Whatever a peer sends, the other end neither panics nor hangs, and only that peer suffers.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use tickwright_net::{Client, CloseReason, Feed, Link, LinkAction, Pacing, RoomSpec};

use crate::bench::{Bench, HEARTBEAT, controls, part};
use crate::games::{Key, Tally};
use crate::table::ms;

type Messages = Vec<Vec<u8>>;

#[derive(Clone, Debug)]
enum Mutation {
    Set(u8),
    Insert(Vec<u8>),
    Truncate,
    Replace(Vec<u8>),
    Repeat,
    Drop,
}

fn mutations() -> impl Strategy<Value = Vec<(Index, Index, Mutation)>> {
    let mutation = prop_oneof![
        4 => any::<u8>().prop_map(Mutation::Set),
        1 => vec(any::<u8>(), 1..6).prop_map(Mutation::Insert),
        // The largest number that a tick or a length can be.
        1 => Just(Mutation::Insert(vec![0xff, 0xff, 0xff, 0xff, 0x0f])),
        1 => Just(Mutation::Truncate),
        1 => vec(any::<u8>(), 0..200).prop_map(Mutation::Replace),
        1 => Just(Mutation::Repeat),
        1 => Just(Mutation::Drop),
    ];
    vec((any::<Index>(), any::<Index>(), mutation), 1..4)
}

fn mutate(mut messages: Messages, mutations: Vec<(Index, Index, Mutation)>) -> Messages {
    for (which, place, mutation) in mutations {
        let index = which.index(messages.len());
        let message = &mut messages[index];
        let at = place.index(message.len() + 1);
        match mutation {
            Mutation::Set(byte) => drop(message.splice(at.saturating_sub(1)..at, [byte])),
            Mutation::Insert(bytes) => drop(message.splice(at..at, bytes)),
            Mutation::Truncate => message.truncate(at),
            Mutation::Replace(bytes) => *message = bytes,
            Mutation::Repeat => messages.insert(index, messages[index].clone()),
            Mutation::Drop => drop(messages.remove(index)),
        }
    }
    messages
}

fn honest_client() -> Messages {
    let command = part(3, 30, &[1, 2]);
    let report = part(7, 9, &[1, 2, b'h', b'i']);
    vec![
        HEARTBEAT.into(),
        controls(12, 1, 5),
        command,
        vec![4],
        report,
        controls(40, 0, 0),
        vec![5],
        vec![8, 0],
        // A hello, and then an optional part.
        part(1, 0x8000_0001, HEARTBEAT),
        part(0x40, 2, b"hi"),
    ]
}

/// What a room sends through a short match, with a desync in it on the `inputs` feed.
fn honest_room(feed: Feed) -> Messages {
    let mut spec = RoomSpec::<Tally<20, 2>>::default();
    spec.settings = 15;
    let mut bench = Bench::new(spec, Pacing::default());
    for peer in 0..2 {
        bench.sit(peer, feed);
    }
    for tick in (0..48).step_by(6) {
        bench.send(0, HEARTBEAT);
        bench.send(1, &controls(tick, (tick / 6 % 2) as u8, tick as i8));
        if tick == 24 {
            bench.send(0, &[4]);
        }
        bench.wake(6);
    }
    bench.take(0)
}

/// Plays `messages` to a client that is in use, and returns why it stopped, if it did.
fn receive(messages: &Messages) -> Option<CloseReason> {
    let mut client = Client::<Tally<20, 2>>::new(Feed::Inputs);
    client.poll_link(ms(0));
    for (step, message) in (0..).zip(messages) {
        client.handle_message(ms(step * 70), message);
        client.hold(Key { down: step % 2 == 0, ..Key::default() });
        client.advance(ms(step * 70 + 30));
        client.poll_message();
        assert!(client.frame().is_none_or(|frame| frame.tick.is_finite()));
        assert!(client.stats().ping_ms.is_none_or(f64::is_finite));
    }
    let closed = client.poll_status().unwrap().closed?;
    assert!(closed.message.starts_with("the server sent a bad message: it "));
    assert_eq!((client.link(), client.poll_link(ms(0))), (Link::Closed, Some(LinkAction::HangUp)));
    Some(closed.reason)
}

#[test]
fn the_messages_are_accepted_until_they_are_mutated() {
    let mut bench = Bench::<Tally>::playing();
    for message in honest_client().iter() {
        bench.send(0, message);
    }
    assert_eq!(bench.reason(0), None);
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let mut messages = honest_room(feed);
        assert_eq!(receive(&messages), None);
        messages[1].pop();
        assert_eq!(receive(&messages), Some(CloseReason::BadMessage));
    }
}

#[test]
fn a_client_refuses_an_age_from_before_the_match_began() {
    let mut bench = Bench::<Tally<20, 2>>::empty();
    bench.sit(0, Feed::Inputs);
    bench.sit(1, Feed::Inputs);
    bench.wake(1);
    let start = bench.take(0);
    let after_start = |update: &[u8]| receive(&[&start[..], &[update.to_vec()]].concat());
    // Each update reaches tick 1, and has an acknowledgement or a timing.
    assert_eq!([after_start(&[0xc1, 1]), after_start(&[0xa1, 1, 1])], [None; 2]);
    let refused = [after_start(&[0xc1, 2]), after_start(&[0xa1, 1, 2])];
    assert_eq!(refused, [Some(CloseReason::BadMessage); 2]);
}

proptest! {
    #![proptest_config(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_room_closes_only_the_sender_and_says_why(mutations in mutations()) {
        let mut bench = Bench::<Tally>::playing();
        for message in mutate(honest_client(), mutations) {
            bench.send(0, &message);
            bench.wake(2);
        }
        bench.send(1, &controls(bench.tick(), 1, 0));
        bench.wake(60);
        prop_assert_eq!((bench.reason(1), bench.state().counts[1]), (None, 1));
        if let Some((reason, text)) = bench.closed.get(&0) {
            prop_assert!(*reason == CloseReason::Left || text.starts_with("bad message: "));
        }
    }

    #[test]
    fn a_client_carries_on_or_stops_and_says_why(predicts: bool, mutations in mutations()) {
        let messages = honest_room(if predicts { Feed::Inputs } else { Feed::Snapshots });
        let reason = receive(&mutate(messages, mutations));
        prop_assert!(matches!(reason, None | Some(CloseReason::BadMessage)));
    }
}
