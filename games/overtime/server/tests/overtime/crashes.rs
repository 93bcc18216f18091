//! Killing the server, and breaking its disk, while `load` plays on it.

use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::Instant;

use serde_json::Value;

use crate::harness::{Server, overtime, wait_until};
use crate::traffic::{Load, ROOMS, are_stored, running_matches, verified_matches};

fn total(server: &Server, metric: &str) -> u64 {
    server.metric(metric).iter().sum()
}

/// Waits until each room has run about this many more ticks.
fn wait_for_ticks(server: &Server, ticks: u64) {
    let goal = total(server, "ticks_total") + ticks * ROOMS;
    wait_until("the matches play on", || total(server, "ticks_total") >= goal);
}

#[test]
fn killed_several_times_under_load_it_loses_no_match_and_records_none_twice() {
    let mut server = Server::start();
    let load = Load::start(&server);
    let mut seen = BTreeSet::new();
    // The last kill comes as the first matches end, when results are on their way to the database.
    for (ticks, awaits_result) in [(100, false), (0, false), (150, false), (0, true)] {
        wait_for_ticks(&server, ticks);
        wait_until("a match is stored", || !awaits_result || !server.list("matches").is_empty());
        seen.extend(running_matches(&server));
        assert_eq!(server.signal("KILL").code(), None);
        server.restart();
        assert!(awaits_result || total(&server, "rooms_recovered_total") == ROOMS);
    }
    let load = load.finish(&server, &seen);
    assert!(load["rejoins"].as_u64() >= Some(2 * ROOMS), "{load}");
}

#[test]
fn sigterm_exits_0_within_5_seconds_and_loses_no_tick() {
    let mut server = Server::start();
    let load = Load::start(&server);
    wait_for_ticks(&server, 30);
    let matches = running_matches(&server);
    let ticks_before = total(&server, "ticks_total");
    let asked = Instant::now();
    assert_eq!(server.signal("TERM").code(), Some(0));
    assert!(asked.elapsed().as_secs() < 5);

    server.restart();
    assert_eq!(total(&server, "rooms_recovered_total"), ROOMS);
    load.finish(&server, &matches);
    wait_until("every tick that either server ran is in a stored match", || {
        let stored = server.list("matches").into_iter().map(|it| it["ticks"].as_u64().unwrap());
        running_matches(&server).is_empty()
            && stored.sum::<u64>() >= ticks_before + total(&server, "ticks_total")
    });
}

/// Fails the server's writes past this many bytes of any file, as a full disk would.
#[cfg(target_os = "linux")]
fn limit_files(server: &Server, bytes: &str) {
    let limit = [format!("--pid={}", server.process.id()), format!("--fsize={bytes}:")];
    assert!(std::process::Command::new("prlimit").args(limit).status().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn stopping_with_nowhere_to_write_says_what_is_lost_and_fails() {
    let mut command = overtime("serve --listen 127.0.0.1:0 --log error --rate-limit off");
    let mut server = Server::spawn(command.stderr(Stdio::piped()));
    assert!(server.data.path().join("reserve").metadata().unwrap().len() >= 8 << 20);
    let _load = Load::start(&server);
    limit_files(&server, "100");
    wait_until("results are waiting", || {
        !server.request("GET /metrics").1.contains("tickwright_results_waiting 0")
    });
    assert_eq!(server.signal("TERM").code(), Some(1));
    let log = std::io::read_to_string(server.process.stderr.take().unwrap()).unwrap();
    assert!(log.contains("results are lost") && !log.contains("up to 0 results"), "{log}");
    assert!(!server.data.path().join("reserve").exists(), "its room was not given to the journal");
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_matches_go_on_and_are_stored_once_there_is_room() {
    let mut command = overtime("serve --listen 127.0.0.1:0 --log info --rate-limit off");
    let mut server = Server::spawn(command.stderr(Stdio::piped()));
    let load = Load::start(&server);
    let matches = running_matches(&server);
    limit_files(&server, "100");
    wait_until("it says that both the journal and the store are failing", || {
        let (status, reason) = server.request("GET /readyz");
        let outages = ["the journal cannot be written", "results cannot be stored"];
        status == 503 && outages.iter().all(|outage| reason.contains(outage))
    });
    wait_until("the matches are played out", || running_matches(&server).is_disjoint(&matches));
    assert_eq!(server.list("matches"), [Value::Null; 0]);

    limit_files(&server, "unlimited");
    wait_until("it heals", || {
        server.request("GET /readyz").0 == 200 && are_stored(&server, &matches)
    });
    drop(load);
    assert_eq!(server.signal("TERM").code(), Some(0));
    let log = std::io::read_to_string(server.process.stderr.take().unwrap()).unwrap();
    for line in ["File too large", "results cannot be stored", "written again", "stored again"] {
        assert!(log.contains(line), "{log}");
    }
    server.restart();
    assert!(verified_matches(&server).is_superset(&matches));
}
