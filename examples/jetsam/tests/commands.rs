//! The engine's commands, on a game for a crowd.

use std::process::Command;

use serde_json::Value;

fn run(line: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jetsam"));
    let output = command.args(line.split(' ')).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn simulate_seats_as_many_players_as_it_is_told_of() {
    for (flags, players) in
        [("--players 8", 8), ("--level 0,0,0,0", 4), (r#"--setup {"seats":[null,null,null]}"#, 3)]
    {
        assert_eq!(run(&format!("simulate {flags}"))["wins"].as_array().unwrap().len(), players);
    }
}

#[test]
fn eight_players_on_sticks_stay_in_step_over_a_bad_network() {
    let report = run("netsim --players 8 --sticks --seconds 5 --rtt-ms 150 --loss-pct 2");
    let rate = report["players"][7]["messages_up_per_second"].as_f64().unwrap();
    assert!(report["converged"] == true && (20.0..36.0).contains(&rate), "{report}");
}
