//! What a socket may say, and how it ends.

use std::net::Shutdown;

use serde_json::json;
use tickwright_net::CloseReason::{BadMessage, Left, Reload, TooLarge};
use tickwright_net::{Client, Feed};
use tickwright_toy::Toy;
use tungstenite::Message;

use crate::harness::{HEARTBEAT, LEAVE, TestServer, Wire, frame};

#[test]
fn a_bad_message_closes_that_one_socket_with_a_reason() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({}));
    let (guest, mut bystander) = (server.join(&room), server.player(&room));
    let header_of_an_exabyte = [&[0x82, 0xff, 0x10][..], &[0; 11]].concat();
    for (bytes, reason, cause) in [
        (frame(0x82, &[2, 0x80]), BadMessage, "bad message"),
        (frame(0x82, &[]), BadMessage, "bad message"),
        (frame(0x82, &[0xee, 1, 2]), BadMessage, "kind of message"),
        (frame(0x81, b"hello"), BadMessage, "text"),
        (b"GET / HTTP/1.1\r\n\r\n".to_vec(), BadMessage, "WebSocket frame"),
        (frame(0x82, &[1; 4097]), TooLarge, "4096"),
        (frame(0x82, &[1; 65_000]), TooLarge, "4096"),
        ([frame(0x02, &[1; 4000]), frame(0x80, &[1; 98])].concat(), TooLarge, "4096"),
        (header_of_an_exabyte, TooLarge, "4096"),
    ] {
        let mut wire = server.wire(&guest).admitted();
        bystander.play(1);
        wire.write(&bytes);
        wire.assert_closed(reason, cause);
    }
    bystander.play(5);
    bystander.assert_undisturbed();
    server.await_counts(1, 1);
}

#[test]
fn messages_of_the_largest_size_are_read_however_many_arrive_together() {
    let server = TestServer::<Toy>::start();
    let mut wire = server.wire(&server.create(json!({})));
    wire.write(&frame(0x82, &HEARTBEAT.repeat(2048)).repeat(100));
    wire.assert_open();
}

#[test]
fn a_frame_that_arrives_in_pieces_is_put_together() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({}));
    let (mut wire, mut clock) = (server.wire(&room), server.wire(&room.watching()));
    for byte in frame(0x82, &[HEARTBEAT, LEAVE].concat()) {
        // The shard has read its sockets by the time that it answers.
        clock.assert_open();
        wire.write(&[byte]);
    }
    wire.assert_closed(Left, "left");
}

#[test]
fn a_message_sent_with_the_handshake_is_heard() {
    let server = TestServer::<Toy>::start();
    let (room, query) = (server.create(json!({})), TestServer::<Toy>::query());
    Wire::open(server.address, &room, &query, &frame(0x82, LEAVE)).assert_closed(Left, "left");
}

#[test]
fn a_goodbye_is_answered_and_a_socket_that_ends_mid_frame_is_dropped() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({})).watching();
    let (mut polite, mut abrupt) = (server.wire(&room).admitted(), server.wire(&room).admitted());
    server.await_counts(1, 2);
    polite.0.close(None).unwrap();
    assert!(
        matches!(polite.next_control(), Message::Close(Some(it)) if u16::from(it.code) == 1000)
    );
    drop(polite);

    abrupt.write(&frame(0x82, HEARTBEAT)[..7]);
    abrupt.0.get_ref().shutdown(Shutdown::Write).unwrap();
    let mut rest = std::iter::from_fn(|| abrupt.0.read().ok());
    assert!(rest.all(|message| message.is_binary()), "it was kept until it counted as silent");
    server.await_counts(1, 0);
}

#[test]
fn a_page_with_other_rules_or_another_protocol_is_told_to_reload() {
    let server = TestServer::<Toy>::start();
    let (room, ours) = (server.create(json!({})), TestServer::<Toy>::query());
    let other_rules = Client::<Toy<false, 2>>::new(Feed::Inputs).socket_query();
    for query in [other_rules, ours.replace("protocol=", "protocol=9"), String::new()] {
        Wire::open(server.address, &room, &query, &[]).assert_closed(Reload, "reload");
    }
    let no_such_feed = ours.replace("snapshots", "gossip");
    Wire::open(server.address, &room, &no_such_feed, &[]).assert_closed(BadMessage, "feed");
}

#[test]
fn sockets_that_come_and_go_are_never_mistaken_for_each_other() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({ "bots": [{ "level": 0 }] }));
    let mut player = server.player(&room);
    for _ in 0..10 {
        let passing = server.create(json!({ "bots": [{ "level": 0 }] }));
        let mut leaver = server.wire(&passing).admitted();
        leaver.send(LEAVE);
        drop([server.wire(&room.watching()), server.wire(&room.watching()).admitted()]);
        leaver.assert_closed(Left, "left");
        server.wire(&room.watching()).assert_open();
        player.pump();
    }
    player.play(5);
    player.assert_undisturbed();
    server.await_counts(1, 1);
}
