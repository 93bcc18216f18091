//! Placement, metrics, and keeping one room's trouble from the others.

use std::net::{TcpListener, TcpStream};

use serde_json::json;
use tickwright_host::{JournalFile, NewConnection};
use tickwright_net::{CloseReason, Feed, Phase, Player, RoomId, RoomSpec, TicketHash, Wait};
use tickwright_toy::Toy;

use crate::harness::{LEAVE, Quick, TestServer, at_once, host, log, until};

#[test]
fn rooms_made_at_once_spread_evenly_and_the_next_fills_a_gap() {
    let server = TestServer::<Toy>::with(|config| {
        (config.host.shards, config.host.rate_limit) = (4.try_into().unwrap(), false);
    });
    let rooms = at_once(40, || server.create(json!({})));
    assert_eq!(server.metric("rooms"), [10; 4]);

    server.wire(&rooms[17]).admitted().send(LEAVE);
    server.await_counts(39, 0);
    server.create(json!({}));
    assert_eq!(server.metric("rooms"), [10; 4]);
}

#[test]
fn each_shard_reports_its_own_work_and_its_own_stall() {
    let server = TestServer::<Quick>::with(|config| config.host.shards = 2.try_into().unwrap());
    server.create(json!({}));
    let stalling = server.create(json!({ "seats": 1, "settings": { "stall_at": 3 } }));
    let _wire = server.wire(&stalling);
    // Half a second is 120 ticks, of which 5 are caught up.
    until("the stall's ticks are dropped", || server.metric("dropped_ticks_total")[1] >= 115);

    for name in ["ticks_total", "dropped_ticks_total", "tick_lateness_seconds_count", "connections"]
    {
        assert!(matches!(server.metric(name)[..], [0, (1..)]), "{name}");
    }
    assert!(server.metric("iteration_seconds_count")[1] > 0);
    assert_eq!(server.metric("late_inputs_total"), [0, 0]);
}

#[test]
fn a_burst_of_rooms_is_cut_off_before_any_of_them_plays() {
    let server = TestServer::<Quick>::with(|config| config.host.rate_limit = false);
    // At least 24% of the shard, which is spread over no fewer than 16 rooms.
    let _wire =
        server.wire(&server.create(json!({ "seats": 1, "settings": { "tick_millis": 1 } })));
    until("its cost is known", || server.metric("ticks_total")[0] > 400);
    let answers = at_once(80, || server.post("/api/rooms", json!({})));
    let refusal = answers.iter().find(|answer| answer.status != 201).expect("some are refused");
    refusal.assert_problem(503, "server_full", "too busy");
}

#[test]
fn a_room_that_panics_is_closed_and_logged_while_its_neighbour_plays_on() {
    let server = TestServer::<Quick>::start();
    let mut neighbour = server.player(&server.create(json!({ "seats": 1 })));
    neighbour.play(1);
    let doomed =
        server.create(json!({ "seats": 1, "public": true, "settings": { "panic_at": 10 } }));
    server.wire(&doomed).assert_closed(CloseReason::RoomClosed, "error");

    neighbour.play(600);
    neighbour.assert_undisturbed();
    let log = log();
    let line = log.lines().find(|line| line.contains(&doomed.id)).unwrap();
    assert!(["ERROR", "tick=10", "told to panic"].iter().all(|it| line.contains(it)), "{line}");
    server.await_counts(1, 1);
    assert_eq!(server.metric("room_panics_total"), [1]);
    until("it is unlisted", || server.get("/api/rooms").json()["items"] == json!([]));
}

#[test]
fn a_panic_while_checking_options_costs_no_room() {
    let server = TestServer::<Quick>::start();
    server
        .post("/api/rooms", json!({ "options": true }))
        .assert_problem(500, "internal", "panicked");
    assert_eq!(server.metric("rooms"), [0]);

    let room = server.create(json!({}));
    let newcomer = json!({ "code": room.code, "options": true });
    server.post("/api/rooms/join", newcomer).assert_problem(500, "internal", "panicked");
    assert_eq!(server.join(&room).seat, 1);
}

#[tokio::test]
async fn a_shard_turns_nagle_off() {
    let data = tempfile::tempdir().unwrap();
    let entrance = host::<Toy>(&data.path().join("journal"));
    let player = Player::new(TicketHash([0; 32]));
    let (room, _) = entrance
        .create_room(RoomId(1), RoomSpec::default(), Wait::ForEnough, vec![player])
        .await
        .unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let _client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (socket, _) = listener.accept().unwrap();
    assert!(!socket.nodelay().unwrap());

    let stream = socket.try_clone().unwrap();
    let connection = NewConnection {
        encryption: None,
        stream,
        already_read: Vec::new(),
        ticket: None,
        feed: Feed::Snapshots,
        offer: None,
        permits: Vec::new(),
    };
    entrance.host().attach(room, connection).unwrap();
    until("Nagle is off", || socket.nodelay().unwrap());
}

#[tokio::test]
async fn a_room_that_comes_to_a_draining_shard_starts_no_match_until_it_resumes() {
    let (data, ticket) = (tempfile::tempdir().unwrap(), TicketHash([0; 32]));
    let (journal, mut spec) = (data.path().join("old"), RoomSpec::<Toy>::default());
    spec.seats = 1;
    let old = host::<Toy>(&journal);
    old.create_room(RoomId(1), spec, Wait::ForEnough, vec![Player::new(ticket)]).await.unwrap();
    drop(old);
    let saved = JournalFile::open(&journal).unwrap().0.matches().next().unwrap().clone();

    let successor = host::<Toy>(&data.path().join("successor"));
    successor.host().set_draining(true);
    let room = successor.restore(vec![(saved.into(), Wait::ForEnough)]).await.remove(0).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let _client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (stream, ticket) = (listener.accept().unwrap().0, Some(ticket));
    let connection = NewConnection {
        encryption: None,
        stream,
        already_read: Vec::new(),
        ticket,
        feed: Feed::Inputs,
        offer: None,
        permits: Vec::new(),
    };
    successor.host().attach(room, connection).unwrap();
    let shard = || successor.host().readings().remove(room.shard);
    let wake_ups = shard().iterations.0;
    until("the room has had its chance", || shard().iterations.0 > wake_ups + 20);
    assert_eq!(successor.host().describe(room).await.unwrap().phase, Phase::Waiting);

    successor.host().set_draining(false);
    until("it plays", || shard().ticks > 0);
}

#[test]
fn stopping_tells_every_client_and_frees_the_port() {
    let server = TestServer::<Toy>::with(|config| config.host.shards = 2.try_into().unwrap());
    let (waiting, playing) =
        (server.create(json!({})), server.create(json!({ "bots": [{ "level": 0 }] })));
    let seats = [playing.watching(), waiting, playing];
    let wires = seats.map(|seat| server.wire(&seat).admitted());
    let address = server.address;
    let _idle = TcpStream::connect(address).unwrap();
    drop(server);

    for mut wire in wires {
        wire.assert_closed(CloseReason::Restarting, "restarting");
    }
    assert_eq!(
        TestServer::<Toy>::with(|config| config.listen = address).get("/healthz").status,
        200
    );
}
