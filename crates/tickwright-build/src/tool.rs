//! Runs other programs, and turns their failures into errors that show what they said.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow, bail};

use crate::files;

/// Runs `command`. If it fails, the error shows all that it printed.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let output = command.output().map_err(|error| not_started(command, error))?;
    if !output.status.success() {
        return Err(failed(command, output.status, &[output.stdout, output.stderr].concat()));
    }
    Ok(())
}

/// Runs `command` and returns its standard output. If it fails, the error shows only its standard
/// error, which that data would bury.
pub(crate) fn query(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| not_started(command, error))?;
    if !output.status.success() {
        return Err(failed(command, output.status, &output.stderr));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs a program that may hang on the network, and ends it at `limit`.
///
/// It prints to the file `log`, as a pipe could be held open by a child that outlives it.
pub(crate) fn run_within(limit: Duration, log: &Path, command: &mut Command) -> Result<()> {
    let file = File::create(log)?;
    command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file);
    let mut child = command.spawn().map_err(|error| not_started(command, error))?;
    let started = Instant::now();
    while started.elapsed() < limit {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(failed(command, status, &files::read(log)?)),
            None => std::thread::sleep(Duration::from_millis(50)),
        }
    }
    child.kill()?;
    child.wait()?;
    bail!("`{}` did not finish within {limit:?}", title(command))
}

fn not_started(command: &Command, error: std::io::Error) -> Error {
    let program = command.get_program().display();
    match error.kind() {
        ErrorKind::NotFound => anyhow!("`{program}` is not installed, or not on the PATH"),
        _ => anyhow!("`{program}` could not be started: {error}"),
    }
}

fn failed(command: &Command, status: ExitStatus, output: &[u8]) -> Error {
    let output = String::from_utf8_lossy(output);
    anyhow!("`{}` failed ({status})\n{}", title(command), output.trim_end())
}

/// Returns the program and its arguments up to the first option, such as `npm run build`.
fn title(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words =
        std::iter::once(program).chain(command.get_args()).map(|word| word.to_string_lossy());
    words.take_while(|word| !word.starts_with('-')).collect::<Vec<_>>().join(" ")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_failure_shows_what_the_program_said() {
        let mut command = Command::new("sh");
        command.args(["-c", "echo data; echo reason >&2; exit 3"]);
        let run = run(&mut command).unwrap_err();
        let query = query(&mut command).unwrap_err();
        assert_eq!(run.to_string(), "`sh` failed (exit status: 3)\ndata\nreason");
        assert_eq!(query.to_string(), "`sh` failed (exit status: 3)\nreason");
    }

    #[test]
    fn a_missing_program_is_named() {
        let error = run(&mut Command::new("no-such-program")).unwrap_err();
        assert_eq!(error.to_string(), "`no-such-program` is not installed, or not on the PATH");
    }

    #[test]
    fn a_program_that_hangs_is_ended_at_the_limit() {
        let limit = Duration::from_millis(1);
        let log = tempfile::NamedTempFile::new().unwrap();
        let error = run_within(limit, log.path(), Command::new("sleep").arg("600")).unwrap_err();
        assert_eq!(error.to_string(), "`sleep 600` did not finish within 1ms");
    }
}
