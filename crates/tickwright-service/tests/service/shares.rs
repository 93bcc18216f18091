//! What one address may hold at once.

use std::io::Read;
use std::net::TcpStream;

use serde_json::json;
use tickwright_net::CloseReason;
use tickwright_service::ServerConfig;
use tickwright_toy::Toy;

use crate::harness::{Browser, LEAVE, PASSWORD, Quick, TestServer, Wire, log, until};

fn behind_a_proxy(configure: impl FnOnce(&mut ServerConfig)) -> TestServer<Toy> {
    TestServer::with(|config| {
        config.trusted_proxies = vec!["127.0.0.1".into()];
        configure(config);
    })
}

fn from(server: &TestServer<Toy>, address: &str) -> Browser {
    Browser { header: Some(format!("x-forwarded-for: {address}")), ..server.nobody() }
}

/// Opens rooms until one is refused for a limit, and gives how many opened.
fn rooms_opened(browser: &Browser) -> usize {
    let answers = std::iter::repeat_with(|| browser.call("POST /api/rooms"));
    let answers = answers.filter(|answer| !answer.body.contains("too busy"));
    answers.take_while(|answer| answer.status == 201).count()
}

#[test]
fn an_address_holds_half_of_a_small_server_at_most_and_gets_back_what_it_lets_go() {
    let server = behind_a_proxy(|config| config.host.max_rooms = 20);
    let greedy = from(&server, "192.0.2.1");
    let first = greedy.create(json!({ "bots": [{ "level": 0 }] }));
    assert_eq!(rooms_opened(&greedy), 9);
    greedy.call("POST /api/rooms").assert_problem(429, "rate_limited", "10 rooms at once");
    from(&server, "192.0.2.2").create(json!({}));

    server.wire(&first).admitted().send(LEAVE);
    until("it may open another", || greedy.call("POST /api/rooms").status == 201);
}

#[test]
fn an_operator_can_raise_the_limits_or_exempt_a_network() {
    let server = behind_a_proxy(|config| {
        config.rate_limit_scale = 2.try_into().unwrap();
        config.rate_limit_exempt = vec!["198.51.100.0/24".into()];
        config.host.max_rooms = 600;
    });
    assert_eq!(rooms_opened(&from(&server, "192.0.2.1")), 240);
    assert_eq!(rooms_opened(&from(&server, "198.51.100.7")), 360);
}

#[test]
fn a_class_behind_one_address_registers_and_signs_in_whatever_was_refused() {
    let server = TestServer::<Toy>::start();
    for pupil in 0..32 {
        server.member(&format!("Pupil {pupil}"));
    }
    for _ in 0..200 {
        let taken = json!({ "name": "Pupil 0", "password": PASSWORD });
        server.post("/api/auth/register", taken).assert_status(409);
    }
    for pupil in 0..32 {
        server.login(&format!("Pupil {pupil}"));
    }
}

#[test]
fn spectators_are_limited_exactly_and_keep_no_player_out() {
    let server = TestServer::<Toy>::with(|config| config.host.max_spectators = 5);
    let rooms = [(); 4].map(|()| server.create(json!({})));
    let mut watching = Vec::from_iter((0..5).map(|_| server.wire(&rooms[0].watching()).admitted()));
    server.wire(&rooms[1].watching()).assert_closed(CloseReason::RoomFull, "5 spectators");
    let _player = server.wire(&rooms[1]).admitted();

    watching.pop();
    server.await_counts(4, 5);
    server.wire(&rooms[1].watching()).admitted();
}

#[test]
fn one_address_has_a_share_of_the_spectators() {
    let server = TestServer::<Toy>::start();
    let rooms = [(); 2].map(|()| server.create(json!({})).watching());
    let _watching = Vec::from_iter((0..300).map(|number| server.wire(&rooms[number % 2])));
    server.wire(&rooms[0]).assert_closed(CloseReason::RoomFull, "may have 300 spectators");
}

#[test]
fn an_overloaded_shard_says_so_and_sends_spectators_away_but_no_player() {
    let server = TestServer::<Quick>::start();
    let room = server.create(json!({ "seats": 1, "settings": { "tick_millis": 5 } }));
    let _others = [(); 6].map(|()| server.create(json!({})));
    let mut watching: Vec<Wire> =
        (0..100).map(|_| server.wire(&room.watching()).admitted()).collect();
    let mut player = server.player(&room);
    player.play(1);
    watching[99].assert_closed(CloseReason::RoomFull, "too busy");
    assert!(player.pump().closed.is_none());
    until("it is logged", || log().contains("a shard is overloaded rooms=7 "));
}

#[test]
fn idle_connections_make_way_for_a_request_even_from_their_own_address() {
    let server = TestServer::<Toy>::start();
    let idle = Vec::from_iter((0..600).map(|_| TcpStream::connect(server.address).unwrap()));
    server.get("/healthz").assert_status(200);
    idle[88].set_nonblocking(true).unwrap();
    idle[89].set_nonblocking(true).unwrap();
    until("the oldest are closed", || matches!((&idle[88]).read(&mut [0]), Ok(0)));
    assert!((&idle[89]).read(&mut [0]).is_err(), "more were closed than had to be");
}
