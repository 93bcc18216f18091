//! A seat is its account's: finding it, and taking it to another device.

use serde_json::{Value, json};
use tickwright_net::{CloseReason, Phase};
use tickwright_toy::Toy;

use crate::harness::{Admission, Browser, LEAVE, PASSWORD, TestServer, until};

fn seats(browser: &Browser) -> Value {
    browser.get("/api/me/seats").json()["items"].take()
}

#[test]
fn a_seat_is_listed_from_when_it_is_given_until_it_is_given_up() {
    let server = TestServer::<Toy>::start();
    let (ada, bo) = (server.guest(), server.guest());
    assert_eq!(seats(&ada), json!([]));
    let room = ada.create(json!({}));
    let expected = json!([{
        "id": room.id, "code": room.code, "seat": 0, "phase": "waiting",
        "ranked": false, "connected": false, "alone": true,
    }]);
    assert_eq!((seats(&ada), seats(&bo)), (expected, json!([])));

    bo.ask("POST /api/rooms/join", json!({ "code": room.code })).assert_status(200);
    assert_eq!(seats(&bo)[0]["seat"], 1);
    let mut wire = server.wire(&room).admitted();
    let held = seats(&ada)[0].take();
    assert_eq!(json!([held["connected"], held["alone"]]), json!([true, false]));

    wire.send(LEAVE);
    wire.assert_closed(CloseReason::Left, "left");
    assert_eq!(seats(&ada), json!([]));
}

#[test]
fn a_second_device_takes_the_seat_over_and_keeps_it_when_the_first_signs_out() {
    let server = TestServer::<Toy>::start();
    let (desk, phone) = (server.member("Ada"), server.login("Ada"));
    let room = desk.create(json!({ "bots": [{ "level": 0 }] }));
    let mut first = server.player(&room);
    first.play(5);

    let seat = phone.resume(&room.id);
    assert_eq!((&seat.id, &seat.code, seat.seat), (&room.id, &room.code, 0));
    first.until("it is told", |first| first.closed.is_some());
    assert_eq!(first.closed.unwrap().reason, CloseReason::TakenOver);
    server.wire(&room).assert_closed(CloseReason::BadTicket, "ticket");

    let mut second = server.player(&seat);
    second.play(5);
    desk.call("POST /api/auth/logout").assert_status(204);
    second.play(30);
    second.assert_undisturbed();
    phone.call("POST /api/auth/logout").assert_status(204);
    second.until("it is told", |second| second.closed.is_some());
    assert_eq!(second.closed.unwrap().reason, CloseReason::SignedOut);
}

#[test]
fn only_its_holder_takes_a_seat() {
    let server = TestServer::<Toy>::start();
    let (ada, stranger) = (server.guest(), server.guest());
    let room = ada.create(json!({ "public": true }));
    let path = format!("POST /api/me/seats/{}", room.id);
    stranger.call(&path).assert_problem(404, "not_found", "no seat");
    server.nobody().call(&path).assert_problem(401, "unauthorized", "sign in");
    for id in ["0123456789abcdef", "nonsense"] {
        ada.call(&format!("POST /api/me/seats/{id}")).assert_problem(404, "no_such_room", "room");
    }
    server.wire(&room).admitted();
}

#[test]
fn a_seat_and_its_new_ticket_outlive_a_restart() {
    let server = TestServer::<Toy>::start();
    let ada = server.guest();
    let room = ada.create(json!({}));
    let seat = ada.resume(&room.id);

    let server = server.restart::<Toy>();
    let ada = Browser { address: server.address, ..ada };
    until("it is listed", || seats(&ada)[0]["code"] == room.code);
    server.wire(&room).assert_closed(CloseReason::BadTicket, "ticket");
    server.wire(&seat).admitted();
}

#[test]
fn a_link_to_a_room_leads_to_its_last_match_once_the_room_has_gone() {
    let server = TestServer::<Toy>::start();
    let last_match = |room: &str| server.get(&format!("/api/rooms/{room}/last-match"));
    let room = server.create(json!({ "seats": 1, "settings": { "length": 5 } }));
    last_match(&room.code).assert_problem(404, "no_such_match", "no match");

    let mut player = server.player(&room);
    player.final_result();
    player.client.rematch(None).unwrap();
    player.until("there is a rematch", |it| it.client.room().unwrap().match_id.ends_with("-2"));
    player.final_result();
    player.client.leave();
    player.until("it has left", |it| it.closed.is_some());
    server.await_counts(0, 0);
    server.finish(json!({ "seats": 1, "settings": { "length": 5 } }));

    for link in [&room.id, &room.code, &room.code.to_uppercase()] {
        assert_eq!(last_match(link).json()["id"], format!("{}-2", room.id));
    }
    last_match("0123456789abcdef").assert_problem(404, "no_such_match", "no match");
}

#[test]
fn a_deleted_name_leaves_an_open_room_whenever_its_player_left_it() {
    for leaves_first in [false, true] {
        let server = TestServer::<Toy>::start();
        let ada = server.member("Ada");
        let room = ada.create(json!({ "settings": { "length": 5 } }));
        let friend: Admission = server.join(&room);
        let (mut wire, mut player) = (server.wire(&room).admitted(), server.player(&friend));
        assert_eq!(player.final_result().names[0], "Ada");
        if leaves_first {
            wire.send(LEAVE);
            ada.call("POST /api/auth/logout").assert_status(204);
        }

        server
            .login("Ada")
            .ask("DELETE /api/me", json!({ "password": PASSWORD }))
            .assert_status(204);
        player.until("the name has gone", |it| it.result().unwrap().names[0] == "Deleted player");
        let status = player.client.room().unwrap();
        assert_eq!((status.phase, &*status.seats[0].name), (Phase::Ended, "Deleted player"));
    }
}
