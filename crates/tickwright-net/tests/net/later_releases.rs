//! This release beside others: the first, which skips nothing, and a later one that is made up.

use tickwright_core::internal::Reader;
use tickwright_net::{Client, CloseReason, Feed, Link};

use crate::bench::{Bench, HEARTBEAT, controls, part, ticket};
use crate::games::{Key, Tally};
use crate::table::ms;

/// The hello of a client that can skip optional kinds.
const HELLO: &[u8] = &[1, 0x81, 0x80, 0x80, 0x80, 0x08];
/// The hello of a later client, which can also do thirty things that are not yet invented.
const LATER_HELLO: &[u8] = &[1, 0xff, 0xff, 0xff, 0xff, 0x0f];
/// The welcome of a room that can skip optional kinds.
const WELCOME: &[u8] = &[0x40, 1];

fn is_optional(message: &[u8]) -> bool {
    (0x40..0x80).contains(&message[0])
}

/// A part of a kind that a later client might send. Its body would mean "leave" if it were read.
fn later_part(kind: u8) -> Vec<u8> {
    part(kind, 200, &[6; 200])
}

/// Plays a real client in seat 0 for two seconds, with one press. `from_room` gives what the client
/// receives in place of each message of the room. Returns all that the client sent.
fn play(
    bench: &mut Bench<Tally>,
    client: &mut Client<Tally>,
    from_room: impl Fn(Vec<u8>) -> Vec<Vec<u8>>,
) -> Vec<Vec<u8>> {
    bench.sit(0, Feed::Inputs);
    bench.sit(1, Feed::Inputs);
    client.poll_link(bench.now);
    let mut sent = Vec::new();
    for wake in 0..120 {
        bench.wake(1);
        for message in bench.take(0).into_iter().flat_map(&from_room) {
            client.handle_message(bench.now, &message);
        }
        client.hold(Key { down: wake >= 30, ..Key::default() });
        client.advance(bench.now);
        if let Some(message) = client.poll_message() {
            bench.send(0, message);
            sent.push(message.to_vec());
        }
    }
    sent
}

#[track_caller]
fn assert_press_came_back(client: &Client<Tally>) {
    assert_eq!((client.link(), client.stats().desyncs), (Link::Open, 0));
    assert_eq!(client.confirmed().unwrap().1.counts, [1, 0]);
}

#[test]
fn a_client_says_hello_once_and_otherwise_only_what_a_room_of_the_first_release_reads() {
    let mut client = Client::new(Feed::Inputs);
    let no_welcome = |message: Vec<u8>| if is_optional(&message) { vec![] } else { vec![message] };
    let sent = play(&mut Bench::empty(), &mut client, no_welcome);
    assert_press_came_back(&client);

    // To such a room the hello is a heartbeat, and the one behind it puts the round trip right.
    let mut second = Reader::new(&sent[1]);
    assert_eq!((second.byte(), second.u32()), (Ok(1), Ok(0x8000_0001)));
    assert_eq!(second.byte(), Ok(1));
    assert!(second.u32().unwrap() < 100 && second.is_empty());
    assert_eq!(sent.iter().filter(|message| message.starts_with(HELLO)).count(), 1);
    assert!(sent.iter().all(|message| (1..=8).contains(&message[0])));
}

#[test]
fn a_client_says_hello_again_on_each_new_connection() {
    let mut client = Client::<Tally>::new(Feed::Inputs);
    for now in [ms(0), ms(5000)] {
        client.poll_link(now);
        client.handle_message(now, &[0]);
        client.advance(now);
        assert_eq!(client.poll_message(), Some(HEARTBEAT));
        client.advance(now);
        assert_eq!(client.poll_message(), Some(&[HELLO, HEARTBEAT].concat()[..]));
        client.handle_close(now, CloseReason::Restarting.code(), "");
    }
}

#[test]
fn a_client_plays_on_through_a_later_rooms_optional_messages() {
    let mut client = Client::new(Feed::Inputs);
    play(&mut Bench::empty(), &mut client, |message| {
        let later_welcome = vec![0x40, 0xff, 0x7f, 1, 2, 3];
        let more_of_the_status = [&[0x7e][..], b"teams"].concat();
        vec![later_welcome, message, more_of_the_status, vec![0x7f]]
    });
    assert_press_came_back(&client);
}

#[test]
fn a_client_stops_at_a_kind_that_it_does_not_know_and_may_not_skip() {
    for kind in [6, 0x3f] {
        let mut client = Client::<Tally>::new(Feed::Inputs);
        client.poll_link(ms(0));
        client.handle_message(ms(0), &[kind]);
        let closed = client.poll_status().unwrap().closed.unwrap();
        assert_eq!(closed.reason, CloseReason::BadMessage);
    }
}

#[test]
fn a_room_welcomes_each_client_that_can_skip_once_and_no_other() {
    let mut bench = Bench::<Tally>::playing();
    let cannot_skip = [1, 0x82, 0x80, 0x80, 0x80, 0x08];
    for spectator in 2..=4 {
        bench.connect(spectator, None, Feed::Snapshots);
    }
    for _ in 0..2 {
        for (peer, message) in
            [HELLO, HEARTBEAT, LATER_HELLO, HEARTBEAT, &cannot_skip].iter().enumerate()
        {
            bench.send(peer, message);
        }
        bench.wake(60);
    }
    let optional = [0, 1, 2, 3, 4].map(|peer| {
        let messages = bench.take(peer);
        assert!(messages.len() > 2);
        messages.into_iter().filter(|message| is_optional(message)).collect::<Vec<_>>()
    });
    assert_eq!(optional, [&[WELCOME][..], &[], &[WELCOME], &[], &[]]);
    assert!(bench.closed.is_empty());
}

#[test]
fn a_hello_is_not_taken_for_a_round_trip() {
    let mut bench = Bench::<Tally>::playing();
    bench.send(0, &[1, 42]);
    bench.send(0, HELLO);
    assert_eq!(bench.room.report(|_| None).seats[0].ping_ms, Some(42));
}

#[test]
fn a_room_skips_a_later_clients_optional_parts_and_reads_those_behind_them() {
    let mut bench = Bench::<Tally>::playing();
    bench.connect(2, None, Feed::Snapshots);
    bench.send(2, &[LATER_HELLO, &later_part(0x40)].concat());
    bench.send(0, LATER_HELLO);
    bench.send(0, &[later_part(0x40), controls(10, 1, 0), later_part(0x7f)].concat());
    bench.wake(1);
    assert_eq!(bench.state().counts, [1, 0]);
    assert!(bench.closed.is_empty());
}

#[test]
fn a_room_refuses_a_part_that_it_may_not_or_cannot_skip() {
    let invalid = "bad message: it has an invalid kind of message";
    let cases = [
        (HELLO, later_part(9), invalid),
        (HELLO, later_part(0x3f), invalid),
        (HELLO, later_part(0x80), invalid),
        (HEARTBEAT, later_part(0x40), invalid),
        (HELLO, later_part(0x40)[..100].to_vec(), "bad message: it is cut short"),
    ];
    for (first, second, why) in cases {
        let mut bench = Bench::<Tally>::playing();
        bench.send(0, first);
        bench.send(0, &second);
        assert_eq!(bench.closed, [(0, (CloseReason::BadMessage, why.into()))].into());
    }
}

#[test]
fn what_one_connection_can_do_is_not_assumed_of_the_next_in_its_seat() {
    let mut bench = Bench::<Tally>::playing();
    bench.send(0, HELLO);
    bench.connect(2, Some(ticket(0)), Feed::Inputs);
    bench.send(2, &later_part(0x40));
    assert_eq!(bench.reason(2), Some(CloseReason::BadMessage));
}
