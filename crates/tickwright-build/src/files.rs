//! Trees of files held in memory, and file operations whose errors name the path.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xxhash_rust::xxh64::Xxh64;

/// Contents by relative path, with `/` between folders on every system.
#[derive(Debug, Default)]
pub(crate) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    /// Reads everything in `dir`.
    pub(crate) fn read(dir: &Path) -> Result<Files> {
        Files::read_entries(&entries(dir)?)
    }

    /// Reads these files and folders, each under its own name. Links are followed.
    pub(crate) fn read_entries(entries: &[PathBuf]) -> Result<Files> {
        let mut files = Files::default();
        for entry in entries {
            files.add(entry, "")?;
        }
        Ok(files)
    }

    pub(crate) fn write(&self, dir: &Path) -> Result<()> {
        self.iter().try_for_each(|(path, bytes)| write(&dir.join(path), bytes))
    }

    pub(crate) fn insert(&mut self, path: String, bytes: Vec<u8>) {
        self.0.insert(path, bytes);
    }

    pub(crate) fn contains(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// Returns a hash of the paths and contents of the files that `keep` picks.
    pub(crate) fn hash(&self, keep: impl Fn(&str) -> bool) -> String {
        let kept = self.iter().filter(|(path, _)| keep(path));
        hash(kept.flat_map(|(path, bytes)| [path.as_bytes(), bytes]))
    }

    fn add(&mut self, entry: &Path, prefix: &str) -> Result<()> {
        let name = entry.file_name().and_then(|name| name.to_str());
        let name = name.with_context(|| format!("{} is not named in UTF-8", entry.display()))?;
        if entry.is_dir() {
            let prefix = format!("{prefix}{name}/");
            entries(entry)?.iter().try_for_each(|child| self.add(child, &prefix))
        } else {
            self.insert(format!("{prefix}{name}"), read(entry)?);
            Ok(())
        }
    }
}

/// Returns sixteen hex digits that change whenever any of `parts` does.
pub(crate) fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Xxh64::new(0);
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    format!("{:016x}", hasher.digest())
}

/// Lists the files and folders in `dir`. Sockets and broken links, which editors leave, are
/// neither.
pub(crate) fn entries(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(dir)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .with_context(|| format!("cannot list {}", dir.display()))?;
    paths.retain(|path| path.is_file() || path.is_dir());
    Ok(paths)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file, and makes its folder if need be.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let context = || format!("cannot write {}", path.display());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(context)?;
    }
    fs::write(path, bytes).with_context(context)
}

/// Removes a file, folder or link if it is there; never what a link points to.
pub(crate) fn remove(path: &Path) -> Result<()> {
    let removed = match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Ok(found) if found.is_file() => fs::remove_file(path),
        _ => fs::remove_dir_all(path),
    };
    removed.with_context(|| format!("cannot remove {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(entries: &[(&str, &str)]) -> Files {
        Files(entries.iter().map(|&(path, text)| (path.into(), text.into())).collect())
    }

    #[test]
    fn a_tree_comes_back_as_it_was_written() {
        let dir = tempfile::tempdir().unwrap();
        let tree = files(&[("index.html", "page"), ("a b/é/deep.js", "script")]);
        tree.write(dir.path()).unwrap();
        assert_eq!(Files::read(dir.path()).unwrap().0, tree.0);
    }

    #[test]
    fn the_hash_follows_the_names_and_contents_it_is_asked_about() {
        let hash = |entries| files(entries).hash(|path| path != "ignored");
        let original = hash(&[("a", "bc")]);
        assert_ne!(hash(&[("a", "bd")]), original);
        assert_ne!(hash(&[("ab", "c")]), original);
        assert_eq!(hash(&[("a", "bc"), ("ignored", "")]), original);
    }

    #[cfg(unix)]
    #[test]
    fn removing_a_link_keeps_what_it_points_to() {
        let dir = tempfile::tempdir().unwrap();
        let kept = dir.path().join("real/kept");
        let link = dir.path().join("link");
        write(&kept, b"").unwrap();
        std::os::unix::fs::symlink(dir.path().join("real"), &link).unwrap();
        remove(&link).unwrap();
        assert!(kept.exists() && !link.exists());
    }
}
