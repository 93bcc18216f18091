use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::CommandError;

/// Reads at most one byte more than `limit`, which is enough for a parser to refuse the file.
pub(super) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Makes an error that names the file that it is about.
pub(super) fn file_error(path: &Path, error: impl std::fmt::Display) -> CommandError {
    CommandError::new(format!("{}: {error}", path.display()))
}
