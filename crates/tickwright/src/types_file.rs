use std::path::Path;
use std::{fs, io};

use tickwright_core::{Game, typescript};

/// For a test: keeps a committed file of [`typescript`] in step with `G`.
///
/// # Panics
/// If the file was missing or stale. It has then been rewritten, so the next run passes.
#[track_caller]
pub fn assert_typescript<G: Game>(file: impl AsRef<Path>) {
    let (file, shown) = (file.as_ref(), file.as_ref().display());
    match typescript::<G>().map(|text| refresh(file, &text)) {
        Ok(Ok(false)) => {}
        Ok(Ok(true)) => panic!("{shown} was stale, and has been rewritten; commit it"),
        Ok(Err(error)) => panic!("{shown} is stale, and cannot be written: {error}"),
        Err(error) => panic!("{error}"),
    }
}

/// Makes `file` hold `text`, and says whether it did not before.
fn refresh(file: &Path, text: &str) -> io::Result<bool> {
    // Git may have checked the file out with CRLF.
    if fs::read_to_string(file).is_ok_and(|old| old.lines().eq(text.lines())) {
        return Ok(false);
    }
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, text).map(|()| true)
}
