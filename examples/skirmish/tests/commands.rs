//! The engine's commands, on a game with physics.

use std::process::Command;

use serde_json::Value;

fn run(line: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skirmish"));
    let output = command.args(line.split(' ')).arg("--json").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_server_and_the_browser_agree_on_every_tick() {
    let report = run("check --ticks 10000");
    assert_eq!((&report["wasm_ticks"], &report["play_changed"]), (&10_000.into(), &true.into()));
    assert!(report["finished"].as_u64() > Some(0), "{report}");
}

#[test]
fn four_players_stay_in_step_over_a_bad_network() {
    let settings = r#"{"mode":"ball","seconds":5,"swell":1.5}"#;
    let report =
        run(&format!("netsim --seconds 8 --rtt-ms 150 --loss-pct 2 --settings {settings}"));
    assert!(report["converged"] == true && report["finished"] == 1, "{report}");
}

#[test]
fn each_of_64_hunters_who_move_their_sticks_receives_at_most_4_kb_a_second() {
    let report = run("netsim --seconds 10 --rtt-ms 150 --jitter-ms 20 --players 64 --sticks");
    let players = report["players"].as_array().unwrap();
    assert_eq!(players.len(), 64);
    for player in players {
        // A WebSocket frames each message with up to 4 bytes.
        let [bytes, messages] = ["bytes", "messages"]
            .map(|it| player[format!("{it}_down_per_second")].as_f64().unwrap());
        assert!(bytes + 4.0 * messages <= 4000.0, "{player}");
    }
}
