//! Where a new game gets the engine from.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use crate::Fallible;

/// A source that cargo can take the engine's crates from.
#[derive(Debug, PartialEq)]
pub(crate) enum Engine {
    /// The root of a checkout.
    Path(PathBuf),
    /// A repository's URL, and `branch`, `tag` or `rev` with its value.
    Git(String, Option<(String, String)>),
}

impl Engine {
    /// Returns the source that the flags ask for, or with none, the one that this program came
    /// from.
    pub(crate) fn choose(mut flags: Vec<(String, String)>) -> Fallible<Engine> {
        flags.sort_by_key(|(flag, _)| flag != "git");
        let flags: Vec<(&str, &str)> =
            flags.iter().map(|(flag, value)| (flag.as_str(), value.as_str())).collect();
        match flags[..] {
            [] => Engine::origin().ok_or_else(|| {
                "the engine's source is not where this program came from; say where it is with \
                 --path DIR or --git URL"
                    .into()
            }),
            [("path", folder)] => Engine::checkout(Path::new(folder)).ok_or_else(|| {
                format!("{folder} is not a checkout of the engine: it has no crates/tickwright")
                    .into()
            }),
            [("git", url), ..] if !url.contains("://") => Err(format!(
                "cargo needs a whole URL, not {url:?}: start it with https://, ssh:// or file://"
            )
            .into()),
            [("git", url)] => Ok(Engine::Git(url.into(), None)),
            [("git", url), (kind @ ("branch" | "tag" | "rev"), value)] => {
                Ok(Engine::Git(url.into(), Some((kind.into(), value.into()))))
            }
            _ => Err("give --path, or --git with at most one of --branch, --tag and --rev".into()),
        }
    }

    /// Returns the keys by which a manifest depends on one of the engine's crates.
    pub(crate) fn dependency_keys(&self, package: &str) -> String {
        match self {
            Engine::Path(root) => {
                let folder = root.join("crates").join(package);
                format!("path = {}", quoted(&folder.to_string_lossy()))
            }
            Engine::Git(url, None) => format!("git = {}", quoted(url)),
            Engine::Git(url, Some((kind, value))) => {
                format!("git = {}, {kind} = {}", quoted(url), quoted(value))
            }
        }
    }

    /// Returns the commit that `cargo install --git` built this program from, or else the checkout
    /// that it was built in.
    fn origin() -> Option<Engine> {
        if let Some(engine) = install_list().and_then(|list| Engine::installed_from_git(&list)) {
            return Some(engine);
        }
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2)?;
        // A checkout with this mark is in cargo's cache, which may delete it.
        if root.join(".cargo-ok").exists() {
            return None;
        }
        Engine::checkout(root)
    }

    /// Reads `"tickwright-cli 0.1.0 (git+URL?branch=B#COMMIT)" = ["tickwright"]`.
    fn installed_from_git(list: &str) -> Option<Engine> {
        let entry = list.lines().find_map(|line| line.strip_prefix("\"tickwright-cli "))?;
        let source = entry.split_once("(git+")?.1.rsplit_once(")\"")?.0;
        let (url, commit) = source.rsplit_once('#')?;
        let url = url.split_once('?').map_or(url, |(url, _)| url);
        Some(Engine::Git(url.into(), Some(("rev".into(), commit.into()))))
    }

    fn checkout(root: &Path) -> Option<Engine> {
        // Windows makes a canonical path verbatim, and cargo cannot use those.
        let absolute = if cfg!(windows) { std::path::absolute(root) } else { root.canonicalize() };
        let root = absolute.ok()?;
        let has_engine = root.join("crates/tickwright/Cargo.toml").is_file();
        has_engine.then_some(Engine::Path(root))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Engine::Path(root) => root.display().fmt(f),
            Engine::Git(url, _) => url.fmt(f),
        }
    }
}

/// Reads cargo's list of what it has installed, which is beside this program's `bin` folder.
fn install_list() -> Option<String> {
    let program = env::current_exe().ok()?;
    let install_root = program.parent()?.parent()?;
    fs::read_to_string(install_root.join(".crates.toml")).ok()
}

/// Writes `text` as a TOML string.
fn quoted(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        control if control.is_control() => format!("\\u{:04X}", u32::from(control)),
        plain => plain.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_backslashes_and_line_ends_stay_inside_the_string() {
        assert_eq!(quoted("C:\\é \"a\"\n"), r#""C:\\é \"a\"\u000A""#);
    }
}
