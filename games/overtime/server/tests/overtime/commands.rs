//! The commands that need no server.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{assert_refused, overtime, report};

const REPLAY: &str = "overtime-1-0001.replay";

/// A folder with one simulated match in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        assert_eq!(folder.report("simulate --out .").0, 0);
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = overtime(arguments);
        command.current_dir(&self.0);
        command
    }

    #[track_caller]
    fn report(&self, arguments: &str) -> (i32, Value) {
        report(&mut self.command(arguments))
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }
}

#[test]
fn simulate_repeats_for_a_seed_and_reports_what_its_replays_prove() {
    let folder = Folder::new();
    let (code, played) = folder.report("simulate --seed 1 --matches 3 --out more");
    assert!(code == 0 && folder.read(&format!("more/{REPLAY}")) == folder.read(REPLAY));

    let names = [1, 2, 3].map(|number| format!("more/overtime-1-000{number}.replay")).join(" ");
    let (code, checked) = folder.report(&format!("verify {names}"));
    let files = checked["files"].as_array().unwrap();
    let placing = |file: &Value, seat: usize| file["outcome"][seat]["placing"].as_u64().unwrap();
    let wins = [0, 1].map(|seat| files.iter().filter(|file| placing(file, 1 - seat) == 2).count());
    let ticks: u64 = files.iter().map(|file| file["ticks"].as_u64().unwrap()).sum();
    let draws = 3 - wins[0] - wins[1];
    assert_eq!(
        (code, played),
        (0, json!({ "matches": 3, "ticks": ticks, "wins": wins, "draws": draws }))
    );
}

#[test]
fn verify_gives_each_file_a_status_and_exits_with_the_worst() {
    let folder = Folder::new();
    let whole = folder.read(REPLAY);
    folder.write("cut", &whole[..whole.len() / 2]);
    folder.write("text", "not a replay");
    let hash = folder.report(&format!("verify {REPLAY}")).1["files"][0]["hash"].clone();
    let hash = u64::from_str_radix(hash.as_str().unwrap(), 16).unwrap().to_le_bytes();
    let mut changed = whole.clone();
    changed[whole.windows(8).rposition(|bytes| bytes == hash).unwrap()] ^= 1;
    folder.write("changed", changed);
    folder.write("other", include_bytes!("other-rules.replay"));

    for (name, status, code) in [
        (REPLAY, "ok", 0),
        ("cut", "incomplete", 1),
        ("changed", "mismatch", 1),
        ("other", "other-rules", 1),
        ("text", "unreadable", 2),
        ("missing", "unreadable", 2),
        (".", "unreadable", 2),
    ] {
        let (exit, checked) = folder.report(&format!("verify {name} {REPLAY}"));
        let [file, good] = [0, 1].map(|index| &checked["files"][index]);
        assert!(exit == code && file["status"] == status && good["status"] == "ok", "{checked}");
        assert_eq!(file["outcome"].is_null(), code != 0, "{file}");
        assert_eq!(file["span"].is_array(), status == "mismatch", "{file}");
        assert_eq!(
            file["ticks"] != 0,
            ["ok", "incomplete", "mismatch"].contains(&status),
            "{file}"
        );
    }
}

#[test]
fn inspect_shows_the_match_its_states_and_tapes_that_check_can_play() {
    let folder = Folder::new();
    let verified = &folder.report(&format!("verify {REPLAY}")).1["files"][0];
    let (_, summary) = folder.report(&format!("inspect {REPLAY}"));
    assert_eq!(
        (&summary["ticks"], &summary["outcome"]),
        (&verified["ticks"], &verified["outcome"])
    );
    let (_, last) = folder.report(&format!("inspect {REPLAY} --tick {}", summary["ticks"]));
    assert!(last["hash"] == verified["hash"] && last["state"]["fighters"].is_array(), "{last}");

    for seat in ["0", "1"] {
        folder.write(seat, folder.report(&format!("inspect {REPLAY} --tape {seat}")).1.to_string());
    }
    let (code, checked) = folder.report("check --tape 0 1");
    assert_eq!(
        (code, &checked["ticks"], &checked["mismatches"]),
        (0, &summary["ticks"], &json!(0))
    );

    folder.write("other", include_bytes!("other-rules.replay"));
    let (code, other) = folder.report("inspect other");
    assert!(code == 0 && other["ticks"] == 100 && other["setup"].is_null(), "{other}");
    assert_refused(&mut folder.command("inspect other --tick 0"), "other rules");
}

#[test]
fn check_and_netsim_pass_and_report_their_fields() {
    let (code, checked) = report(&mut overtime("check --seed 3 --ticks 2000"));
    assert_eq!((code, &checked["ticks"], &checked["mismatches"]), (0, &json!(2000), &json!(0)));

    let netsim = "netsim --seed 3 --seconds 20 --rtt-ms 150 --jitter-ms 20 --loss-pct 2";
    let (code, ran) = report(&mut overtime(netsim));
    assert!(code == 0 && ran["converged"] == true && ran["desyncs"] == 0, "{ran}");
    assert!(ran["lost_presses"] == 0 && ran["late_input_pct"].is_number(), "{ran}");
    assert!(ran["rollback_ticks_p99"].as_u64().unwrap() > 0, "{ran}");
    assert_eq!(report(&mut overtime(netsim)).1, ran);
}

#[test]
fn bad_input_is_one_line_that_names_the_cause() {
    let folder = Folder::new();
    let tape = r#"{"version":1,"tickRate":60,"firstTick":0,"tickCount":9,"changes":[{"tick":0,"buttons":{"fly":true}}]}"#;
    folder.write("flying", tape);
    folder.write("slow", tape.replace("60", "30").replace("fly", "up"));
    for (arguments, cause) in [
        ("simulate --matches 0", "--matches"),
        ("simulate --level 9", "level 9"),
        ("simulate --level 0,1,2", "one for each seat"),
        ("simulate --setup {", "bad --setup"),
        (r#"simulate --setup {"seats":[{}]}"#, "2 players"),
        ("simulate --out flying", "flying"),
        ("verify", "FILE"),
        ("inspect missing", "missing"),
        ("inspect flying", "not a replay"),
        (&format!("inspect {REPLAY} --tick 999999"), "no tick 999999"),
        (&format!("inspect {REPLAY} --tape 2"), "no seat 2"),
        ("check --tape missing", "missing"),
        (&format!("check --tape {REPLAY}"), REPLAY),
        ("check --tape flying", "fly"),
        ("check --tape slow", "30"),
        ("netsim --loss-pct 101", "loss"),
        ("netsim --loss-pct NaN", "loss"),
        ("netsim --seconds 0", "second"),
        ("netsim --rtt-ms 99999", "--rtt-ms"),
    ] {
        assert_refused(&mut folder.command(arguments), cause);
    }
}
