use std::path::Path;
use std::{fs, io};

use tickwright_core::{Game, typescript};

/// Keeps a committed file of the game's [`typescript`] types up to date. Call it from a test.
///
/// # Examples
///
/// ```no_run
/// # fn test<Pong: tickwright::Game>() {
/// tickwright::assert_typescript::<Pong>("../web/src/generated/pong.ts");
/// # }
/// ```
///
/// # Panics
///
/// It panics if the file was missing or stale. The file has then been rewritten, so the next run
/// passes. It also panics if the types cannot be generated, or the file cannot be written.
#[track_caller]
pub fn assert_typescript<G: Game>(file: impl AsRef<Path>) {
    let file = file.as_ref();
    let types = match typescript::<G>() {
        Ok(types) => types,
        Err(error) => panic!("{error}"),
    };
    // Lines are compared, because Git may have checked the file out with CRLF.
    if fs::read_to_string(file).is_ok_and(|old| old.lines().eq(types.lines())) {
        return;
    }
    match write_with_folders(file, &types) {
        Ok(()) => panic!("{} was stale, and has been rewritten; commit it", file.display()),
        Err(error) => panic!("{} is stale, and cannot be written: {error}", file.display()),
    }
}

fn write_with_folders(file: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(file, text)
}
