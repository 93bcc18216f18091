//! The queue, and what its matches do to ratings.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tickwright_core::{Context, Game, Outcome, Presence, Setup};
use tickwright_net::{CloseReason, Forfeit, Phase};

use crate::harness::{Admission, Browser, LEAVE, TestServer, at_once, until};

/// Whoever brings the highest number wins, and the rules ignore who is there. It takes two seconds,
/// or with a bid of 100, eight.
#[derive(Clone, Serialize, Deserialize)]
struct Auction<const PLAYERS: u8 = 2> {
    bids: Vec<i32>,
    ticks: u32,
}

impl<const PLAYERS: u8> Game for Auction<PLAYERS> {
    const NAME: &'static str = "auction";
    const VERSION: u32 = 1;
    const SEATS: std::ops::RangeInclusive<u8> = 2..=PLAYERS;

    type Controls = tickwright_toy::Pad;
    type Settings = ();
    type Options = i32;
    type Command = ();
    type Event = ();

    fn new(_: u64, setup: &Setup<Self>) -> Self {
        Auction { bids: setup.seats.iter().map(|bid| bid.unwrap_or(0)).collect(), ticks: 0 }
    }

    fn step(&mut self, _: &mut Context<'_, Self>) {
        self.ticks += 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        let length = if self.bids.contains(&100) { 480 } else { 120 };
        (self.ticks == length).then(|| Outcome::by_score(self.bids.iter().copied()))
    }

    fn check_options(bid: &i32) -> Result<(), String> {
        if *bid < 0 { Err("a bid cannot be negative".into()) } else { Ok(()) }
    }
}

/// Queues everyone with their bid, and gives their seats.
fn matched<const N: usize>(bidders: [(&Browser, i32); N]) -> [Admission; N] {
    for (bidder, bid) in bidders {
        bidder.ask("POST /api/queue", json!({ "options": bid })).assert_status(200);
    }
    bidders.map(|(bidder, _)| bidder.await_seat())
}

fn ratings<G: Game, const N: usize>(server: &TestServer<G>, players: [&Browser; N]) -> [Value; N] {
    players.map(|player| server.get(&format!("/api/players/{}", player.id)).json()["rating"].take())
}

#[test]
fn a_ranked_match_moves_ratings_once_and_shows_on_the_leaderboard_and_profiles() {
    let server = TestServer::<Auction>::start();
    let (ada, guest) = (server.member("Ada"), server.guest());
    let seats = matched([(&ada, 1), (&guest, 2)]);
    let mut players = seats.each_ref().map(|seat| server.player(seat));
    let obstacle = server.data.path().join("replays");
    std::fs::write(&obstacle, "").unwrap();
    until("it has ended", || {
        players.iter_mut().filter(|it| it.result().is_some()).count() == 2 || {
            players.iter_mut().for_each(|player| _ = player.pump());
            false
        }
    });
    assert!(!players[0].client.room().unwrap().can_rematch);
    assert_eq!(ratings(&server, [&ada, &guest]), [1500, 1500]);

    // The journal as a crash leaves it, just before the match is marked as stored.
    let (journal, server) = (server.data.path().join("journal"), server.restart::<Auction>());
    let unstored = std::fs::read(&journal).unwrap();
    std::fs::remove_file(obstacle).unwrap();
    let (stored, data) = (server.stored(&seats[0].id).0, server.stop());
    std::fs::write(&journal, unstored).unwrap();
    let server = TestServer::<Auction>::on(data, Default::default());
    server.player(&seats[0]).final_result();

    assert_eq!(ratings(&server, [&ada, &guest]), [1341, 1658]);
    let winner = &stored["players"][seats[1].seat];
    assert_eq!(
        json!([stored["ranked"], winner["rating"], winner["rating_change"]]),
        json!([true, 1658, 158])
    );
    let profile = server.get(&format!("/api/players/{}", guest.id)).json();
    assert_eq!(profile["ratings"], json!([{ "ended_at": stored["ended_at"], "rating": 1658 }]));
    assert_eq!((&profile["ranked_matches"], &profile["ranked_wins"]), (&json!(1), &json!(1)));

    assert_eq!(server.get("/api/leaderboard").column("name"), ["Ada"]);
    let credentials = json!({ "name": "Bo", "password": crate::harness::PASSWORD });
    Browser { address: server.address, ..guest }.after("register", credentials);
    let top = server.get("/api/leaderboard?limit=1");
    let rest =
        server.get(&format!("/api/leaderboard?after={}", top.json()["next"].as_str().unwrap()));
    assert_eq!(
        json!([top.column("name"), rest.column("name"), rest.column("rank")]),
        json!([["Bo"], ["Ada"], [2]])
    );
}

#[test]
fn queueing_twice_is_one_ticket_and_nobody_is_matched_with_themselves() {
    let server = TestServer::<Auction>::start();
    let (ada, other_tab) = (server.member("Ada"), server.login("Ada"));
    other_tab.call("POST /api/queue").assert_status(200);
    assert_eq!(at_once(4, || ada.call("POST /api/queue").status), [200; 4]);
    until("the range has widened twice", || {
        ada.get("/api/queue").json()["range"].as_i64() >= Some(160)
    });
    assert_eq!(server.metric("rooms"), [0]);

    ada.call("DELETE /api/queue").assert_status(204);
    other_tab.get("/api/queue").assert_problem(404, "queue_cancelled", "not in the queue");
    server.guest().get("/api/queue").assert_problem(404, "not_in_queue", "not in the queue");
    ada.ask("POST /api/queue", json!({ "options": -1 })).assert_problem(
        400,
        "invalid_request",
        "negative",
    );
    matched([(&ada, 1), (&server.guest(), 2)]);
    let ticket = other_tab.get("/api/queue").json();
    assert_eq!((&ticket["seat"], &ticket["matched_elsewhere"]), (&Value::Null, &json!(true)));
    assert_eq!(ada.get("/api/queue").json()["matched_elsewhere"], false);
}

#[test]
fn someone_who_has_cancelled_or_signed_out_is_not_matched_and_a_made_match_is_not_cancelled() {
    let server = TestServer::<Auction>::start();
    let [cancelled, gone, ada, bo] = [(); 4].map(|()| server.guest());
    for (player, way_out) in [(&cancelled, "DELETE /api/queue"), (&gone, "POST /api/auth/logout")] {
        player.call("POST /api/queue").assert_status(200);
        player.call(way_out).assert_status(204);
    }
    [&ada, &bo].iter().for_each(|player| player.call("POST /api/queue").assert_status(200));
    let seat = ada.await_seat();
    bo.call("DELETE /api/queue").assert_problem(409, "match_made", "already");
    assert_eq!((bo.await_seat().id, server.metric("rooms")), (seat.id.clone(), vec![1]));
    bo.call("DELETE /api/queue").assert_status(204);
    assert_eq!(bo.call("POST /api/queue").json()["seat"]["id"], seat.id, "its room still waits");
    server.post("/api/rooms/join", json!({ "code": seat.code })).assert_problem(
        409,
        "room_full",
        "ranked",
    );
}

#[test]
fn a_room_is_filled_to_the_size_that_the_game_declares() {
    let server = TestServer::<Auction<4>>::start();
    let [a, b, c, d] = [(); 4].map(|()| server.guest());
    server.play(&matched([(&a, 9), (&b, 5), (&c, 5), (&d, 1)]));
    assert_eq!(ratings(&server, [&a, &b, &c, &d]), [1974, 1500, 1500, 1025]);
}

#[test]
fn leaving_is_a_loss() {
    let server = TestServer::<Auction>::start();
    let (leaver, stayer) = (server.guest(), server.guest());
    let [leaving, staying] = matched([(&leaver, 100), (&stayer, 1)]);
    let (mut wire, mut player) = (server.wire(&leaving).admitted(), server.player(&staying));
    player.play(1);
    wire.send(LEAVE);
    player.until("it has ended", |player| player.result().is_some());
    let live = player.result().unwrap().clone();
    assert_eq!((live.winners[0].index(), live.standings[leaving.seat].placing), (staying.seat, 2));
    assert_eq!(live.forfeits[leaving.seat], Some(Forfeit::Left));
    assert_eq!(player.final_result().standings, live.standings);

    assert_eq!(ratings(&server, [&leaver, &stayer]), [1341, 1658]);
    let stored = server.stored(&leaving.id).0;
    let (lost, won) = (&stored["players"][leaving.seat], &stored["players"][staying.seat]);
    assert_eq!(
        json!([stored["winners"], lost["placing"], lost["forfeit"], won["forfeit"]]),
        json!([[staying.seat], 2, "left", null])
    );
}

#[test]
fn not_getting_back_after_an_outage_is_no_loss() {
    let server = TestServer::<Auction>::start();
    let (lost, back) = (server.guest(), server.guest());
    let [gone, staying] = matched([(&lost, 1), (&back, 9)]);
    let (_wire, mut player) = (server.wire(&gone).admitted(), server.player(&staying));
    player.play(1);
    let server = server.restart::<Auction>();
    player.address = server.address;
    assert_eq!(player.final_result().winners[0].index(), staying.seat);
    assert_eq!(ratings(&server, [&lost, &back]), [1500, 1500]);
}

#[test]
fn a_room_that_one_player_walks_away_from_before_it_starts_is_closed() {
    let server = TestServer::<Auction>::start();
    let (ada, bo) = (server.guest(), server.guest());
    let [seat, _] = matched([(&ada, 1), (&bo, 2)]);
    let mut player = server.player(&seat);
    player.until("it waits", |it| {
        it.client.room().is_some_and(|room| room.ranked && room.phase == Phase::Waiting)
    });
    bo.call("POST /api/auth/logout").assert_status(204);
    player.until("it is closed", |player| player.closed.is_some());
    let room = player.client.room().unwrap();
    let missing = &room.seats[1 - seat.seat];
    assert!(
        room.ranked && missing.name.starts_with("Guest") && missing.presence != Presence::Present
    );
    let closed = player.closed.unwrap();
    assert_eq!(
        (closed.reason, &*closed.message),
        (CloseReason::RoomClosed, "a player did not come")
    );
}

#[test]
fn sixty_four_are_matched_placed_and_rated() {
    let server = TestServer::<Auction<64>>::start();
    let guests: [Browser; 64] = std::array::from_fn(|_| server.guest());
    let seats = matched::<64>(std::array::from_fn(|index| (&guests[index], index as i32)));
    let stored = server.play(&seats);
    assert_eq!(stored["players"].as_array().unwrap().len(), 64);
    assert_eq!(ratings(&server, [&guests[0], &guests[63]]), [393, 2606]);
}
