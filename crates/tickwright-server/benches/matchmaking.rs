//! What a round of matchmaking costs as more players wait. See `docs/performance.md`.

use std::hint::black_box;
use std::time::Instant;

use tickwright_server::matchmaking_round;

const FEW: usize = 1000;
const MANY: usize = 10_000;
const TURNS: usize = 31;
const MAX_RATIO: f64 = 15.0;

fn main() {
    let [few, many] = [FEW, MANY].map(matchmaking_round);
    assert!(many() * 4 > MANY * 9 / 10, "a round left over a tenth of the players unmatched");
    let turns: Vec<(f64, f64)> = (0..TURNS).map(|_| (millis(&few), millis(&many))).collect();

    report(&format!("ms with {FEW} waiting"), turns.iter().map(|(few, _)| *few));
    report(&format!("ms with {MANY} waiting"), turns.iter().map(|(_, many)| *many));
    let ratio = report("ratio", turns.iter().map(|(few, many)| many / few));
    let verdict = if ratio <= MAX_RATIO { "met" } else { "missed" };
    println!("the aim of at most {MAX_RATIO} is {verdict}");
}

fn millis(round: &impl Fn() -> usize) -> f64 {
    let start = Instant::now();
    black_box(round());
    start.elapsed().as_secs_f64() * 1000.0
}

/// Prints the median and the range of `values`, and gives the median.
fn report(label: &str, values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let [min, median, max] = [0, TURNS / 2, TURNS - 1].map(|at| values[at]);
    println!("{label}: {median:.2} ({min:.2} to {max:.2})");
    median
}
