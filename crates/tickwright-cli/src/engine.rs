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
    /// What the command line's flags ask for; with none, where this program came from.
    pub(crate) fn choose(mut flags: Vec<(String, String)>) -> Fallible<Engine> {
        flags.sort_by_key(|(flag, _)| flag != "git");
        let flags: Vec<(&str, &str)> = flags.iter().map(|(a, b)| (&**a, &**b)).collect();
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

    /// The value of a dependency on one of the engine's crates, in a manifest.
    pub(crate) fn dependency(&self, package: &str) -> String {
        match self {
            Engine::Path(root) => {
                let folder = root.join("crates").join(package);
                format!("{{ path = {} }}", quoted(&folder.to_string_lossy()))
            }
            Engine::Git(url, None) => format!("{{ git = {} }}", quoted(url)),
            Engine::Git(url, Some((kind, value))) => {
                format!("{{ git = {}, {kind} = {} }}", quoted(url), quoted(value))
            }
        }
    }

    /// The commit that `cargo install --git` built this from, or else the checkout it was built in.
    fn origin() -> Option<Engine> {
        // Cargo lists what it has installed beside the `bin` folder.
        let list = env::current_exe().ok().and_then(|program| {
            fs::read_to_string(program.parent()?.parent()?.join(".crates.toml")).ok()
        });
        let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
        // A checkout with this mark is in cargo's cache, which may delete it.
        let lasting = built_in.filter(|root| !root.join(".cargo-ok").exists());
        list.and_then(|list| Engine::installed_from_git(&list))
            .or_else(|| Engine::checkout(lasting?))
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
        let whole = if cfg!(windows) { std::path::absolute(root) } else { root.canonicalize() };
        whole.ok().filter(|it| it.join("crates/tickwright/Cargo.toml").is_file()).map(Engine::Path)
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

/// `text` as a TOML string.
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
