//! How many rooms a core serves before players feel it, judged by what they receive.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::peers::{Peer, Traffic};
use crate::trial::{Reading, Trial};

/// How much later than on an unloaded server the slowest 1% of presses may reach the opponent.
pub const ALLOWANCE_MS: f64 = 10.0;

const UNLOADED_ROOMS: usize = 25;
const STEPS: [usize; 15] =
    [150, 200, 250, 300, 350, 400, 500, 750, 1000, 1250, 1500, 1750, 2000, 2500, 3000];
const WARM_UP: Duration = Duration::from_secs(25);
const SETTLE: Duration = Duration::from_secs(3);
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
    let unloaded = trial.read(UNLOADED_ROOMS, SETTLE, 2 * MEASURE, TRIES)?;
    let is_plausible = unloaded.delay_p99_ms.is_some_and(|delay| delay < 1000.0);
    ensure!(is_plausible, "{} is losing presses with no load: its dialect is wrong", peer.name());
    let limit = unloaded.delay_p99_ms.map(|delay| delay + ALLOWANCE_MS);
    let stopped_by = "the last step".into();
    let mut ramp = Ramp { peer: peer.name(), capacity: 0, stopped_by, unloaded, steps: Vec::new() };
    let mut misses = 0;
    for rooms in STEPS {
        let reading = match trial.read(
            rooms,
            if ramp.steps.is_empty() { WARM_UP } else { SETTLE },
            MEASURE,
            TRIES,
        ) {
            Ok(reading) => reading,
            Err(error) => {
                ramp.stopped_by = format!("{error:#}, on the way to {rooms} rooms");
                break;
            }
        };
        eprintln!(
            "{} at {rooms} rooms: p99 {:.1} ms",
            ramp.peer,
            reading.delay_p99_ms.unwrap_or(f64::NAN)
        );
        if reading.delay_p99_ms.zip(limit).is_some_and(|(delay, limit)| delay <= limit) {
            (ramp.capacity, misses) = (rooms, 0);
        } else {
            misses += 1;
        }
        ramp.steps.push(reading);
        if misses == 2 {
            ramp.stopped_by = "two steps over the allowance".into();
            break;
        }
    }
    Ok(ramp)
}
