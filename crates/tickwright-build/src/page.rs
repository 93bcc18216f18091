//! Bundles a game's page with npm, on a copy, so that a build never writes among the sources.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cache::{Cache, unless_fresh};
use crate::files::{self, Files};
use crate::{Built, tool};

const OLDEST_NODE: u32 = 20;

/// Entries of a page's folder that tools write.
const GENERATED: [&str; 5] = ["node_modules", "dist", "test-results", "target", ".git"];

/// The files that decide what npm installs.
const INSTALL_INPUTS: [&str; 3] = ["package.json", "package-lock.json", ".npmrc"];

/// Builds the page in `dir`, in a folder of the cache named for `game`, and returns its `dist`.
pub(crate) fn build(dir: &Path, game: &str, cache: &Cache) -> Result<Built> {
    ensure!(
        dir.join("package.json").is_file(),
        "{} has no package.json; name the page's folder with `Build::page`",
        dir.display()
    );
    let (page, mut sources) = read_sources(dir)?;
    let client_dir = Path::new(tickwright_client_sources::DIR);
    let client_entries = ["package.json", "src"].map(|name| client_dir.join(name));
    let client = Files::read_entries(&client_entries)?;
    sources.extend(client_entries);

    let work = cache.dir().join("pages").join(game);
    let copy = work.join("page");
    let (dist, modules) = (copy.join("dist"), copy.join("node_modules"));
    let key = page.hash(|_| true) + &client.hash(|_| true);
    unless_fresh(&dist, &work.join("built.stamp"), &key, || {
        let node = node_version()?;
        replace_sources(&copy, &page)?;
        let key = page.hash(|path| INSTALL_INPUTS.contains(&path)) + &node;
        unless_fresh(&modules, &work.join("installed.stamp"), &key, || {
            let verb = if page.contains("package-lock.json") { "ci" } else { "install" };
            npm(&copy, &[verb, "--include=dev", "--no-audit", "--no-fund"]).with_context(|| {
                format!(
                    "the page's packages did not install; try `npm {verb}` in {}",
                    dir.display()
                )
            })
        })?;

        let installed_client = modules.join("@tickwright").join("client");
        files::remove(&installed_client)?;
        client.write(&installed_client)?;
        npm(&copy, &["run", "build"]).with_context(|| {
            let (dir, copy) = (dir.display(), copy.display());
            format!("the page in {dir} did not build; try `npm run build` in its copy, {copy}")
        })?;
        ensure!(dist.join("index.html").is_file(), "the page's build wrote no dist/index.html");
        Ok(())
    })?;
    Ok(Built { files: Files::read(&dist)?, sources })
}

/// The page's own files, and the paths to watch. Cargo watches a folder with all that is in it, so
/// one that holds generated files is watched entry by entry.
fn read_sources(dir: &Path) -> Result<(Files, Vec<PathBuf>)> {
    let is_generated = |entry: &PathBuf| GENERATED.iter().any(|name| entry.ends_with(name));
    let (generated, own): (Vec<_>, Vec<_>) =
        files::entries(dir)?.into_iter().partition(is_generated);
    let page = Files::read_entries(&own)?;
    Ok((page, if generated.is_empty() { vec![dir.to_owned()] } else { own }))
}

/// Makes `copy` hold `page` and nothing else, but for the packages already installed there.
fn replace_sources(copy: &Path, page: &Files) -> Result<()> {
    if copy.exists() {
        let entries = files::entries(copy)?;
        let mut stale = entries.iter().filter(|entry| !entry.ends_with("node_modules"));
        stale.try_for_each(|entry| files::remove(entry))?;
    }
    page.write(copy)
}

fn node_version() -> Result<String> {
    let version = tool::query(Command::new("node").arg("--version"));
    version.and_then(|version| check_node(version.trim()).map(|()| version)).with_context(|| {
        format!("the page needs Node {OLDEST_NODE} or later; install it from https://nodejs.org")
    })
}

fn check_node(version: &str) -> Result<()> {
    let major = version.trim_start_matches('v').split('.').next().and_then(|n| n.parse().ok());
    ensure!(major >= Some(OLDEST_NODE), "`node --version` says {version}");
    Ok(())
}

fn npm(dir: &Path, arguments: &[&str]) -> Result<()> {
    // On Windows npm is a batch file, which is found only by its full name.
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    // An inherited NODE_ENV could put development builds of libraries in the bundle.
    tool::run(command.args(arguments).current_dir(dir).env_remove("NODE_ENV")).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn touch(dir: &Path, paths: &[&str]) {
        paths.iter().for_each(|path| files::write(&dir.join(path), b"").unwrap());
    }

    fn paths(files: &Files) -> Vec<&str> {
        files.iter().map(|(path, _)| path).collect()
    }

    #[test]
    fn generated_folders_are_neither_copied_nor_watched() {
        let dir = tempfile::tempdir().unwrap();
        let dir = dir.path();
        touch(dir, &["package.json", "src/dist/own.ts"]);
        assert_eq!(read_sources(dir).unwrap().1, [dir]);

        touch(dir, &["node_modules/vite/index.js", "dist/index.html"]);
        let (page, mut watched) = read_sources(dir).unwrap();
        watched.sort();
        assert_eq!(paths(&page), ["package.json", "src/dist/own.ts"]);
        assert_eq!(watched, [dir.join("package.json"), dir.join("src")]);
    }

    #[test]
    fn a_new_copy_drops_deleted_sources_and_keeps_installed_packages() {
        let copy = tempfile::tempdir().unwrap();
        touch(copy.path(), &["src/deleted.ts", "dist/old.js", "node_modules/kept.js"]);
        let mut page = Files::default();
        page.insert("src/new.ts".into(), Vec::new());
        replace_sources(copy.path(), &page).unwrap();
        let copied = Files::read(copy.path()).unwrap();
        assert_eq!(paths(&copied), ["node_modules/kept.js", "src/new.ts"]);
    }

    #[test]
    fn node_must_be_20_or_later() {
        assert!(check_node("v20.0.0").is_ok() && check_node("v100.1.0").is_ok());
        assert!(check_node("v9.11.2").is_err() && check_node("").is_err());
        assert_eq!(
            check_node("v18.19.0").unwrap_err().to_string(),
            "`node --version` says v18.19.0"
        );
    }
}
