//! A page that its author is editing, for the server that reloads it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::{self, Files};
use crate::{Mode, explain, page};

/// Where a game's page is, and where it is built.
#[derive(Debug)]
pub struct WorkingPage<'a> {
    /// The name of the server's package.
    pub game: &'a str,
    /// The page's folder.
    pub dir: &'a Path,
    /// Cargo's target folder.
    pub target_dir: &'a Path,
}

/// The files that building a page made.
#[derive(Debug)]
pub struct Bundle {
    /// The contents of each file, by its path.
    pub files: BTreeMap<String, Vec<u8>>,
    /// A hash of all the paths and contents.
    pub hash: String,
}

impl WorkingPage<'_> {
    /// Builds the page, unless it is as it was last built.
    pub fn bundle(&self) -> Result<Bundle, String> {
        let built = page::build(self.dir, self.game, Mode::Development, self.target_dir);
        let built = built.map_err(explain)?.files;
        let files = built.iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        Ok(Bundle { files, hash: built.hash(|_| true) })
    }

    /// Lists the author's own files and folders, or none if the page's folder is gone.
    pub fn sources(&self) -> Vec<PathBuf> {
        let entries = files::entries(self.dir).unwrap_or_default();
        entries.into_iter().filter(|entry| !page::is_generated(entry)).collect()
    }

    /// Makes `generated` in the page's folder hold `types` and a copy of `@tickwright/client`.
    pub fn write_generated(&self, types: &str) -> Result<(), String> {
        let write = || {
            anyhow::ensure!(self.dir.is_dir(), "{} is missing", self.dir.display());
            let generated = self.dir.join("generated");
            files::write(&generated.join("game.ts"), types.as_bytes())?;
            files::remove(&generated.join("client"))?;
            Files::read_entries(&page::client_entries())?.write(&generated.join("client"))
        };
        write().map_err(explain)
    }
}

/// Returns the time and size of each file in or below `paths`, which shows a save without reading
/// any file.
pub fn fingerprint(paths: &[impl AsRef<Path>]) -> BTreeMap<PathBuf, (SystemTime, u64)> {
    let mut found = BTreeMap::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if let Ok(entries) = files::entries(path) {
            found.extend(fingerprint(&entries));
        } else if let Ok(metadata) = path.metadata()
            && let Ok(modified) = metadata.modified()
        {
            found.insert(path.to_owned(), (modified, metadata.len()));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_adding_or_deleting_a_source_is_seen_and_the_work_of_tools_is_not() {
        let dir = tempfile::tempdir().unwrap();
        let page = WorkingPage { game: "pong", dir: dir.path(), target_dir: dir.path() };
        let is_seen = |path: &str, text: Option<&str>| {
            let before = fingerprint(&page.sources());
            let path = dir.path().join(path);
            match text {
                Some(text) => files::write(&path, text.as_bytes()).unwrap(),
                None => files::remove(&path).unwrap(),
            }
            fingerprint(&page.sources()) != before
        };
        assert!(is_seen("src/deep/main.ts", Some("new")));
        assert!(is_seen("src/deep/main.ts", Some("longer")));
        assert!(is_seen("src/deep/main.ts", None));
        assert!(!is_seen("node_modules/vite/index.js", Some("installed")));
    }
}
