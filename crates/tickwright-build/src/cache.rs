//! The folder in which builds keep their work, and the stamps that let them skip it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

/// `target/tickwright` or a folder in it, which is this process's alone until the value is dropped.
pub(crate) struct Cache {
    dir: PathBuf,
    _lock: File,
}

impl Cache {
    /// Waits for any other build, such as an editor's, to finish with the folder.
    pub(crate) fn lock(target_dir: &Path) -> Result<Cache> {
        Cache::lock_folder(target_dir.join("tickwright"))
    }

    /// Locks the folder of one game's page, so that reloading it never waits for rules to compile.
    pub(crate) fn lock_page(target_dir: &Path, game: &str) -> Result<Cache> {
        Cache::lock_folder(target_dir.join("tickwright").join("pages").join(game))
    }

    fn lock_folder(dir: PathBuf) -> Result<Cache> {
        let lock = fs::create_dir_all(&dir)
            .and_then(|()| File::create(dir.join("lock")))
            .and_then(|file| file.lock().map(|()| file))
            .with_context(|| format!("cannot lock {}", dir.display()))?;
        Ok(Cache { dir, _lock: lock })
    }

    pub(crate) fn dir(&self) -> &Path {
        &self.dir
    }
}

/// Runs `make`, unless it last finished with this `key` and `output` is still there.
///
/// The key is kept in `stamp`, which is removed first so that interrupted work is redone.
pub(crate) fn unless_fresh(
    output: &Path,
    stamp: &Path,
    key: &str,
    make: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if output.exists() && fs::read_to_string(stamp).is_ok_and(|last| last == key) {
        return Ok(());
    }
    files::remove(stamp)?;
    make()?;
    files::write(stamp, key.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_redone_only_for_a_new_key_a_lost_output_or_a_failure() {
        let dir = tempfile::tempdir().unwrap();
        let output = dir.path().join("output");
        let stamp = dir.path().join("stamp");
        let runs = |key| {
            let mut ran = false;
            let make = || {
                ran = true;
                files::write(&output, b"made")
            };
            unless_fresh(&output, &stamp, key, make).unwrap();
            ran
        };
        assert_eq!([runs("a"), runs("a"), runs("b"), runs("b")], [true, false, true, false]);

        files::remove(&output).unwrap();
        assert!(runs("b"));

        unless_fresh(&output, &stamp, "c", || anyhow::bail!("interrupted")).unwrap_err();
        assert!(runs("b"));
    }
}
