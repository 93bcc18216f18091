use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use serde::Serialize;
use tickwright_core::{
    Game, InputTape, Mismatch, TapeCheckError, check_determinism, check_determinism_on,
};

use super::error::exit_code;
use super::files::{file_error, read_up_to};
use super::output::{Format, progress_bar};
use super::{CommandError, CommandResult};

/// How many ticks of random play are checked with one seed, before the next seed is used.
const TICKS_PER_SEED: u32 = 20_000;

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

/// What `check` prints. A check stops at its first mismatch, since later ones follow from it.
#[derive(Default, Serialize)]
struct Report {
    ticks: u32,
    mismatches: u32,
    first_mismatch: Option<FirstMismatch>,
}

#[derive(Serialize)]
struct FirstMismatch {
    seed: u64,
    tick: u32,
    fields: Vec<String>,
}

pub(super) fn run<G: Game>(flags: Flags) -> CommandResult {
    let report = if flags.tape.is_empty() {
        check_random_play::<G>(&flags)
    } else {
        check_tapes::<G>(&flags)?
    };
    flags.format.print(&report, |report| match &report.first_mismatch {
        None => format!("deterministic over {} ticks", report.ticks),
        Some(FirstMismatch { seed, tick, fields }) => {
            format!(
                "not deterministic with seed {seed}, at tick {tick}:\n  {}",
                fields.join("\n  ")
            )
        }
    })?;
    exit_code(report.mismatches == 0)
}

fn check_random_play<G: Game>(flags: &Flags) -> Report {
    let bar = progress_bar(flags.ticks.into(), "ticks");
    let mut seed = flags.seed;
    for ticks_checked in (0..flags.ticks).step_by(TICKS_PER_SEED as usize) {
        let ticks = TICKS_PER_SEED.min(flags.ticks - ticks_checked);
        if let Err(mismatch) = check_determinism::<G>(seed, ticks) {
            return Report::failed(ticks_checked, seed, mismatch);
        }
        seed = seed.wrapping_add(1);
        bar.inc(ticks.into());
    }
    Report { ticks: flags.ticks, ..Report::default() }
}

fn check_tapes<G: Game>(flags: &Flags) -> Result<Report, CommandError> {
    let tapes = flags.tape.iter().map(|path| read_tape(path)).collect::<Result<Vec<_>, _>>()?;
    match check_determinism_on::<G>(flags.seed, &tapes) {
        Ok(ticks) => Ok(Report { ticks, ..Report::default() }),
        Err(TapeCheckError::Mismatch(mismatch)) => Ok(Report::failed(0, flags.seed, mismatch)),
        Err(TapeCheckError::Unsuitable(index, reason)) => {
            Err(file_error(&flags.tape[index], reason))
        }
        Err(other) => Err(other.into()),
    }
}

fn read_tape(path: &Path) -> Result<InputTape, CommandError> {
    let bytes = read_up_to(path, InputTape::MAX_BYTES).map_err(|error| file_error(path, error))?;
    InputTape::from_json(bytes).map_err(|error| file_error(path, error))
}

impl Report {
    fn failed(ticks_before: u32, seed: u64, Mismatch { tick, fields, .. }: Mismatch) -> Report {
        let first_mismatch = Some(FirstMismatch { seed, tick: tick.0, fields });
        Report { ticks: ticks_before + tick.0, mismatches: 1, first_mismatch }
    }
}
