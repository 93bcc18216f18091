//! Tokens: how they are given, renewed and ended, and what that does to a socket.

use std::collections::HashSet;
use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;
use tickwright_net::CloseReason;
use tickwright_toy::Toy;

use crate::harness::{Answer, Browser, PASSWORD, TestServer, at_once, log, until};

const IN: [u16; 2] = [200, 200];
const OUT: [u16; 2] = [401, 401];

#[test]
fn ten_refreshes_at_once_give_one_successor_and_sign_nobody_out() {
    let server = TestServer::<Toy>::start();
    let first = server.guest();
    let tabs = at_once(10, || first.refreshed());
    let cookies = HashSet::<_>::from_iter(tabs.iter().map(|tab| &tab.cookie));
    assert!(cookies.len() == 1 && !cookies.contains(&first.cookie));
    assert!(tabs.iter().all(|tab| tab.get("/api/me").status == 200));
    assert_eq!(tabs[0].standing(), IN);
}

#[test]
fn a_request_that_is_several_refreshes_behind_is_given_the_current_token() {
    let server = TestServer::<Toy>::start();
    let first = server.guest();
    let latest = first.refreshed().refreshed().refreshed();
    assert_eq!(first.refreshed().cookie, latest.cookie);
}

#[test]
fn a_token_gives_its_successor_until_that_is_used_and_for_the_grace_after() {
    let server = TestServer::<Toy>::start();
    let first = server.guest();
    let lost = first.refreshed();
    let month_ms = 30 * 86_400_000_i64;
    server.sql(&format!("UPDATE replaced_tokens SET replaced_at = replaced_at - {month_ms}"));
    server.sql(&format!("UPDATE sign_ins SET used_at = used_at - {month_ms}"));

    let second = first.refreshed();
    assert_eq!((&second.id, &second.cookie), (&first.id, &lost.cookie));
    assert_eq!(server.sql("SELECT COUNT(*) FROM sign_ins WHERE used_at >= created_at"), ["1"]);
    let third = second.refreshed();
    assert_eq!(first.refreshed().cookie, third.cookie);

    server.sql("UPDATE replaced_tokens SET replaced_at = replaced_at - 10001");
    assert_eq!(second.refreshed().cookie, third.cookie);
    first.call("POST /api/auth/refresh").assert_status(401);
    assert_eq!(third.standing(), OUT);
}

#[test]
fn a_token_used_again_after_its_grace_revokes_its_family_and_only_its_family() {
    let server = TestServer::<Toy>::start();
    let (stolen, elsewhere) = (server.member("Ada"), server.login("Ada"));
    let rightful = stolen.refreshed().refreshed();
    let mut wire = server.wire(&rightful.create(json!({}))).admitted();
    server.sql("UPDATE replaced_tokens SET replaced_at = replaced_at - 10001");

    stolen.call("POST /api/auth/refresh").assert_problem(401, "signed_out", "ended");
    wire.assert_closed(CloseReason::SignedOut, "signed out");
    assert_eq!((rightful.standing(), elsewhere.standing()), (OUT, IN));
}

#[test]
fn an_optional_refresh_tells_a_newcomer_from_someone_who_was_signed_out() {
    let server = TestServer::<Toy>::start();
    let optional = "POST /api/auth/refresh?optional=true";
    server.nobody().call(optional).assert_status(204);
    server.nobody().call("POST /api/auth/refresh").assert_problem(401, "signed_out", "cookie");

    let guest = server.guest();
    assert_eq!(guest.call(optional).json()["player"]["id"], guest.id);
    guest.call("POST /api/auth/logout").assert_status(204);
    guest.call(optional).assert_problem(401, "signed_out", "you have been signed out");
}

#[test]
fn a_made_up_token_is_refused_and_revokes_nothing() {
    let server = TestServer::<Toy>::start();
    let (player, stranger) = (server.guest(), TestServer::<Toy>::start().guest());
    let (cookie, token) = (player.cookie.clone().unwrap(), player.token.clone().unwrap());
    let family = cookie.split('.').next().unwrap();
    let forger = Browser { cookie: Some(format!("{family}.guess.guess")), ..server.nobody() };
    assert_eq!(forger.standing(), OUT);
    forger.call("POST /api/auth/logout").assert_status(204);

    let claims = token.split('.').nth(1).unwrap();
    let unsigned = format!("eyJhbGciOiJub25lIiwidHlwIjoiSldUIn0.{claims}.");
    for token in [Some(unsigned), stranger.token, Some(cookie)] {
        Browser { token, ..server.nobody() }.get("/api/me").assert_problem(
            401,
            "unauthorized",
            "not one of",
        );
    }
    assert_eq!(player.standing(), IN);
}

#[test]
fn an_access_token_expires_and_a_refresh_mid_match_closes_no_socket() {
    let server = TestServer::<Toy>::with(|it| it.access_token_lifetime = Duration::from_secs(3));
    let guest = server.guest();
    let mut player = server.player(&guest.create(json!({ "bots": [{ "level": 0 }] })));
    player.until("the token expires", |_| guest.get("/api/me").status == 401);
    guest.ask("POST /api/rooms", json!({})).assert_problem(401, "token_expired", "expired");
    guest.refreshed().get("/api/me").assert_status(200);
    player.play(30);
    player.assert_undisturbed();
}

#[test]
fn signing_out_closes_that_sign_ins_sockets_and_voids_their_tickets() {
    let server = TestServer::<Toy>::start();
    let (here, there) = (server.member("Ada"), server.login("Ada"));
    let seats = [here.create(json!({ "bots": [{ "level": 0 }] })), there.create(json!({}))];
    let [mut closed, mut open] = seats.each_ref().map(|seat| server.wire(seat).admitted());
    let answer = Browser { token: None, ..here.clone() }.call("POST /api/auth/logout");
    assert!(answer.header("set-cookie").unwrap().starts_with("toy_refresh=; Max-Age=0"));

    closed.assert_closed(CloseReason::SignedOut, "signed out");
    server.wire(&seats[0]).assert_closed(CloseReason::BadTicket, "ticket");
    open.assert_open();
    assert_eq!((here.standing(), there.standing()), (OUT, IN));
}

#[test]
fn a_seat_asked_for_before_a_sign_out_and_given_after_it_is_taken_away() {
    let server = TestServer::<Toy>::start();
    let (guest, room) = (server.guest(), server.create(json!({})));
    let (token, body) = (guest.token.as_ref().unwrap(), json!({ "code": room.code }).to_string());
    let mut slow = TcpStream::connect(server.address).unwrap();
    let head = format!(
        "authorization: Bearer {token}\r\nexpect: 100-continue\r\ncontent-length: {}",
        body.len()
    );
    write!(slow, "POST /api/rooms/join HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
    Answer::read(&slow).assert_status(100);
    guest.call("POST /api/auth/logout").assert_status(204);
    slow.write_all(body.as_bytes()).unwrap();
    let seat = serde_json::from_value(Answer::read(&slow).json()).unwrap();
    server.wire(&seat).assert_closed(CloseReason::BadTicket, "ticket");
}

#[test]
fn a_sign_in_that_ended_while_the_server_was_down_does_not_get_its_seat_back() {
    let server = TestServer::<Toy>::start();
    let seat = server.guest().create(json!({ "seats": 2 }));
    let friend = server.join(&seat);
    server.sql("DELETE FROM sign_ins");
    let server = server.restart::<Toy>();
    server.wire(&friend).admitted();
    server.wire(&seat).assert_closed(CloseReason::BadTicket, "ticket");
}

#[test]
fn the_cookie_is_http_only_same_site_and_on_https_secure() {
    let cookie = |server: TestServer<Toy>| {
        let answer = server.post("/api/auth/guest", json!({}));
        assert_eq!(answer.header("cache-control"), Some("no-store"));
        answer.header("set-cookie").unwrap().split_once("; ").unwrap().1.to_owned()
    };
    let plain = "Max-Age=7776000; Path=/api/auth; HttpOnly; SameSite=Strict";
    assert_eq!(cookie(TestServer::start()), plain);
    let public = TestServer::with(|it| it.public_url = "https://game.example".parse().ok());
    assert_eq!(cookie(public), format!("{plain}; Secure"));
}

#[test]
fn secrets_outlast_a_restart_are_private_on_disk_and_are_neither_stored_nor_logged() {
    let server = TestServer::<Toy>::start();
    let player = server.member("Ada").refreshed();
    let server = server.restart::<Toy>();
    Browser { address: server.address, ..player.clone() }.get("/api/me").assert_status(200);
    until("the journal is there", || server.data.path().join("journal").exists());
    #[cfg(unix)]
    for file in std::fs::read_dir(server.data.path()).unwrap().map(Result::unwrap) {
        use std::os::unix::fs::PermissionsExt;
        let (name, about) = (file.file_name(), file.metadata().unwrap());
        assert!(
            about.is_dir() || name == "lock" || about.permissions().mode() & 0o77 == 0,
            "{name:?}"
        );
    }

    let tables = ["players", "sign_ins", "replaced_tokens", "settings"];
    let stored =
        tables.map(|table| server.sql(&format!("SELECT * FROM {table}")).concat()).concat();
    assert!(stored.contains("$argon2id$v=19$m=19456,t=2,p=1$"));
    let secret = std::fs::read_to_string(server.data.path().join("secret")).unwrap();
    let cookie = player.cookie.unwrap();
    for hidden in
        [PASSWORD, secret.trim(), cookie.split('.').nth(1).unwrap(), &player.token.unwrap()]
    {
        assert!(!stored.contains(hidden) && !log().contains(hidden));
    }
}
