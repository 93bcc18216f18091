//! How many rooms a core serves before players feel it, judged by what they receive.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::peers::{Peer, Traffic};
use crate::trial::{Reading, Trial};

/// How much later than on an unloaded server the slowest 1% of presses may reach the opponent.
pub const ALLOWANCE_MS: f64 = 10.0;
/// A server with more results than this still to verify and store is putting work off.
const MAX_RESULTS_WAITING: u64 = 50;

const UNLOADED_ROOMS: usize = 25;
const FIRST_ROOMS: usize = 150;
const MOST_ROOMS: usize = 5000;
const WARM_UP: Duration = Duration::from_secs(25);
const SHORT_WARM_UP: Duration = Duration::from_secs(3);
const MEASURE: Duration = Duration::from_secs(6);
const TRIES: u32 = 3;

#[derive(Serialize)]
pub struct Ramp {
    pub peer: &'static str,
    /// The most rooms that were within the allowance.
    pub capacity: usize,
    /// Why the ramp went no further.
    pub stopped_by: String,
    pub unloaded: Reading,
    pub steps: Vec<Reading>,
}

/// Adds rooms to one server until two steps running are over the allowance, so that one bad moment
/// of the machine's does not decide it.
pub fn ramp(peer: &dyn Peer, core: usize) -> Result<Ramp> {
    let mut trial = Trial::start(peer, Traffic::DefaultPlay, core)?;
    let unloaded = trial.read(UNLOADED_ROOMS, SHORT_WARM_UP, 2 * MEASURE, TRIES)?;
    let is_plausible = unloaded.delay_p99_ms.is_some_and(|delay| delay < 1000.0);
    ensure!(is_plausible, "{} is losing presses with no load: its protocol is wrong", peer.name());
    let limit = unloaded.delay_p99_ms.map(|delay| delay + ALLOWANCE_MS);
    let is_within = |it: &Reading| {
        it.delay_p99_ms.is_some_and(|delay| Some(delay) <= limit)
            && it.results_waiting <= MAX_RESULTS_WAITING
    };
    let mut capacity = 0;
    let mut steps = Vec::new();
    let mut misses = 0;
    let mut rooms = FIRST_ROOMS;
    let mut warm_up = WARM_UP;
    let stopped_by = loop {
        let reading = match read_step(peer, &mut trial, rooms, warm_up, is_within) {
            Ok(reading) => reading,
            Err(error) => break format!("{error:#}, on the way to {rooms} rooms"),
        };
        if is_within(&reading) {
            capacity = rooms;
            misses = 0;
        } else {
            misses += 1;
        }
        rooms = step_up(rooms, reading.server_cpu_pct);
        warm_up = SHORT_WARM_UP;
        steps.push(reading);
        if misses == 2 {
            break "two steps over the allowance".into();
        } else if rooms > MOST_ROOMS {
            break "the last step".into();
        }
    };
    Ok(Ramp { peer: peer.name(), capacity, stopped_by, unloaded, steps })
}

/// Takes one step's reading. A machine's bad moments only ever add delay, so a step that misses is
/// given more tries.
fn read_step(
    peer: &dyn Peer,
    trial: &mut Trial,
    rooms: usize,
    warm_up: Duration,
    is_within: impl Fn(&Reading) -> bool,
) -> Result<Reading> {
    let mut tries = 1;
    loop {
        let reading =
            trial.read(rooms, if tries == 1 { warm_up } else { SHORT_WARM_UP }, MEASURE, 1)?;
        let Reading { server_cpu_pct: cpu, stolen_cpu_pct: stolen, .. } = reading;
        let name = peer.name();
        let delay = reading.delay_p99_ms.unwrap_or(f64::NAN);
        eprintln!(
            "{name} at {rooms} rooms: p99 {delay:.1} ms, {cpu:.0}% busy, {stolen:.1}% stolen"
        );
        if is_within(&reading) || tries == TRIES {
            return Ok(reading);
        }
        tries += 1;
    }
}

/// Returns the rooms of the next step. Steps shrink to 5% as the core fills, so every server's
/// limit is found as closely.
fn step_up(rooms: usize, server_cpu_pct: f64) -> usize {
    let growth_pct = (65.0 - server_cpu_pct).max(5.0) as usize;
    (rooms * (100 + growth_pct) / 100).next_multiple_of(5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_long_on_an_empty_core_and_short_on_a_full_one() {
        assert_eq!([5.0, 40.0, 60.0, 99.0].map(|cpu| step_up(400, cpu)), [640, 500, 420, 420]);
    }
}
