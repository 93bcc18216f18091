//! The core's behaviour as its users see it. It is one binary, as each takes a while to link.

mod arithmetic;
mod casts;
mod change;
mod check;
mod crowd;
mod delta;
mod diff;
mod fine_axes;
mod floats;
mod geometry;
mod input_buffer;
mod large_replays;
mod large_states;
mod race;
mod replay_file;
mod replay_play;
mod rules_id;
mod setup;
mod shapes;
mod simulation;
mod state;
mod stepper;
mod tape;
mod tape_file;

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same cases on every run and write no files.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
