use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;
use tickwright_core::{Ending, Game, Outcome, Replay, Verdict};

use super::Done;
use super::files::read_bounded;
use super::output::{Format, progress};

#[derive(Args)]
pub(super) struct Flags {
    /// The replays to simulate again
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    files: Vec<Checked>,
}

#[derive(Default, Serialize)]
struct Checked {
    file: String,
    status: &'static str,
    detail: String,
    ticks: u32,
    hash: Option<String>,
    /// Given only when the replay is `ok`, and so proves them.
    ending: Option<Ending>,
    outcome: Option<Outcome>,
    /// The ticks between which play diverges.
    span: Option<[u32; 2]>,
    panic: Option<String>,
}

const OK: &str = "ok";
const UNREADABLE: &str = "unreadable";

pub(super) fn run<G: Game>(flags: Flags) -> Done {
    let bar = progress(flags.files.len() as u64, "replays");
    let files = bar.wrap_iter(flags.files.iter()).map(|path| check::<G>(path)).collect();
    let report = Report { files };
    flags.format.print(&report, |report| {
        report.files.iter().map(Checked::describe).collect::<Vec<_>>().join("\n")
    })?;
    let code = |file: &Checked| match file.status {
        OK => 0,
        UNREADABLE => 2,
        _ => 1,
    };
    Ok(ExitCode::from(report.files.iter().map(code).max().unwrap_or(0)))
}

fn check<G: Game>(path: &Path) -> Checked {
    let mut checked =
        Checked { file: path.display().to_string(), status: UNREADABLE, ..Checked::default() };
    let verification = match read_bounded(path, Replay::MAX_BYTES) {
        Ok(bytes) => Replay::verify::<G>(bytes),
        Err(error) => return Checked { detail: error.to_string(), ..checked },
    };
    checked.detail = verification.verdict.to_string();
    checked.ticks = verification.ticks;
    checked.hash = verification.hash.map(|hash| format!("{hash:016x}"));
    checked.panic = verification.panic;
    match verification.verdict {
        Verdict::Ok(ending, outcome) => {
            Checked { status: OK, ending: Some(ending), outcome, ..checked }
        }
        Verdict::Incomplete => Checked { status: "incomplete", ..checked },
        Verdict::Mismatch(ticks) => {
            Checked { status: "mismatch", span: Some([ticks.start.0, ticks.end.0]), ..checked }
        }
        Verdict::OtherRules(_) => Checked { status: "other-rules", ..checked },
        _ => checked,
    }
}

impl Checked {
    fn describe(&self) -> String {
        let mut line = format!("{}: {}: {}", self.file, self.status, self.detail);
        if let Some(hash) = &self.hash {
            line += &format!(" ({} ticks, hash {hash})", self.ticks);
        }
        if let Some(panic) = &self.panic {
            line += &format!("; the rules panic on tick {}: {panic:?}", self.ticks);
        }
        line
    }
}
