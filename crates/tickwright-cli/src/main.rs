//! The `tickwright` program, which starts a new game.

mod engine;
mod name;
mod project;

use std::error::Error;
use std::io::{Write, stdout};
use std::path::Path;
use std::process::ExitCode;

use lexopt::prelude::*;

use engine::Engine;
use name::Name;

const HELP: &str = "\
Starts a game on Tickwright.

Usage: tickwright new NAME [--path DIR | --git URL [--branch B | --tag T | --rev R]]

Writes a small working game into a new folder called NAME. It gets the engine from wherever this
program was installed from, unless a flag says otherwise.

Options:
      --path DIR  A checkout of the engine
      --git URL   A git repository of the engine, at its default branch or at:
      --branch B, --tag T, --rev R
  -h, --help      Print this
  -V, --version   Print the version
";

/// A result whose error is a sentence for the user.
type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run(lexopt::Parser::from_env()) {
        Ok(report) => {
            // The work is done, even if nobody is reading.
            stdout().write_all(report.as_bytes()).ok();
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

/// Does what the arguments say, and returns what to print.
fn run(mut arguments: lexopt::Parser) -> Fallible<String> {
    let mut words = Vec::new();
    let mut flags = Vec::new();
    while let Some(argument) = arguments.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(HELP.into()),
            Short('V') | Long("version") => {
                return Ok(format!("tickwright {}\n", env!("CARGO_PKG_VERSION")));
            }
            Long(flag @ ("path" | "git" | "branch" | "tag" | "rev")) => {
                flags.push((flag.to_owned(), arguments.value()?.string()?));
            }
            Value(word) => words.push(word.string()?),
            other => return Err(format!("{}; try `tickwright --help`", other.unexpected()).into()),
        }
    }
    match words.as_slice() {
        [command, name] if command == "new" => new(&Name::parse(name)?, &Engine::choose(flags)?),
        _ => Err("expected `tickwright new NAME`; try `tickwright --help`".into()),
    }
}

fn new(name: &Name, engine: &Engine) -> Fallible<String> {
    project::write(Path::new(name.as_str()), name, engine)?;
    let mut report = format!("Wrote {name}, with the engine from {engine}. To play it:\n\n");
    report += &format!("    cd {name}\n    cargo run\n");
    if let Some(outer) = project::workspace_around(&std::env::current_dir()?) {
        report += &format!(
            "\nIt is a workspace of its own, inside that of {}.\nTo make it a member, delete its \
             [workspace] and [profile] tables and list it there.\nOtherwise, if a pattern in \
             `members` covers it, add it to `exclude`.\n",
            outer.display()
        );
    }
    Ok(report)
}
