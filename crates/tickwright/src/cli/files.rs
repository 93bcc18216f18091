use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Failure;

/// Reads at most one byte more than `limit`, which is enough for a parser to refuse the file.
pub(super) fn read_bounded(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A failure that says which file it is about.
pub(super) fn about(path: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::new(format!("{}: {error}", path.display()))
}
