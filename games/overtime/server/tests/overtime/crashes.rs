//! Killing the server, and breaking its disk, while `load` plays on it.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Child, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::harness::{Server, overtime, report, until};

const ROOMS: u64 = 6;

/// `load`, playing matches of about nine seconds. Dropping it ends it.
struct Load(Child);

impl Load {
    fn start(server: &Server, seconds: u32) -> Load {
        let arguments = format!("load --url {} --rooms {ROOMS} --seconds {seconds}", server.url);
        let mut command = overtime(&arguments);
        command.args(["--json", "--settings", r#"{ "roundSeconds": 5, "roundsToWin": 1 }"#]);
        let load = Load(command.stdout(Stdio::piped()).spawn().unwrap());
        until("every room is playing", || running(server).len() == ROOMS as usize);
        load
    }

    fn finish(mut self) -> Value {
        let report = serde_json::from_reader(self.0.stdout.take().unwrap()).unwrap();
        assert!(self.0.wait().unwrap().success(), "{report}");
        report
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

fn total(server: &Server, metric: &str) -> u64 {
    server.metric(metric).iter().sum()
}

/// The ids that the running matches will be stored under.
fn running(server: &Server) -> BTreeSet<String> {
    server.list("rooms").iter().map(|room| format!("{}-1", room["id"].as_str().unwrap())).collect()
}

fn are_stored(server: &Server, ids: &BTreeSet<String>) -> bool {
    ids.iter().all(|id| server.request(&format!("GET /api/matches/{id}")).0 == 200)
}

/// Waits until each room has run about this many more ticks.
fn let_play(server: &Server, ticks: u64) {
    let goal = total(server, "ticks_total") + ticks * ROOMS;
    until("the matches play on", || total(server, "ticks_total") >= goal);
}

/// The stored matches. None may be there twice, and each one's replay must prove a result.
fn verified(server: &Server) -> BTreeSet<String> {
    let (folder, mut ids) = (tempfile::tempdir().unwrap(), BTreeSet::new());
    for stored in server.list("matches") {
        let id = stored["id"].as_str().unwrap();
        assert!(ids.insert(id.to_owned()), "{id} is recorded twice");
        let (_, replay) = server.fetch(&format!("GET /api/matches/{id}/replay"));
        fs::write(folder.path().join(id), replay).unwrap();
        let (code, checked) = report(overtime("verify").arg(folder.path().join(id)));
        let file = &checked["files"][0];
        assert!(code == 0 && file["ticks"] == stored["ticks"], "{stored} {checked}");
        assert!(file["ending"] == "result" && stored["ending"] == "result", "{stored} {checked}");
    }
    ids
}

#[test]
fn killed_several_times_under_load_it_loses_no_match_and_records_none_twice() {
    let mut server = Server::start();
    let (load, mut seen) = (Load::start(&server, 45), BTreeSet::new());
    // The last kill comes as the first matches end, when results are on their way to the database.
    for (ticks, or_a_result) in [(100, false), (0, false), (150, false), (0, true)] {
        let_play(&server, ticks);
        until("a match is stored", || !or_a_result || !server.list("matches").is_empty());
        seen.extend(running(&server));
        assert_eq!(server.signal("KILL").code(), None);
        server.revive();
        assert!(or_a_result || total(&server, "rooms_recovered_total") == ROOMS);
    }
    let load = load.finish();
    let count = |name: &str| load[name].as_u64().unwrap();
    assert!(count("lost") == 0 && count("finished") > 0 && count("rejoins") >= 2 * ROOMS, "{load}");

    until("every match is stored", || {
        running(&server).is_empty() && server.list("matches").len() as u64 >= count("started")
    });
    let stored = verified(&server);
    assert!(stored.is_superset(&seen), "saw {seen:?}, but stored {stored:?}");
}

#[test]
fn sigterm_exits_0_within_5_seconds_and_loses_no_tick() {
    let mut server = Server::start();
    let load = Load::start(&server, 20);
    let_play(&server, 30);
    let (matches, ticks_before) = (running(&server), total(&server, "ticks_total"));
    let asked = Instant::now();
    assert_eq!(server.signal("TERM").code(), Some(0));
    assert!(asked.elapsed().as_secs() < 5);

    server.revive();
    assert_eq!(total(&server, "rooms_recovered_total"), ROOMS);
    assert_eq!(load.finish()["lost"], 0);
    until("every tick that either server ran is in a stored match", || {
        let stored = server.list("matches").into_iter().map(|it| it["ticks"].as_u64().unwrap());
        running(&server).is_empty()
            && stored.sum::<u64>() >= ticks_before + total(&server, "ticks_total")
    });
    assert!(verified(&server).is_superset(&matches));
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_matches_go_on_and_are_stored_once_there_is_room() {
    let mut command = overtime("serve --listen 127.0.0.1:0 --log info");
    let mut server = Server::of(command.stderr(Stdio::piped()));
    let limit_files = |server: &Server, bytes: &str| {
        let limit = [format!("--pid={}", server.process.id()), format!("--fsize={bytes}:")];
        assert!(std::process::Command::new("prlimit").args(limit).status().unwrap().success());
    };
    let load = Load::start(&server, 600);
    let matches = running(&server);
    limit_files(&server, "100");
    until("it says that both the journal and the store are failing", || {
        let (status, why) = server.request("GET /readyz");
        let faults = ["the journal cannot be written", "results cannot be stored"];
        status == 503 && faults.iter().all(|fault| why.contains(fault))
    });
    until("the matches are played out", || running(&server).is_disjoint(&matches));
    assert_eq!(server.list("matches"), [Value::Null; 0]);

    limit_files(&server, "unlimited");
    until("it heals", || server.request("GET /readyz").0 == 200 && are_stored(&server, &matches));
    drop(load);
    assert_eq!(server.signal("TERM").code(), Some(0));
    let log = std::io::read_to_string(server.process.stderr.take().unwrap()).unwrap();
    for line in ["File too large", "results cannot be stored", "written again", "stored again"] {
        assert!(log.contains(line), "{log}");
    }
    server.revive();
    assert!(verified(&server).is_superset(&matches));
}
