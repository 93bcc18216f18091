//! Builds what a Tickwright game's server gives to browsers: its rules as WASM, and its page.
//!
//! Call it from `main` in the server's `build.rs`:
//!
//! ```no_run
//! tickwright_build::Build::new().rules("../rules").page("../web").run();
//! ```
//!
//! It needs Node 20 or later, and adds Rust's WASM target if that is missing. Its work is kept in
//! `target/tickwright`, where debug, release and clippy builds share it.

mod assets;
mod cache;
mod files;
mod page;
mod rules;
mod tool;
mod toolchain;

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use cache::Cache;
use files::Files;
use rules::RulesCrate;

/// The build of one game. Relative folders start at the package that `build.rs` belongs to.
#[derive(Clone, Debug)]
#[must_use = "nothing is built until `run` is called"]
pub struct Build {
    rules: PathBuf,
    page: PathBuf,
}

/// What a step made, and the paths whose change calls for making it again.
struct Built {
    files: Files,
    sources: Vec<PathBuf>,
}

impl Build {
    /// A build of this package's own library and of the page in `web`.
    pub fn new() -> Self {
        Build { rules: ".".into(), page: "web".into() }
    }

    /// Sets the folder of the crate whose library calls `tickwright::export_game!`. It is served as
    /// `tickwright/rules.js` and `tickwright/rules.wasm`.
    pub fn rules(self, folder: impl Into<PathBuf>) -> Self {
        Build { rules: folder.into(), ..self }
    }

    /// Sets the folder of the page: an npm package whose `build` script writes `dist/index.html`.
    ///
    /// A copy is built, so the page cannot refer to files outside its folder. It can import
    /// `@tickwright/client` without depending on it. While the folder holds `node_modules` or
    /// `dist`, a new entry right beside them is noticed only with the next change to another file.
    pub fn page(self, folder: impl Into<PathBuf>) -> Self {
        Build { page: folder.into(), ..self }
    }

    /// Builds whatever has changed and writes `$OUT_DIR/tickwright_assets.rs`.
    ///
    /// That file is one expression of type `&[(&str, &[u8], Option<&[u8]>, &str)]`: each asset's
    /// path without a leading slash, its bytes, its gzip where that is worthwhile, and its hash.
    ///
    /// On failure it prints the cause and ends the build script.
    pub fn run(self) {
        if let Err(error) = self.try_run() {
            eprintln!("error: {}", explain(error));
            std::process::exit(1);
        }
    }

    fn try_run(&self) -> Result<()> {
        let out_dir = PathBuf::from(from_cargo("OUT_DIR")?);
        // Compiling a one-crate game to WASM runs its build script again, which must stop here.
        if from_cargo("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
            println!("cargo::rerun-if-env-changed=CARGO_CFG_TARGET_ARCH");
            return assets::write(&Files::default(), &out_dir);
        }

        let package = PathBuf::from(from_cargo("CARGO_MANIFEST_DIR")?);
        let cache = Cache::lock(target_dir(&out_dir))?;
        let rules = RulesCrate::open(&package.join(&self.rules))?.build(&[], &cache)?;
        let page = page::build(&package.join(&self.page), &from_cargo("CARGO_PKG_NAME")?, &cache)?;

        let mut served = page.files;
        for (name, bytes) in rules.files.iter() {
            let path = format!("tickwright/{name}");
            ensure!(!served.contains(&path), "the page has a {path}, which is the engine's path");
            served.insert(path, bytes.to_vec());
        }
        assets::write(&served, &out_dir)?;
        for source in rules.sources.iter().chain(&page.sources) {
            println!("cargo::rerun-if-changed={}", source.display());
        }
        Ok(())
    }
}

impl Default for Build {
    fn default() -> Self {
        Build::new()
    }
}

/// Writes only `rules.js` and `rules.wasm`, of the crate in `crate_dir`, into `out_dir`.
#[doc(hidden)]
pub fn build_wasm(crate_dir: &Path, features: &[&str], out_dir: &Path) -> Result<(), String> {
    let build = || {
        let rules = RulesCrate::open(&std::path::absolute(crate_dir)?)?;
        rules.build(features, &Cache::lock(rules.target_dir())?)?.files.write(out_dir)
    };
    build().map_err(explain)
}

/// What went wrong and what to do, then each cause on a line of its own.
fn explain(error: anyhow::Error) -> String {
    error.chain().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

fn from_cargo(name: &str) -> Result<String> {
    env::var(name).with_context(|| format!("call `Build::run` from build.rs; cargo sets {name}"))
}

/// Cargo does not tell a build script its target folder, but `OUT_DIR` is always below
/// `TARGET/PROFILE/build`. Under any other layout the work is still done, only not shared.
fn target_dir(out_dir: &Path) -> &Path {
    let build = out_dir.ancestors().find(|folder| folder.ends_with("build"));
    build.and_then(|build| build.ancestors().nth(2)).unwrap_or(out_dir)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_profile_finds_the_same_target_folder() {
        for profile in ["debug", "release"] {
            let out_dir = format!("/build/game/target/{profile}/build/game-5f0c/out");
            assert_eq!(target_dir(Path::new(&out_dir)), Path::new("/build/game/target"));
        }
        assert_eq!(target_dir(Path::new("/elsewhere/out")), Path::new("/elsewhere/out"));
    }
}
