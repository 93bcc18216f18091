use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};
use tickwright_core::internal::catch_panic;
use tickwright_core::{Game, InputTape, Playback, Presence, Replay, Seat, Tick};

use super::files::{file_error, read_up_to};
use super::output::{Format, print_line};
use super::{CommandError, CommandResult};

#[derive(Args)]
pub(super) struct Flags {
    /// The replay
    file: PathBuf,
    /// Show the state after this many ticks
    #[arg(long, value_name = "N", conflicts_with = "tape")]
    tick: Option<u32>,
    /// Print this seat's input tape; seats count from 0
    #[arg(long, value_name = "SEAT")]
    tape: Option<u8>,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run<G: Game>(flags: Flags) -> CommandResult {
    let path = &flags.file;
    let bytes =
        read_up_to(path, Replay::MAX_LARGE_BYTES).map_err(|error| file_error(path, error))?;
    let size = bytes.len();
    let replay = Replay::read(bytes).map_err(|error| file_error(path, error))?;
    if let Some(seat) = flags.tape {
        let tape = tape_of(&replay, Seat(seat)).map_err(|error| file_error(path, error))?;
        print_line(tape.to_json().trim_end())?;
    } else if let Some(tick) = flags.tick {
        let state = catch_panic(|| state_at::<G>(replay, Tick(tick)))
            .unwrap_or_else(|panic| Err(format!("the rules panic: {panic}")))
            .map_err(|error| file_error(path, error))?;
        flags.format.print(&state, |state| format!("{state:#}"))?;
    } else {
        flags.format.print(&summary::<G>(replay, size)?, describe)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn tape_of(replay: &Replay, seat: Seat) -> Result<InputTape, String> {
    let Some(tape) = replay.tape(seat) else {
        let last_seat = replay.seat_count() - 1;
        return Err(format!("there is no seat {seat}; its seats are 0 to {last_seat}"));
    };
    tape.map_err(|error| error.to_string())
}

fn state_at<G: Game>(replay: Replay, tick: Tick) -> Result<Value, String> {
    let mut playback = Playback::<G>::new(replay).map_err(|error| error.to_string())?;
    if tick > playback.end() {
        return Err(format!("there is no tick {tick}; it ends at {}", playback.end()));
    }
    playback.seek(tick);
    if let Some(ticks) = playback.divergence() {
        return Err(format!("play diverges between ticks {} and {}", ticks.start, ticks.end));
    }
    let simulation = playback.simulation();
    let state = serde_json::to_value(simulation.state()).map_err(|error| error.to_string())?;
    Ok(json!({ "tick": tick, "hash": format!("{:016x}", simulation.hash()), "state": state }))
}

/// Summarises a replay. Only the setup needs the replay's own rules, so under other rules the setup
/// is null and the rest is still given.
fn summary<G: Game>(replay: Replay, bytes: usize) -> Result<Value, CommandError> {
    let mut summary = json!({
        "rules": replay.rules(),
        "bytes": bytes,
        "seed": replay.seed().to_string(),
        "seats": replay.seat_count(),
        "tick_rate": replay.tick_rate(),
        "ticks": replay.ticks(),
        "ending": replay.ending(),
        "outcome": replay.outcome(),
        "attendance": attendance(&replay),
        "setup": null,
    });
    if let Ok(Ok(playback)) = catch_panic(|| Playback::<G>::new(replay)) {
        summary["setup"] = serde_json::to_value(playback.setup())?;
    }
    Ok(summary)
}

/// Lists, for each seat, the ticks on which its players came and went.
fn attendance(replay: &Replay) -> Vec<Vec<Value>> {
    let mut seats = vec![Vec::new(); replay.seat_count()];
    for (tick, seat, presence) in replay.attendance() {
        let change = match presence {
            None => "joined",
            Some(Presence::Present) => "returned",
            Some(Presence::Absent) => "cut-off",
            Some(Presence::Left | Presence::Empty) => "left",
        };
        if let Some(changes) = seats.get_mut(seat.index()) {
            changes.push(json!({ "tick": tick, "change": change }));
        }
    }
    seats
}

/// Writes a summary as text, with a line for each field and then one for each seat.
fn describe(summary: &Value) -> String {
    let keys =
        ["rules", "bytes", "seed", "seats", "tick_rate", "ticks", "setup", "ending", "outcome"];
    let mut lines = Vec::new();
    for key in keys {
        lines.push(format!("{key:10} {}", describe_field(key, &summary[key])));
    }
    for (seat, changes) in items(&summary["attendance"]).iter().enumerate() {
        lines.push(format!("seat {seat:<5} {}", describe_attendance(items(changes))));
    }
    lines.join("\n")
}

fn describe_field(key: &str, value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null if key == "ending" => "none: it is cut short".into(),
        Value::Null if key == "setup" => "readable only under its own rules".into(),
        Value::Null => "none".into(),
        other => other.to_string(),
    }
}

fn describe_attendance(changes: &[Value]) -> String {
    if changes.is_empty() {
        return "empty".into();
    }
    let describe_change = |change: &Value| {
        format!("{} at {}", change["change"].as_str().unwrap_or("?"), change["tick"])
    };
    changes.iter().map(describe_change).collect::<Vec<_>>().join(", ")
}

/// Returns the items of a JSON array, and none for any other value.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
