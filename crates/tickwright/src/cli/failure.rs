use std::fmt::Display;
use std::process::ExitCode;

/// How a command ended: with its exit code, or with something that stopped it from running.
pub(super) type Done = Result<ExitCode, Failure>;

/// Bad usage or unreadable input: one line on standard error, and exit code 2.
pub(super) struct Failure(String);

impl Failure {
    pub(super) fn new(message: impl Display) -> Failure {
        Failure(message.to_string())
    }

    /// Keeps what clap says before its usage text.
    pub(super) fn from_clap(error: clap::Error) -> Failure {
        let text = error.to_string();
        let lines = text.trim_start_matches("error: ").lines().map(str::trim);
        let cause =
            lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let cause: Vec<&str> = cause.filter(|line| !line.is_empty()).collect();
        Failure(format!("{} (see --help)", cause.join(" ")))
    }

    pub(super) fn report(self) -> ExitCode {
        eprintln!("error: {}", self.0.replace(char::is_control, " "));
        ExitCode::from(2)
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::new(error)
    }
}

/// Exit code 0 if a check passed, and 1 if not.
pub(super) fn verdict(passed: bool) -> Done {
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
