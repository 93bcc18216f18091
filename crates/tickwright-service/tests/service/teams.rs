//! Named queues, teams and their ratings, figures, and what not coming costs.

use serde_json::{Value, json};
use tickwright_net::Phase;
use tickwright_service::{Assets, Hooks, Queue, Server, ServerConfig};

use crate::harness::{
    Admission, Browser, Doubles, LEAVE, TestServer, block_on, club, join_queue, log, party_of,
    until,
};

fn matched<const N: usize>(queue: &str, bidders: [(&Browser, i32); N]) -> [Admission; N] {
    for (bidder, bid) in bidders {
        join_queue(bidder, queue, bid).assert_status(200);
    }
    bidders.map(|(bidder, _)| bidder.await_seat())
}

fn ladders(server: &TestServer<Doubles>, player: &Browser) -> Value {
    server.get(&format!("/api/players/{}", player.id)).json()["ladders"].take()
}

#[test]
fn each_queue_has_its_own_shape_settings_and_ladder() {
    let server = club();
    let queues = server.get("/api/queues");
    assert_eq!(
        json!(["name", "min_players", "teams", "max_party"].map(|field| queues.column(field))),
        json!([["", "doubles", "singles", "long"], [2, 4, 2, 4], [2, 2, 0, 2], [2, 2, 1, 2]])
    );
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| server.member(name));
    join_queue(&ada, "triples", 1).assert_problem(
        400,
        "invalid_request",
        r#"["doubles", "singles", "long"]"#,
    );
    join_queue(&cy, "doubles", 1).assert_status(200);
    let seats = matched("singles", [(&ada, 2), (&bo, 1)]);
    let stored = server.play(&seats);

    let won = &stored["players"][seats[0].seat];
    assert_eq!(
        json!([stored["queue"], seats[0].team, won["team"], won["figures"], won["rating"]]),
        json!(["singles", null, null, { "bid": 2 }, 1658])
    );
    let ladder =
        json!({ "queue": "singles", "rating": 1658, "ranked_matches": 1, "ranked_wins": 1 });
    assert_eq!(ladders(&server, &ada), json!([ladder]));
    let board = |queue: &str| server.get(&format!("/api/leaderboard?queue={queue}")).column("name");
    assert_eq!(json!(["singles", "doubles", ""].map(board)), json!([["Ada", "Bo"], [], []]));
    let top = server.get("/api/leaderboard?queue=singles&limit=1").json()["next"].take();
    assert_eq!(board(&format!("singles&after={}", top.as_str().unwrap())), ["Bo"]);
    let chart =
        |query| server.get(&format!("/api/players/{}{query}", ada.id)).json()["ratings"].take();
    assert_eq!((chart(""), &chart("?queue=singles")[0]["rating"]), (json!([]), &json!(1658)));
    assert_eq!(ada.get("/api/me").json()["rating"], 1500);
    assert_eq!(join_queue(&ada, "singles", 1).json()["rating"], 1658);
    assert_eq!(cy.get("/api/queue").json()["seat"], Value::Null);
}

#[test]
fn teams_are_balanced_by_rating_known_to_the_room_and_rated_as_teams() {
    let server = club();
    let players = [(); 4].map(|()| server.guest());
    for (player, rating) in players.iter().zip([1540, 1530, 1470, 1460]) {
        let id = &player.id;
        server.sql(&format!(
            "INSERT INTO ratings VALUES ('{id}', 'doubles', {rating}000, 500000, 1, 0)"
        ));
    }
    let [a, b, c, d] = &players;
    let seats = matched("doubles", [(a, 9), (b, 2), (c, 2), (d, 0)]);
    let teams = seats.each_ref().map(|seat| seat.team.unwrap());
    assert_eq!(teams, [teams[0], 1 - teams[0], 1 - teams[0], teams[0]]);
    let mut watcher = server.player(&seats[0].watching());
    watcher.until("it knows the teams", |it| it.client.room().is_some_and(|room| room.teams == 2));

    let stored = server.play(&seats);
    let column = |field: &str| seats.each_ref().map(|it| stored["players"][it.seat][field].clone());
    assert_eq!(json!(column("team")), json!(teams));
    assert_eq!(column("rating_change"), [117, -118, -118, 117]);
    assert_eq!(ladders(&server, d)[0]["ranked_wins"], 1);
}

#[test]
fn teams_that_tie_have_drawn_though_one_has_a_leaver_who_alone_loses() {
    let server = club();
    let [leaver, a, b, c] = [(); 4].map(|()| server.guest());
    let seats = matched("long", [(&leaver, 0), (&a, 0), (&b, 0), (&c, 0)]);
    let mut wire = server.wire(&seats[0]).admitted();
    let mut players = [1, 2, 3].map(|at| server.player(&seats[at]));
    until("it has begun", || players.each_mut().map(|it| it.pump().tick() > 0) == [true; 3]);
    wire.send(LEAVE);
    until("it has ended", || {
        players.each_mut().map(|it| it.pump().result().is_some()) == [true; 3]
    });
    assert_eq!(players[0].final_result().winners, []);

    let stored = server.stored(&seats[0].id).0;
    let changes = seats.each_ref().map(|it| stored["players"][it.seat]["rating_change"].clone());
    assert_eq!(json!([stored["winners"], changes]), json!([[], [-118, 0, 0, 0]]));
    assert_eq!(ladders(&server, &a)[0]["ranked_wins"], 0);
}

#[test]
fn figures_past_their_limit_or_that_panic_are_left_out_and_the_result_stands() {
    let server = club();
    for (bid, cause) in [(13, "a seat may have 8"), (14, "Game::figures panicked")] {
        let room = server.guest().create(json!({ "options": bid, "bots": [{ "level": 0 }] }));
        let stored = server.play(&[room]);
        assert_eq!(json!([stored["winners"], stored["players"][0]["figures"]]), json!([[0], {}]));
        assert!(log().contains(cause));
    }
}

#[test]
fn whoever_walks_away_waits_and_the_others_keep_their_places() {
    let server = club();
    let [leaver, mate, ada, bo] = [(); 4].map(|()| server.guest());
    party_of(&[&mate, &leaver]);
    join_queue(&ada, "doubles", 1).assert_status(200);
    until("Ada has waited", || ada.get("/api/queue").json()["waited_seconds"] == 2);
    matched("doubles", [(&ada, 1), (&bo, 1), (&mate, 1)]);
    let mut events = ada.events();
    server.wire(&leaver.await_seat()).admitted().send(LEAVE);
    until("Ada's seat has gone", || ada.get("/api/queue").json()["seat"].is_null());
    events.await_any("queue");

    assert!(join_queue(&ada, "doubles", 1).json()["waited_seconds"].as_i64() >= Some(2));
    assert_eq!(bo.get("/api/queue").json()["seat"], Value::Null);
    mate.get("/api/queue").assert_problem(404, "queue_cancelled", "cancelled");
    join_queue(&mate, "doubles", 1).assert_problem(429, "missed_match", "Guest");
    leaver.call("DELETE /api/party").assert_status(204);
    leaver.call("DELETE /api/queue").assert_status(204);
    let refusal = join_queue(&leaver, "singles", 1);
    refusal.assert_problem(429, "missed_match", "you did not come");
    assert!((20..=30).contains(&refusal.header("retry-after").unwrap().parse().unwrap()));
    matched("doubles", [(&mate, 1), (&server.guest(), 1), (&ada, 1), (&bo, 1)]);
}

#[test]
fn a_games_own_code_opens_a_rated_room_and_chooses_its_teams() {
    let server = club();
    server.post("/cup/triples", json!({})).assert_problem(400, "invalid_request", "no such queue");
    let code = server.post("/cup/doubles", json!({})).json();
    let join = |player: &Browser, bid: i32| {
        player.ask("POST /api/rooms/join", json!({ "code": code, "options": bid }))
    };
    let [a, b, c, d, late] = [(); 5].map(|()| server.guest());
    join(&server.nobody(), 1).assert_status(401);
    let seat = |player, bid| serde_json::from_value::<Admission>(join(player, bid).json()).unwrap();
    let first = [seat(&a, 7), seat(&b, 9)];
    join(&a, 2).assert_problem(409, "room_full", "already");
    join(&late, 1).assert_problem(409, "room_full", "full");

    // It is still rated, and still open to those invited, after a restart.
    let server = TestServer::hooked(server.stop(), crate::harness::Club::default());
    let [c, d] = [c, d].map(|player| Browser { address: server.address, ..player });
    let seats = [first, [seat(&c, 2), seat(&d, 4)]].concat();
    assert_eq!(Vec::from_iter(seats.iter().map(|seat| seat.seat)), [1, 3, 0, 2]);
    let mut player = server.player(&seats[0]);
    player.until("it waits", |it| {
        it.client.room().is_some_and(|it| it.ranked && it.phase == Phase::Waiting)
    });
    drop(player);
    assert_eq!(server.play(&seats)["winners"], json!([1, 3]));
    assert_eq!([&a, &c].map(|player| ladders(&server, player)[0]["rating"].take()), [1617, 1382]);
}

#[test]
fn a_queue_that_does_not_suit_the_rules_stops_the_server_from_starting() {
    struct Declares(Vec<(&'static str, u8, u8)>);

    impl Hooks<Doubles> for Declares {
        fn queues(&self) -> Vec<Queue<Doubles>> {
            self.0.iter().map(|&(name, a, b)| Queue::new(name, Default::default(), a..=b)).collect()
        }
    }

    for (queues, cause) in [
        (vec![("Big", 4, 4)], "lower-case"),
        (vec![("", 4, 4)], "1 to 32"),
        (vec![("big", 4, 6)], "2 to 4 players, not 6"),
        (vec![("odd", 3, 4)], "3 players do not make 2 even teams"),
        (vec![("twin", 2, 2), ("twin", 4, 4)], "another has that name"),
    ] {
        let (mut config, data) = (ServerConfig::default(), tempfile::tempdir().unwrap());
        (config.listen, config.data) = (([127, 0, 0, 1], 0).into(), data.path().into());
        let bind = Server::bind_with_hooks(config, Assets::default(), Declares(queues));
        let refusal = block_on(bind).err().expect("it is refused").to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
