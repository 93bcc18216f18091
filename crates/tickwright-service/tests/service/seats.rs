//! Taking, keeping and losing a seat.

use serde_json::json;
use tickwright_core::Presence;
use tickwright_net::{CloseReason, Feed};
use tickwright_toy::{Pad, Toy};

use crate::harness::{Admission, LEAVE, Player, TestServer, at_once, until};

#[test]
fn two_players_on_different_feeds_see_one_result() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({ "settings": { "length": 90 } }));
    let guest = Player::new(server.address, server.join(&room), Feed::Snapshots);
    let mut players = [server.player(&room), guest];
    players[1].client.hold(Pad { right: true, ..Pad::default() });
    until("both have the result", || {
        let result = |player: &mut Player<Toy>| player.pump().client.room()?.result.clone();
        players.each_mut().map(result).iter().all(Option::is_some)
    });

    assert_eq!(players.each_ref().map(Player::tick), [90, 90]);
    assert_eq!(players[0].state(), players[1].state());
    assert!(players[0].state().unwrap().players[1].x.0 > 0);
    for player in &mut players {
        player.assert_undisturbed();
        player.client.leave();
        player.until("it has left", |player| player.closed.is_some());
    }
    server.await_counts(0, 0);
}

#[test]
fn of_ten_joins_at_once_to_two_free_seats_two_sit() {
    let server = TestServer::<Toy<true>>::start();
    let room = server.create(json!({ "seats": 3 }));
    let answers = at_once(10, || server.post("/api/rooms/join", json!({ "code": room.code })));
    let (seated, refused): (Vec<_>, Vec<_>) = answers.iter().partition(|it| it.status == 200);

    let mut seats: Vec<_> = seated.iter().map(|it| it.json()["seat"].as_u64().unwrap()).collect();
    seats.sort_unstable();
    assert_eq!(seats, [1, 2]);
    refused.iter().for_each(|answer| answer.assert_problem(409, "room_full", "full"));
}

#[test]
fn a_player_who_is_cut_off_resumes_the_seat() {
    let server = TestServer::<Toy>::start();
    let mut player = server.player(&server.create(json!({ "bots": [{ "level": 0 }] })));
    player.play(5);
    player.cut();
    server.await_counts(1, 0);
    player.client.hold(Pad { left: true, ..Pad::default() });
    player.until("it walks again", |it| it.state().unwrap().players[0].x.0 < 0);
    assert_eq!((player.dials, player.presence(0)), (2, Some(Presence::Present)));
}

#[test]
fn a_resumed_seat_stays_when_the_old_socket_closes_later() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({ "bots": [{ "level": 0 }] }));
    let mut old = server.wire(&room).admitted();
    let mut player = server.player(&room);
    player.play(5);
    old.send(LEAVE);
    drop(old);
    server.await_counts(1, 1);

    player.play(30);
    player.assert_undisturbed();
    assert_eq!(player.state().unwrap().players[0].presence, Presence::Present);
}

#[test]
fn a_second_tab_takes_over_and_the_first_does_not_fight_back() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({ "bots": [{ "level": 0 }] }));
    let (mut first, mut second) = (server.player(&room), server.player(&room));
    first.play(5);
    second.play(1);
    first.until("it is told", |first| first.closed.is_some());
    let later = second.tick() + 30;
    second.until("a retry would have come", |second| {
        first.pump();
        second.tick() > later
    });

    assert_eq!((first.closed.unwrap().reason, first.dials), (CloseReason::TakenOver, 1));
    second.assert_undisturbed();
}

#[test]
fn a_ticket_opens_only_its_own_seat() {
    let server = TestServer::<Toy>::start();
    let (room, other) = (server.create(json!({})), server.create(json!({})));
    for ticket in [other.ticket, Some(room.code.clone()), Some(String::new())] {
        let mut wire = server.wire(&Admission { ticket, ..room.clone() });
        wire.assert_closed(CloseReason::BadTicket, "ticket");
    }
    for id in ["0123456789abcdef", "nonsense"] {
        let mut wire = server.wire(&Admission { id: id.into(), ..room.clone() });
        wire.assert_closed(CloseReason::NoSuchRoom, "no such room");
    }
    server.await_counts(2, 0);
}

#[test]
fn a_spectator_watches_snapshots_and_cannot_play() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({ "bots": [{ "level": 0 }] }));
    let (_player, mut spectator) = (server.wire(&room), server.player(&room.watching()));
    spectator.play(10);
    assert_eq!(spectator.client.room().unwrap().seat, None);
    assert_eq!(spectator.client.stats().feed, Feed::Snapshots);

    let mut meddler = server.wire(&room.watching());
    let press_left = [2, 0, 1, 0];
    meddler.send(&press_left);
    meddler.assert_closed(CloseReason::BadMessage, "spectator");
    spectator.play(5);
    spectator.assert_undisturbed();
}
