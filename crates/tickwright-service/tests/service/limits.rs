//! Past a limit the answer names it, and nobody else is harmed.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;
use tickwright_core::Presence;
use tickwright_net::CloseReason;
use tickwright_toy::Toy;

use crate::harness::{Answer, HEARTBEAT, LEAVE, Quick, TestServer, at_once, frame, request};

/// Sends the start of a request to make a room.
fn begin(server: &TestServer<Toy>, rest: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address).unwrap();
    stream
        .write_all(format!("POST /api/rooms HTTP/1.1\r\nhost: game\r\n{rest}").as_bytes())
        .unwrap();
    stream
}

#[test]
fn a_burst_after_a_stall_passes_and_a_flood_does_not() {
    let server = TestServer::<Toy>::start();
    let mut wire = server.wire(&server.create(json!({})));
    wire.write(&frame(0x82, HEARTBEAT).repeat(5 * 240));
    wire.assert_open();
    wire.write(&frame(0x82, HEARTBEAT).repeat(20_000));
    wire.assert_closed(CloseReason::TooFast, "240");
}

#[test]
fn the_rate_limit_can_be_turned_off() {
    let server = TestServer::<Toy>::with(|config| config.host.rate_limit = false);
    let mut wire = server.wire(&server.create(json!({})));
    wire.write(&frame(0x82, HEARTBEAT).repeat(20_000));
    wire.assert_open();
}

#[test]
fn a_client_that_stops_reading_is_closed_and_the_other_loses_nothing() {
    let server = TestServer::<Quick>::start();
    let room = server.create(json!({ "settings": { "noise": 2000 } }));
    let (mut deaf, mut other) = (server.wire(&server.join(&room)).admitted(), server.player(&room));
    other.play(1);
    let mut frames = 0..;
    other.until("the deaf one is cut off", |other| {
        if frames.next().unwrap() % 50 == 0 {
            deaf.send(HEARTBEAT);
        }
        other.presence(1) == Some(Presence::Absent)
    });

    deaf.assert_closed(CloseReason::TooSlow, "256 KiB");
    other.play(240);
    other.assert_undisturbed();
}

#[test]
fn a_silent_link_is_closed_and_let_go_though_it_never_hangs_up() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({}));
    let (mut silent, mut idle) =
        (server.wire(&server.join(&room)).admitted(), server.player(&room));
    idle.play(1);
    idle.until("the silent one is cut off", |idle| idle.presence(1) == Some(Presence::Absent));
    idle.assert_undisturbed();
    drop(idle);

    // Read past the library, which would answer the close frame.
    let mut heard = Vec::new();
    silent.0.get_mut().read_to_end(&mut heard).unwrap();
    let goodbye =
        tickwright_host::close_frame(CloseReason::Silent, "nothing was heard for 8 seconds");
    assert!(heard.ends_with(&goodbye));
    server.await_counts(1, 0);
}

#[test]
fn a_json_request_may_be_64_kib() {
    let server = TestServer::<Toy>::start();
    let padded = |length: usize| format!("{{}}{}", " ".repeat(length - 2));
    assert_eq!(request(server.address, "POST /api/rooms", &[], &padded(65_536)).status, 201);

    let declared = begin(&server, "content-length: 65537\r\n\r\n");
    Answer::read(&declared).assert_problem(413, "too_large", "64 KiB");
    let chunk = format!("transfer-encoding: chunked\r\n\r\n10001\r\n{}", padded(65_537));
    Answer::read(&begin(&server, &chunk)).assert_problem(413, "too_large", "64 KiB");
}

#[test]
fn a_broken_body_is_not_called_too_large() {
    let server = TestServer::<Toy>::start();
    let garbled = begin(&server, "transfer-encoding: chunked\r\n\r\nzz\r\n");
    Answer::read(&garbled).assert_problem(400, "invalid_request", "chunked");
}

#[test]
fn a_slow_sender_runs_out_of_time_and_holds_nobody_up() {
    let server = TestServer::<Toy>::start();
    let (mut in_head, in_body) =
        (begin(&server, "conte"), begin(&server, "content-length: 2\r\n\r\n{"));
    server.create(json!({}));

    Answer::read(&in_body).assert_problem(408, "request_timeout", "10 seconds");
    in_head.set_read_timeout(in_body.read_timeout().unwrap()).unwrap();
    assert_eq!(in_head.read(&mut [0]).unwrap(), 0);
}

#[test]
fn rooms_past_the_limit_are_refused_until_one_closes() {
    let server = TestServer::<Toy>::with(|config| {
        (config.host.max_rooms, config.host.shards) = (4, 2.try_into().unwrap());
    });
    let first = server.create(json!({}));
    let answers = at_once(12, || server.post("/api/rooms", json!({})));
    let refused: Vec<_> = answers.iter().filter(|answer| answer.status != 201).collect();
    assert_eq!(refused.len(), 9);
    for answer in refused {
        answer.assert_problem(503, "server_full", "4 rooms");
        assert!(answer.header("retry-after").is_some());
    }

    server.wire(&first).admitted().send(LEAVE);
    server.await_counts(3, 0);
    server.create(json!({}));
}
