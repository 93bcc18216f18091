//! Making, finding and listing rooms.

use serde_json::{Value, json};
use tickwright_net::CloseReason;
use tickwright_toy::Toy;

use crate::harness::{LEAVE, TestServer, until};

fn ids(page: &Value) -> Vec<&str> {
    page["items"].as_array().unwrap().iter().map(|item| item["id"].as_str().unwrap()).collect()
}

#[test]
fn the_list_pages_through_public_matches_newest_first_and_holds_no_secret() {
    let server = TestServer::<Toy>::start();
    let hidden = [json!({ "seats": 1 }), json!({ "bots": [{ "level": 0 }], "public": false })];
    let hidden = hidden.map(|room| server.create(room));
    let public = [(); 5].map(|()| server.create(json!({ "bots": [{ "level": 0 }] })));
    let _wires: Vec<_> =
        hidden.iter().chain(&public).map(|it| server.wire(it).admitted()).collect();
    let newest_first: Vec<_> = public.iter().rev().map(|room| room.id.as_str()).collect();
    until("just the public matches are listed", || {
        ids(&server.get("/api/rooms").json()) == newest_first
    });

    let mut path = "/api/rooms?limit=2".to_owned();
    for expected in newest_first.chunks(2) {
        let page = server.get(&path).json();
        assert_eq!((&ids(&page)[..], page["next"].is_null()), (expected, expected.len() == 1));
        path = format!("/api/rooms?limit=2&after={}", page["next"].as_str().unwrap_or_default());
    }
    assert!(server.get("/api/rooms?limit=5").json()["next"].is_null());
    let list = server.get("/api/rooms").body;
    for room in public {
        assert!(!list.contains(&room.code) && !list.contains(&room.ticket.unwrap()));
    }
}

#[test]
fn a_room_that_everyone_has_left_is_gone_everywhere() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({ "bots": [{ "level": 0 }] }));
    let (mut player, mut spectator) =
        (server.wire(&room), server.wire(&room.watching()).admitted());
    until("it is listed", || ids(&server.get("/api/rooms").json()) == [&room.id]);
    player.send(LEAVE);
    spectator.assert_closed(CloseReason::RoomClosed, "left");
    drop((player, spectator));

    server.await_counts(0, 0);
    until("it is unlisted", || ids(&server.get("/api/rooms").json()).is_empty());
    server.post("/api/rooms/join", json!({ "code": room.code })).assert_problem(
        404,
        "no_such_room",
        "no such room",
    );
    server.wire(&room).assert_closed(CloseReason::NoSuchRoom, "room");
}

#[test]
fn a_code_is_taken_as_a_person_would_type_it_and_an_id_is_no_code() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({}));
    server.post("/api/rooms/join", json!({ "code": room.id })).assert_problem(
        404,
        "no_such_room",
        "no such room",
    );
    let typed = format!(" {}\n", room.code.to_uppercase());
    assert_eq!(server.post("/api/rooms/join", json!({ "code": typed })).json()["id"], room.id);
}

#[test]
fn a_refused_room_names_the_cause_and_leaves_nothing_behind() {
    let server = TestServer::<Toy>::start();
    for (room, cause) in [
        (json!({ "options": 9 }), "no colour 9"),
        (json!({ "bots": [{ "level": 7 }] }), "level 7"),
        (json!({ "seats": 200, "bots": [{ "level": 0 }] }), "200"),
        (json!({ "seats": 0 }), "0"),
        (json!({ "settings": { "length": "long" } }), "settings.length"),
        (json!({ "sets": 2 }), "sets"),
    ] {
        server.post("/api/rooms", room).assert_problem(400, "invalid_request", cause);
    }
    assert_eq!(server.metric("rooms"), [0]);
}

#[test]
fn an_invitation_can_be_looked_at_without_taking_a_seat() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({}));
    let expected = json!({ "id": room.id, "phase": "waiting", "players": ["Player 1"], "seats": 2, "free_seats": 1, "ranked": false });
    assert_eq!(server.get(&format!("/api/invitations/{}", room.code)).json(), expected);
    server.get(&format!("/api/invitations/{}", room.id)).assert_problem(
        404,
        "no_such_room",
        "no such room",
    );
    assert_eq!(server.join(&room).seat, 1);
}

#[test]
fn a_public_room_is_listed_while_it_has_a_seat_free() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({ "public": true }));
    until("it is listed", || server.get("/api/rooms").json()["items"][0]["free_seats"] == 1);
    server.join(&room);
    until("it is unlisted", || ids(&server.get("/api/rooms").json()).is_empty());
}

#[test]
fn anyone_may_take_a_free_seat_in_a_public_room_by_its_id() {
    let server = TestServer::<Toy<true>>::start();
    let room = server.create(json!({ "bots": [{ "level": 0, "options": 5 }] }));
    let mut first = server.player(&room);
    first.play(1);
    assert_eq!(first.state().unwrap().players[3].colour, 5);
    let second = server.post("/api/rooms/join", json!({ "code": room.id })).json();
    assert_eq!((&second["seat"], &second["code"]), (&json!(1), &json!(room.id)));
}
