//! Starting, configuring and stopping the server.

use crate::harness::{Server, assert_refused, overtime, report};

#[test]
fn it_serves_the_game_at_the_address_that_it_prints() {
    let server = Server::start();
    assert_eq!(server.request("GET /healthz").0, 200);
    let (status, page) = server.request("GET /play/bot");
    assert!(status == 200 && page.contains("<script"), "{page}");
}

#[test]
fn a_port_in_use_is_one_line_that_names_it() {
    let server = Server::start();
    let data = tempfile::tempdir().unwrap();
    for flags in ["--listen", "--listen 127.0.0.1:0 --metrics-listen"] {
        let mut second = overtime(&format!("{flags} {}", server.address()));
        assert_refused(second.arg("--data").arg(data.path()), server.address());
    }
}

#[test]
fn a_second_server_on_the_same_data_refuses_to_start() {
    let server = Server::start();
    let mut second = overtime("--listen 127.0.0.1:0 --data");
    assert_refused(second.arg(server.data.path()), "another server is using the data folder");
    assert_eq!(server.request("GET /readyz").0, 200);
}

#[test]
fn a_bad_flag_is_one_line_that_names_it() {
    for (arguments, cause) in [
        ("--shard 2", "--shard"),
        ("serv", "serv"),
        ("serve --listen 8080", "--listen"),
        ("serve --shards 0", "--shards"),
        ("serve --snapshot-rate fast", "--snapshot-rate"),
        ("serve --max-catch-up 0", "--max-catch-up"),
        ("serve --max-rooms", "--max-rooms"),
        ("serve --rate-limit maybe", "--rate-limit"),
        ("serve --public-url game.example", "--public-url"),
        ("serve --trusted-proxy proxy.example", "--trusted-proxy"),
        ("serve --rate-limit-exempt school.example", "--rate-limit-exempt"),
        ("serve --rate-limit-scale 0", "--rate-limit-scale"),
        ("backup", "--out"),
        ("serve --smtp-url mail.example", "--smtp-url"),
        ("serve --redis-url redis://127.0.0.1:1", "SQLite"),
        ("admin grant Ada --data nowhere", "nowhere"),
        ("migrate", "--database-url"),
        ("load", "--url"),
        ("load --feed gossip", "--feed"),
        ("load --url http://127.0.0.1:1 --settings {", "bad --settings"),
        (r#"load --url http://127.0.0.1:1 --settings {"roundsToWin":0}"#, "roundsToWin"),
    ] {
        assert_refused(&mut overtime(arguments), cause);
    }
    assert_refused(overtime("").env("TICKWRIGHT_SHARDS", "many"), "many");
}

#[test]
fn variables_stand_in_for_flags_and_a_flag_wins() {
    let server = Server::spawn(overtime("--shards 3").envs([
        ("TICKWRIGHT_LISTEN", "127.0.0.1:0"),
        ("TICKWRIGHT_LOG", "warn"),
        ("TICKWRIGHT_SHARDS", "2"),
        ("TICKWRIGHT_MAX_ROOMS", "1"),
    ]));
    assert_eq!([(); 2].map(|()| server.request("POST /api/rooms").0), [201, 503]);
    assert_eq!(server.metric("rooms"), [1, 0, 0]);
}

#[cfg(unix)]
#[test]
fn a_signal_stops_it_cleanly_with_its_log_written() {
    use std::process::Stdio;

    for signal in ["TERM", "INT"] {
        let mut command = overtime("serve --listen 127.0.0.1:0 --log-format json");
        let mut server = Server::spawn(command.stderr(Stdio::piped()));
        assert_eq!(server.request("POST /api/rooms").0, 201);
        assert_eq!(server.signal(signal).code(), Some(0));
        let log = std::io::read_to_string(server.process.stderr.take().unwrap()).unwrap();
        let entries: Vec<serde_json::Value> =
            log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(entries.iter().any(|entry| entry["message"] == "stopping"), "{log}");
    }
}

#[test]
fn a_backup_beside_a_running_server_is_a_data_folder() {
    let (mut server, out) = (Server::start(), tempfile::tempdir().unwrap());
    assert_eq!(server.request("POST /api/rooms").0, 201);
    let mut backup = overtime("backup --data");
    let (code, copied) = report(backup.arg(server.data.path()).arg("--out").arg(out.path()));
    assert_eq!((code, &copied["unreadable_files"]), (0, &0.into()));

    server.process.kill().unwrap();
    server.process.wait().unwrap();
    server.data = out;
    server.restart();
    assert_eq!(server.metric("rooms").iter().sum::<u64>(), 1);
}
