use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;
use tickwright_core::{Ending, Game, Outcome, Replay, Verdict};

use super::CommandResult;
use super::files::read_up_to;
use super::output::{Format, progress_bar};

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
    files: Vec<FileReport>,
}

#[derive(Default, Serialize)]
struct FileReport {
    file: String,
    status: &'static str,
    detail: String,
    ticks: u32,
    hash: Option<String>,
    /// How the match ended. It is given only for an `ok` replay, as no other proves it.
    ending: Option<Ending>,
    /// The match's placings. They are given only for an `ok` replay.
    outcome: Option<Outcome>,
    /// The ticks between which play diverges.
    span: Option<[u32; 2]>,
    panic: Option<String>,
}

const OK: &str = "ok";
const UNREADABLE: &str = "unreadable";

pub(super) fn run<G: Game>(flags: Flags) -> CommandResult {
    let bar = progress_bar(flags.files.len() as u64, "replays");
    let files = bar.wrap_iter(flags.files.iter()).map(|path| verify_file::<G>(path)).collect();
    let report = Report { files };
    flags.format.print(&report, |report| {
        report.files.iter().map(FileReport::describe).collect::<Vec<_>>().join("\n")
    })?;
    let exit_code_of = |file: &FileReport| match file.status {
        OK => 0,
        UNREADABLE => 2,
        _ => 1,
    };
    Ok(ExitCode::from(report.files.iter().map(exit_code_of).max().unwrap_or(0)))
}

fn verify_file<G: Game>(path: &Path) -> FileReport {
    let mut report = FileReport {
        file: path.display().to_string(),
        status: UNREADABLE,
        ..FileReport::default()
    };
    let verification = match read_up_to(path, Replay::MAX_LARGE_BYTES) {
        Ok(bytes) => Replay::verify::<G>(bytes),
        Err(error) => return FileReport { detail: error.to_string(), ..report },
    };
    report.detail = verification.verdict.to_string();
    report.ticks = verification.ticks;
    report.hash = verification.hash.map(|hash| format!("{hash:016x}"));
    report.panic = verification.panic;
    match verification.verdict {
        Verdict::Ok(ending, outcome) => {
            FileReport { status: OK, ending: Some(ending), outcome, ..report }
        }
        Verdict::Incomplete => FileReport { status: "incomplete", ..report },
        Verdict::Mismatch(ticks) => {
            FileReport { status: "mismatch", span: Some([ticks.start.0, ticks.end.0]), ..report }
        }
        Verdict::OtherRules(_) => FileReport { status: "other-rules", ..report },
        _ => report,
    }
}

impl FileReport {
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
