use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};
use tickwright_core::internal::catch_panic;
use tickwright_core::{Game, Playback, Presence, Replay, Seat, Tick};

use super::files::{about, read_bounded};
use super::output::{Format, print_line};
use super::{Done, Failure};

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

pub(super) fn run<G: Game>(flags: Flags) -> Done {
    let failure = |error: &dyn std::fmt::Display| about(&flags.file, error);
    let bytes = read_bounded(&flags.file, Replay::MAX_BYTES).map_err(|error| failure(&error))?;
    let (size, replay) = (bytes.len(), Replay::read(bytes).map_err(|error| failure(&error))?);
    match (flags.tape, flags.tick) {
        (Some(seat), _) => {
            let missing =
                format!("there is no seat {seat}; its seats are 0 to {}", replay.seat_count() - 1);
            let tape = replay.tape(Seat(seat)).ok_or_else(|| failure(&missing))?;
            print_line(tape.map_err(|error| failure(&error))?.to_json().trim_end())?;
        }
        (_, Some(tick)) => {
            let state = catch_panic(|| state_at::<G>(replay, Tick(tick)));
            let state = state.unwrap_or_else(|panic| Err(format!("the rules panic: {panic}")));
            flags
                .format
                .print(&state.map_err(|error| failure(&error))?, |state| format!("{state:#}"))?;
        }
        _ => flags.format.print(&summary::<G>(replay, size)?, describe)?,
    }
    Ok(ExitCode::SUCCESS)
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

/// Only the setup needs the replay's own rules, so the rest is shown under any.
fn summary<G: Game>(replay: Replay, bytes: usize) -> Result<Value, Failure> {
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

/// For each seat, who came and went, and on which tick.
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

fn describe(summary: &Value) -> String {
    let line = |key: &str| match &summary[key] {
        Value::String(text) => format!("{key:10} {text}"),
        Value::Null if key == "ending" => format!("{key:10} none: it is cut short"),
        Value::Null if key == "setup" => format!("{key:10} readable only under its own rules"),
        Value::Null => format!("{key:10} none"),
        other => format!("{key:10} {other}"),
    };
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let seat = |(seat, changes): (usize, Value)| {
        let told =
            |it: &Value| format!("{} at {}", it["change"].as_str().unwrap_or("?"), it["tick"]);
        let story = Vec::from_iter(list(&changes).iter().map(told)).join(", ");
        format!("seat {seat:<5} {}", if story.is_empty() { "empty" } else { &story })
    };
    let keys =
        ["rules", "bytes", "seed", "seats", "tick_rate", "ticks", "setup", "ending", "outcome"];
    let seats = list(&summary["attendance"]).into_iter().enumerate().map(seat);
    Vec::from_iter(keys.into_iter().map(line).chain(seats)).join("\n")
}
