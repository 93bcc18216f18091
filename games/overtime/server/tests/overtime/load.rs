//! `load` against a real server.

use std::net::{TcpListener, UdpSocket};
use std::process::Stdio;

use serde_json::Value;

use crate::harness::{Server, assert_refused, overtime, report, wait_until};

/// Runs a load on `feed`, asserts that it was clean, and gives the bytes in a message down.
fn bytes_per_message(feed: &str) -> f64 {
    let server = Server::start();
    let arguments = format!("load --url {} --rooms 3 --seconds 6 --feed {feed} --json", server.url);
    let output = overtime(&arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();

    let counts = ["rooms", "started", "finished", "lost", "rejoins", "errors", "desyncs"];
    assert_eq!(
        counts.map(|name| report[name].as_u64()),
        [3, 3, 0, 0, 0, 0, 0].map(Some),
        "{report}"
    );
    let rates = ["bytes_down_per_second", "messages_down_per_second", "messages_up_per_second"];
    let rates = rates.map(|name| report[name].as_f64().unwrap());
    assert!(rates.iter().all(|&rate| rate > 0.0), "{report}");
    assert!(server.metric("inputs_total").iter().sum::<u64>() > 0);
    wait_until("the players' rooms and sockets are gone", || {
        ["rooms", "connections"].iter().flat_map(|name| server.metric(name)).all(|open| open == 0)
    });
    rates[0] / rates[1]
}

#[test]
fn a_snapshot_is_at_most_32_bytes() {
    let bytes = bytes_per_message("snapshots");
    assert!(bytes <= 32.0, "{bytes}");
}

#[test]
fn predicting_clients_stay_in_step_on_small_messages() {
    let bytes = bytes_per_message("inputs");
    assert!(bytes <= 32.0, "{bytes}");
}

#[test]
fn an_address_with_no_game_is_one_line() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut load = overtime(&format!("load --url http://{}", listener.local_addr().unwrap()));
    std::thread::spawn(move || drop(listener.accept()));
    assert_refused(&mut load, "no game answers");
}

#[test]
fn players_who_sign_in_have_accounts_in_the_stored_match() {
    let server = Server::start();
    let settings = r#"{"roundSeconds":10,"roundsToWin":1}"#;
    let flags = format!("--rooms 1 --seconds 5 --sign-in --settings {settings}");
    let (code, report) = report(&mut overtime(&format!("load --url {} {flags}", server.url)));
    assert_eq!((code, &report["play_changed"]), (0, &true.into()), "{report}");
    wait_until("the match is stored", || !server.list("matches").is_empty());
    let players = &server.list("matches")[0]["players"];
    assert!(players[0]["player"].is_string() && players[1]["player"].is_string(), "{players}");
    assert_ne!(players[0]["player"], players[1]["player"]);
}

#[test]
fn both_feeds_play_over_webtransport_on_every_shard() {
    let server = Server::spawn(&mut overtime("serve --listen 127.0.0.1:0 --log warn --shards 2"));
    for feed in ["inputs", "snapshots"] {
        let flags = format!("--rooms 2 --seconds 6 --transport webtransport --feed {feed}");
        let (code, report) = report(&mut overtime(&format!("load --url {} {flags}", server.url)));
        assert_eq!((code, &report["webtransport_players"]), (0, &4.into()), "{report}");
        assert!(report["inputs"].as_u64() > Some(0) && report["rejoins"] == 0, "{report}");
    }
    assert!(server.metric("datagrams_received_total").iter().all(|&count| count > 0));
    wait_until("nobody is counted", || server.metric("webtransport_connections") == [0, 0]);
}

#[test]
fn a_udp_port_that_is_taken_is_a_warning_and_only_a_load_that_asks_for_webtransport_fails() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let flags = format!("--shards 1 --webtransport-listen {}", taken.local_addr().unwrap());
    let mut serve = overtime(&format!("serve --listen 127.0.0.1:0 --log warn {flags}"));
    let mut server = Server::spawn(serve.stderr(Stdio::piped()));
    for (transport, expected) in [("auto", 0), ("webtransport", 1)] {
        let flags = format!("--rooms 1 --seconds 2 --transport {transport}");
        let (code, report) = report(&mut overtime(&format!("load --url {} {flags}", server.url)));
        assert_eq!((code, &report["started"]), (expected, &1.into()), "{report}");
    }
    server.process.kill().unwrap();
    let log = std::io::read_to_string(server.process.stderr.take().unwrap()).unwrap();
    assert!(log.contains("WARN") && log.contains("a UDP port cannot be had"), "{log}");
}

#[tokio::test]
async fn the_example_bot_plays_a_match_that_is_stored_under_its_guest() {
    let server = Server::start();
    let ending = crate::bot::play(&server.url, None).await.unwrap();
    let stored = &server.list("matches")[0];
    let room = stored["id"].as_str().unwrap().trim_end_matches("-1");
    let players = stored["players"].as_array().unwrap();
    assert!(players.iter().any(|it| it["player"].is_string()), "{stored}");
    assert!(stored["ending"] == "result" && ending.contains(room), "{ending} {stored}");
}
