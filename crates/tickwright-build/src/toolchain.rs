//! Finds or installs a compiler that has the WASM target.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::cache::Cache;
use crate::{files, tool};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

const RUSTUP_LIMIT: Duration = Duration::from_secs(120);
const MICROMAMBA_LIMIT: Duration = Duration::from_secs(600);
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// Returns the outer build's `rustc` if it has the target or rustup can add it, and otherwise
/// conda-forge's.
pub(crate) fn wasm_rustc(cache: &Cache) -> Result<PathBuf> {
    let own = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let prefix = cache.dir().join(format!("rust-{OLDEST_RUST}"));
    let conda = prefix.join(if cfg!(windows) { "Library/bin/rustc.exe" } else { "bin/rustc" });
    if let Some(ready) = [&own, &conda].into_iter().find(|rustc| has_target(rustc)) {
        return Ok(ready.clone());
    }

    let log = cache.dir().join("install.log");
    let install = |limit, command: &mut Command, rustc: &Path| {
        tool::run_within(limit, &log, command)?;
        ensure!(has_target(rustc), "it was installed, but not for {}", rustc.display());
        Ok(())
    };
    let mut rustup = Command::new("rustup");
    rustup.args(["target", "add", TARGET]);
    let Err(rustup_error) = install(RUSTUP_LIMIT, &mut rustup, &own) else {
        return Ok(own);
    };
    files::remove(&prefix)?;
    let Err(conda_error) = install(MICROMAMBA_LIMIT, &mut micromamba(&prefix), &conda) else {
        return Ok(conda);
    };
    bail!(
        "Rust's WASM target is missing. Run `rustup target add {TARGET}`, or install it the way \
         Rust was installed, and build again.\n\n\
         Tried rustup: {rustup_error:#}\n\nTried conda-forge: {conda_error:#}"
    )
}

fn micromamba(prefix: &Path) -> Command {
    let mut command = Command::new("micromamba");
    command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]);
    command.arg("--prefix").arg(prefix);
    command.args([format!("rust>={OLDEST_RUST}"), format!("rust-std-{TARGET}")]);
    command
}

fn has_target(rustc: &Path) -> bool {
    let print = ["--print", "target-libdir", "--target", TARGET];
    let libraries = tool::query(Command::new(rustc).args(print))
        .and_then(|dir| files::entries(Path::new(dir.trim_end())));
    libraries.is_ok_and(|libraries| !libraries.is_empty())
}
