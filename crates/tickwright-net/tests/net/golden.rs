//! The bytes of every kind of message. Changing their layout needs a new `PROTOCOL_VERSION`.

use tickwright_core::RulesId;
use tickwright_net::{Client, CloseReason, Feed, Pacing, RoomSpec};
use tickwright_toy::Toy;

use crate::bench::{Bench, HEARTBEAT, controls};
use crate::games::{Key, Tally};
use crate::table::{lasting, ms};

const MATCH_ID: &str = "24 60 60 60 60 60 60 60 60 60 60 60 60 60 60 c2 01 c4 01 5a 62";
/// The name; not a bot, present, and not asking for a rematch.
const PLAYER_1: &str = "10 a0 01 d8 01 c2 01 f2 01 ca 01 e4 01 40 62 00 02 00";

fn hex(messages: Vec<Vec<u8>>) -> Vec<String> {
    let hex =
        |bytes: &Vec<u8>| Vec::from_iter(bytes.iter().map(|it| format!("{it:02x}"))).join(" ");
    messages.iter().map(hex).collect()
}

#[test]
fn a_status_and_an_idle() {
    let mut bench = Bench::<Tally>::empty();
    bench.sit(0, Feed::Inputs);
    bench.wake(1);
    let status = [
        "01",
        MATCH_ID,
        "02 02 00 00 00", // epoch 1, seat 0, waiting, no countdown
        "04",             // two seats
        PLAYER_1,
        "00 00 00 00", // an empty seat
        "00 00",       // no rematch, no result
    ];
    assert_eq!(hex(bench.take(0)), ["00", &status.join(" ")]);
}

#[test]
fn a_status_with_a_result() {
    let mut spec = lasting::<false>(1);
    spec.seats = 1;
    let mut bench = Bench::<Toy>::new(spec, Pacing::default());
    bench.sit(0, Feed::Inputs);
    bench.wake(2);
    let status = [
        "01",
        MATCH_ID,
        "02 02 00 06 00", // epoch 1, seat 0, ended, no countdown
        "02",             // one seat
        PLAYER_1,
        "02 02 00", // a rematch can be had; there is a result, which the rules gave
        "02 02 00", // one standing: first, with no score
        "02 00",    // one winner: seat 0
        "02 10 a0 01 d8 01 c2 01 f2 01 ca 01 e4 01 40 62", // one name
        "00",       // not stored
    ];
    assert_eq!(hex(bench.take(0)).pop().unwrap(), status.join(" "));
}

#[test]
fn the_inputs_feed() {
    let mut bench = Bench::<Tally>::empty();
    (0..2).for_each(|peer| bench.sit(peer, Feed::Inputs));
    bench.wake(1);
    assert_eq!(hex(bench.take(0))[2..], ["02 38 00 0b 10 04 80 02 04 02"]);
    bench.wake(49);
    bench.take(0);
    bench.send(0, &controls(52, 1, -2));
    bench.send(1, &[3, 55, 1, 2]);
    bench.wake(22);
    let updates = [
        "a5 01 01",                         // 5 ticks; message 1 was in time for the last
        "c6 04 20 00 00 20 fe 31 2d 01 02", // 6 ticks; a button, an axis and a command
        "9f 00 bc 81 e5 45",                // 15 ticks and a hash
    ];
    assert_eq!(hex(bench.take(0)), updates);
}

#[test]
fn the_snapshots_feed() {
    let mut bench = Bench::<Tally>::playing();
    bench.connect(2, None, Feed::Snapshots);
    bench.wake(1);
    bench.send(1, &controls(13, 1, 0));
    bench.wake(4);
    assert_eq!(
        hex(bench.take(2))[1..],
        ["03 0b 02 06 00 00", "82 00 00", "82 00 01 02 02 02 01 02"]
    );
}

#[test]
fn what_a_client_sends() {
    let mut spec = RoomSpec::<Tally<60, 2>>::default();
    spec.settings = 50;
    let (mut bench, mut client) =
        (Bench::new(spec, Pacing::default()), Client::<Tally<60, 2>>::new(Feed::Inputs));
    (0..2).for_each(|peer| bench.sit(peer, Feed::Inputs));
    client.poll_link(ms(0));
    let mut sent = Vec::new();
    for wake in 0..130 {
        bench.wake(1);
        bench.take(0).iter().for_each(|message| client.handle_message(bench.now, message));
        match wake {
            10 => client.hold(Key { down: true, tilt: tickwright_core::Axis::MIN }),
            20 => client.command(&true).unwrap(),
            126 => client.rematch(Some(())).unwrap(),
            127 => client.rematch(None).unwrap(),
            128 => client.leave(),
            _ => {}
        }
        client.advance(bench.now);
        if let Some(message) = client.poll_message() {
            bench.send(0, message);
            sent.push(message.to_vec());
        }
    }
    assert_eq!(sent[0], HEARTBEAT);
    sent.retain(|message| message[0] != 1);
    let report = "07 3c 01 11 63 6f 75 6e 74 73 5b 31 5d 3a 20 31 20 21 3d 20 30";
    assert_eq!(hex(sent), ["02 0d 01 81", "03 16 01 02", "04", report, "04", "08 00", "05", "06"]);
}

#[test]
fn the_query_and_the_close_codes() {
    use CloseReason::*;
    let query = Client::<Toy>::new(Feed::Snapshots).socket_query();
    assert_eq!(query, format!("protocol=1&rules={}&feed=snapshots", RulesId::of::<Toy>()));
    #[rustfmt::skip]
    let reasons = [
        BadMessage, TooLarge, TooFast, TooSlow, Silent, BadTicket, NoSuchRoom, TakenOver, Reload,
        RoomFull, RoomClosed, Left, Restarting, Unreachable,
    ];
    for (code, reason) in (4000..).zip(reasons) {
        assert_eq!((reason.code(), CloseReason::from_code(code)), (code, Some(reason)));
    }
}
