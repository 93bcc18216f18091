//! What administrators see and do.

use serde_json::json;
use tickwright_net::CloseReason;
use tickwright_toy::Toy;

use crate::harness::{Browser, PASSWORD, Relic, TestServer, at_once, until};

#[test]
fn a_ban_takes_a_seat_mid_match_and_shuts_every_door_until_it_is_lifted() {
    let server = TestServer::<Toy>::start();
    let (admin, cheat) = (server.administrator(), server.member("Cheat"));
    let seat = cheat.create(json!({ "seats": 2 }));
    let (mut wire, mut rival) = (server.wire(&seat).admitted(), server.player(&server.join(&seat)));
    rival.play(1);
    server.sql("UPDATE players SET ranked_matches = 1");
    let ban = format!("/api/admin/players/{}/ban", cheat.id);
    admin.ask(&format!("PUT {ban}"), json!({ "reason": " " })).assert_problem(
        400,
        "invalid_request",
        "reason",
    );
    admin.ask(&format!("PUT {ban}"), json!({ "reason": "<b>aimbot</b>" })).assert_status(204);

    wire.assert_closed(CloseReason::SignedOut, "banned: <b>aimbot</b>");
    rival.until("the rules hear of it", |it| {
        it.presence(0) == Some(tickwright_core::Presence::Left)
    });
    assert_eq!(
        (cheat.standing(), server.get("/api/leaderboard").column("name")),
        ([401; 2], vec![json!("Root")])
    );
    let credentials = json!({ "name": "Cheat", "password": PASSWORD });
    server.post("/api/auth/login", credentials.clone()).assert_problem(
        403,
        "banned",
        "banned: <b>aimbot</b>",
    );
    admin.call(&format!("DELETE {ban}")).assert_status(204);
    server.post("/api/auth/login", credentials).assert_status(200);
    assert_eq!(cheat.standing(), [401; 2]);

    let own = format!("PUT /api/admin/players/{}/ban", admin.id);
    admin.ask(&own, json!({ "reason": "oops" })).assert_problem(409, "conflict", "administrator");
    let log = admin.get("/api/admin/log");
    assert_eq!(log.column("action"), ["unban", "ban", "grant"]);
    assert_eq!(
        json!([log.column("actor")[1], log.column("detail")[1]]),
        json!(["Root", "<b>aimbot</b>"])
    );
}

#[test]
fn a_banned_guest_is_told_the_whole_reason_and_is_the_same_guest_once_it_is_lifted() {
    let server = TestServer::<Toy>::start();
    let (admin, guest) = (server.administrator(), server.guest());
    let mut wire = server.wire(&guest.create(json!({}))).admitted();
    let ban = format!("/api/admin/players/{}/ban", guest.id);
    let reason = "迷惑".repeat(100);
    admin.ask(&format!("PUT {ban}"), json!({ "reason": reason })).assert_status(204);

    wire.assert_closed(CloseReason::SignedOut, "banned: 迷惑");
    guest.call("POST /api/auth/refresh").assert_problem(401, "signed_out", &reason);
    assert_eq!(guest.standing(), [401; 2]);
    let family = guest.cookie.as_ref().unwrap().split('.').next().unwrap();
    let stranger = Browser { cookie: Some(format!("{family}.guess.guess")), ..server.nobody() };
    stranger.call("POST /api/auth/refresh").assert_problem(401, "signed_out", "ended");

    admin.call(&format!("DELETE {ban}")).assert_status(204);
    assert_eq!(guest.refreshed().id, guest.id);
}

#[test]
fn what_is_done_twice_is_logged_once() {
    let server = TestServer::<Toy>::start();
    let (admin, cheat) = (server.administrator(), server.member("Cheat"));
    server.set_admin("Root", true).unwrap();
    let ban = format!("/api/admin/players/{}/ban", cheat.id);
    let put_ban = || admin.ask(&format!("PUT {ban}"), json!({ "reason": "aimbot" })).status;
    assert_eq!(at_once(2, put_ban), [204; 2]);
    assert_eq!(at_once(2, || admin.call(&format!("DELETE {ban}")).status), [204; 2]);
    let close = format!("DELETE /api/admin/rooms/{}", admin.create(json!({})).id);
    assert!(at_once(2, || admin.call(&close).status).contains(&204));
    for draining in [true, true, false, false] {
        let drain = json!({ "draining": draining });
        admin.ask("PUT /api/admin/nodes/0/drain", drain).assert_status(204);
    }
    assert_eq!(
        admin.get("/api/admin/log").column("action"),
        ["resume", "drain", "close room", "unban", "ban", "grant"]
    );
}

#[test]
fn players_are_found_by_the_start_of_a_name_an_id_or_an_address() {
    let server = TestServer::<Toy>::start();
    let (admin, zoe, guest) = (server.administrator(), server.member("Zoë"), server.guest());
    server.member("zoltan");
    zoe.ask("PUT /api/me/email", json!({ "email": "z@example.org", "password": PASSWORD }))
        .assert_status(204);
    let find = |query: &str| admin.get(&format!("/api/admin/players?{query}"));
    assert_eq!(find("search=ZO").column("name"), ["zoltan", "Zoë"]);
    assert_eq!(find("search=ZO&limit=1").json()["next"], "zoltan");
    assert_eq!(find("search=ZO&after=zoltan").column("name"), ["Zoë"]);
    assert_eq!(find("search=Z%40example.org").column("name"), ["Zoë"]);
    assert_eq!(
        [find("search=guest").column("id"), find(&format!("search={}", guest.id)).column("id")],
        [[&*guest.id]; 2]
    );
    assert_eq!([find("").column("id").len(), find("search=%25").column("id").len()], [4, 0]);
}

#[test]
fn the_administrators_are_listed() {
    let server = TestServer::<Toy>::start();
    let admin = server.administrator();
    server.member("Ada");
    assert_eq!(admin.get("/api/admin/administrators").column("name"), ["Root"]);
    server.set_admin("Ada", true).unwrap();
    assert_eq!(admin.get("/api/admin/administrators").column("name"), ["Ada", "Root"]);
}

#[test]
fn a_private_room_is_listed_inspected_and_closed() {
    let server = TestServer::<Toy>::start();
    let admin = server.administrator();
    let seat = admin.create(json!({ "bots": [{ "level": 0 }], "public": false }));
    let mut wire = server.wire(&seat).admitted();
    let path = format!("/api/admin/rooms/{}", seat.id);
    until("it is running", || admin.get(&path).json()["tick"].as_u64() > Some(1));
    // A ping of 42 ms, and a press addressed to tick 0.
    wire.send(&[1, 42, 2, 0, 1, 0]);
    wire.assert_open();
    let seats = admin.get(&path).json()["seats"].take();
    let expected = json!({
        "seat": 0, "name": "Root", "player": admin.id, "bot": false, "presence": "present",
        "ping_ms": 42, "late_inputs": 1, "transport": "websocket", "loss_pct": null,
    });
    assert_eq!((&seats[0], &seats[1]["bot"]), (&expected, &json!(true)));
    assert_eq!(admin.get("/api/admin/rooms").column("public"), [false]);

    admin.call(&format!("DELETE {path}")).assert_status(204);
    wire.assert_closed(CloseReason::RoomClosed, "administrator");
    assert_eq!(server.stored(&seat.id).0["ending"], "closed");
    let entry = admin.get("/api/admin/log").json()["items"][0].take();
    assert_eq!(entry["subject"], seat.id);
    assert!(entry["detail"].as_str().unwrap().starts_with("Root, "), "{entry}");
}

#[test]
fn a_drained_server_plays_on_and_takes_no_room_until_it_resumes() {
    let server = TestServer::<Toy>::start();
    let admin = server.administrator();
    let mut player = server.player(&server.create(json!({ "bots": [{ "level": 0 }] })));
    player.play(1);
    let drain = |node, is_on| {
        admin.ask(&format!("PUT /api/admin/nodes/{node}/drain"), json!({ "draining": is_on }))
    };
    drain(0, true).assert_status(204);
    drain(7, true).assert_problem(404, "not_found", "no such node");
    server.post("/api/rooms", json!({})).assert_status(503);
    player.play(30);
    let node = &admin.get("/api/admin/nodes").json()["items"][0];
    assert_eq!(json!([node["draining"], node["shards"][0]["rooms"]]), json!([true, 1]));
    assert!(
        ["ticks", "iterations", "iteration_micros", "updates"]
            .iter()
            .all(|it| node["shards"][0][it].as_u64() > Some(0))
    );

    drain(0, false).assert_status(204);
    assert_eq!(
        [server.get("/readyz").status, server.post("/api/rooms", json!({})).status],
        [200, 201]
    );
}

#[test]
fn a_desync_is_kept_with_its_fields() {
    let server = TestServer::<Relic<true>>::start();
    let admin = server.administrator();
    let seat = server.create(json!({ "seats": 1, "settings": 99_999 }));
    server
        .player(&seat)
        .until("it is reported", |_| !admin.get("/api/admin/desyncs").column("id").is_empty());
    let report = &admin.get("/api/admin/desyncs").json()["items"][0];
    assert_eq!(report["match_id"], format!("{}-1", seat.id));
    assert!(report["fields"][0].as_str().unwrap().contains(" != "), "{report}");
}
