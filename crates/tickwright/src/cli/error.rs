use std::fmt::Display;
use std::process::ExitCode;

/// A command's exit code, or the error that stopped it from running.
pub(super) type CommandResult = Result<ExitCode, CommandError>;

/// Bad usage or unreadable input. It is reported as one line on standard error, with exit code 2.
pub(super) struct CommandError(String);

impl CommandError {
    pub(super) fn new(message: impl Display) -> CommandError {
        CommandError(message.to_string())
    }

    /// Makes an error of what clap says before its usage text.
    pub(super) fn from_clap(error: clap::Error) -> CommandError {
        let text = error.to_string();
        let cause: Vec<&str> = text
            .trim_start_matches("error: ")
            .lines()
            .map(str::trim)
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"))
            .filter(|line| !line.is_empty())
            .collect();
        CommandError(format!("{} (see --help)", cause.join(" ")))
    }

    /// Prints the error, and returns the exit code for it.
    pub(super) fn report(self) -> ExitCode {
        eprintln!("error: {}", self.0.replace(char::is_control, " "));
        ExitCode::from(2)
    }
}

impl<E: std::error::Error> From<E> for CommandError {
    fn from(error: E) -> CommandError {
        CommandError::new(error)
    }
}

/// Returns exit code 0 if a check passed, and 1 if it did not.
pub(super) fn exit_code(passed: bool) -> CommandResult {
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
