//! Whether two shards get in each other's way.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::peers::{Tickwright, Traffic};
use crate::spread::Spread;
use crate::trial::Trial;

const ROOMS_OF_A_SHARD: usize = 500;
const ROUNDS: usize = 3;

/// Compares the CPU of a room on one shard and on two, which have twice the rooms. Either server may
/// use both `cores`, one of which it shares with the load generator.
pub fn run(ours: &Tickwright, cores: [usize; 2]) -> Result<()> {
    let [warm_up, time] = [15, 10].map(Duration::from_secs);
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let [one, two] = [1, 2].map(|shards| {
            let server = Tickwright { shards, ..ours.clone() };
            let mut trial =
                Trial::start(&server, Traffic::DefaultPlay, format!("{},{}", cores[0], cores[1]))?;
            let reading = trial.read(ROOMS_OF_A_SHARD * shards as usize, warm_up, time, 2)?;
            println!("{shards} shards: {:.0} µs per room-second", reading.cpu_us_per_room_second);
            anyhow::Ok(reading.cpu_us_per_room_second)
        });
        ratios.push(2.0 * one? / two?);
    }
    let ratio = Spread::of(ratios).context("no rounds")?;
    println!("with the same CPU for each, two shards hold {ratio:.2} times the rooms of one");
    Ok(())
}
