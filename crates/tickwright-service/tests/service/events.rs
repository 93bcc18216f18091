//! The events socket.

use serde_json::json;
use tungstenite::Message;

use crate::harness::{Browser, Wire, club, join_queue, party_of, request, until};

fn handshake(browser: &Browser, more: &str) -> u16 {
    let token = format!("authorization: Bearer {}", browser.token.as_deref().unwrap_or_default());
    let headers = [&Wire::HANDSHAKE[..], &[&token, more]].concat();
    request(browser.address, "GET /api/events", &headers, "").status
}

#[test]
fn a_watched_ticket_lives_with_no_polling_and_its_seat_is_sent() {
    let server = club();
    let [ada, unwatched, late] = [(); 3].map(|()| server.guest());
    join_queue(&unwatched, "doubles", 1).assert_status(200);
    join_queue(&ada, "singles", 1).assert_status(200);
    let mut events = ada.events();
    events.watch_queue();
    events.find("ticket", |it| it["ticket"]["waited_seconds"].as_i64() > Some(11));
    unwatched.get("/api/queue").assert_problem(404, "not_in_queue", "not in the queue");
    join_queue(&late, "singles", 1).assert_status(200);
    let ticket = events.find("ticket", |it| !it["ticket"]["seat"].is_null());
    assert_eq!(ticket["ticket"]["seat"]["id"], late.await_seat().id);
}

#[test]
fn a_page_that_stops_answering_stops_keeping_its_ticket_alive() {
    let server = club();
    let ada = server.guest();
    let mut events = ada.events();
    events.watch_queue();
    // Reading past the library sends no pong, as a page whose network has gone sends none.
    let read = std::io::copy(events.0.0.get_mut(), &mut std::io::sink());
    assert!(read.is_ok(), "the server hangs up: {read:?}");
}

#[test]
fn it_is_for_a_sign_in_from_our_own_page_and_closes_with_that_alone() {
    let server = club();
    let ada = server.member("Ada");
    assert_eq!(handshake(&server.nobody(), "x: y"), 401);
    assert_eq!(handshake(&ada, "origin: https://elsewhere.example"), 403);
    assert_eq!(handshake(&ada, "x: y"), 101);
    ada.get("/api/events").assert_problem(400, "invalid_request", "WebSocket");

    let phone = server.login("Ada");
    let [mut here, mut there] = [&ada, &phone].map(Browser::events);
    ada.call("POST /api/auth/logout").assert_status(204);
    assert_eq!(here.next(), None);
    party_of(&[&phone]);
    assert_eq!(there.next(), Some(json!({ "type": "party" })));
    drop(server);
    assert_eq!(there.next(), None);
}

#[test]
fn a_players_sockets_and_what_they_send_are_limited() {
    let server = club();
    let ada = server.guest();
    let mut sockets = Vec::from_iter((0..16).map(|_| ada.events()));
    assert_eq!(handshake(&ada, "x: y"), 429);

    sockets[0].0.0.send(Message::text(r#"{"type":"from a later release"}"#)).unwrap();
    sockets[1].0.0.send(Message::text("x".repeat(1025))).unwrap();
    assert_eq!(sockets[1].next(), None);
    until("its place is free", || handshake(&ada, "x: y") == 101);
    party_of(&[&ada]);
    sockets[0].await_any("party");
    until("a flood is cut off", || sockets[2].0.0.send(Message::text("{}")).is_err());
}
