//! What commands print. Results go to standard output and progress to a terminal's standard error.

use std::io::{self, ErrorKind, Write};

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::Failure;

#[derive(Args)]
pub(super) struct Format {
    /// Print one JSON object
    #[arg(long, env = "TICKWRIGHT_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
}

impl Format {
    /// Prints `report` as JSON if that was asked for, and otherwise what `text` makes of it.
    pub(super) fn print<T: Serialize>(
        &self,
        report: &T,
        text: impl FnOnce(&T) -> String,
    ) -> Result<(), Failure> {
        print_line(&if self.json { serde_json::to_string(report)? } else { text(report) })
    }
}

/// A reader that has had enough, such as `head`, is no error.
pub(super) fn print_line(line: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// A bar of `length` `units`, drawn only on a terminal and cleared when dropped.
pub(super) fn progress(length: u64, units: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix} {msg}");
    ProgressBar::new(length)
        .with_finish(ProgressFinish::AndClear)
        .with_prefix(units)
        .with_style(style.expect("the template is valid"))
}

/// A line of progress, for work whose size is not known.
pub(super) fn counter() -> ProgressBar {
    ProgressBar::new_spinner()
}
