use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use serde::Serialize;
use tickwright_core::{
    Game, InputTape, Mismatch, TapeCheckError, check_determinism, check_determinism_on,
};

use super::failure::verdict;
use super::files::{about, read_bounded};
use super::output::{Format, progress};
use super::{Done, Failure};

/// Random play is checked in pieces of this length, each with a seed of its own.
const PIECE_TICKS: u32 = 20_000;

#[derive(Args)]
pub(super) struct Flags {
    /// Seeds the setups and the random inputs
    #[arg(long, env = "TICKWRIGHT_SEED", value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many ticks of random play to check
    #[arg(long, env = "TICKWRIGHT_TICKS", value_name = "N", default_value_t = 60_000, value_parser = value_parser!(u32).range(1..))]
    ticks: u32,
    /// Play these input tapes instead, one a seat
    #[arg(long, env = "TICKWRIGHT_TAPE", value_name = "FILE", num_args = 1..)]
    tape: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

/// A check stops at its first mismatch, since later ones follow from it.
#[derive(Default, Serialize)]
struct Report {
    ticks: u32,
    mismatches: u32,
    first_mismatch: Option<Found>,
}

#[derive(Serialize)]
struct Found {
    seed: u64,
    tick: u32,
    fields: Vec<String>,
}

pub(super) fn run<G: Game>(flags: Flags) -> Done {
    let report =
        if flags.tape.is_empty() { at_random::<G>(&flags) } else { on_tapes::<G>(&flags)? };
    flags.format.print(&report, |report| match &report.first_mismatch {
        None => format!("deterministic over {} ticks", report.ticks),
        Some(Found { seed, tick, fields }) => {
            format!(
                "not deterministic with seed {seed}, at tick {tick}:\n  {}",
                fields.join("\n  ")
            )
        }
    })?;
    verdict(report.mismatches == 0)
}

fn at_random<G: Game>(flags: &Flags) -> Report {
    let (bar, mut seed) = (progress(flags.ticks.into(), "ticks"), flags.seed);
    for done in (0..flags.ticks).step_by(PIECE_TICKS as usize) {
        let ticks = PIECE_TICKS.min(flags.ticks - done);
        if let Err(mismatch) = check_determinism::<G>(seed, ticks) {
            return Report::failed(done, seed, mismatch);
        }
        seed = seed.wrapping_add(1);
        bar.inc(ticks.into());
    }
    Report { ticks: flags.ticks, ..Report::default() }
}

fn on_tapes<G: Game>(flags: &Flags) -> Result<Report, Failure> {
    let tapes: Result<Vec<_>, _> = flags.tape.iter().map(|path| read_tape(path)).collect();
    match check_determinism_on::<G>(flags.seed, &tapes?) {
        Ok(ticks) => Ok(Report { ticks, ..Report::default() }),
        Err(TapeCheckError::Mismatch(mismatch)) => Ok(Report::failed(0, flags.seed, mismatch)),
        Err(TapeCheckError::Unsuitable(index, why)) => Err(about(&flags.tape[index], why)),
        Err(other) => Err(other.into()),
    }
}

fn read_tape(path: &Path) -> Result<InputTape, Failure> {
    let bytes = read_bounded(path, InputTape::MAX_BYTES).map_err(|error| about(path, error))?;
    InputTape::from_json(bytes).map_err(|error| about(path, error))
}

impl Report {
    fn failed(ticks_before: u32, seed: u64, Mismatch { tick, fields, .. }: Mismatch) -> Report {
        let first_mismatch = Some(Found { seed, tick: tick.0, fields });
        Report { ticks: ticks_before + tick.0, mismatches: 1, first_mismatch }
    }
}
