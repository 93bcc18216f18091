//! Writes a new game's folder from the template.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::engine::Engine;
use crate::name::Name;

/// Each file's path in a game, and its text. A `.in` hides a template's file from cargo or git.
macro_rules! template {
    ($($path:literal $(+ $suffix:literal)?),* $(,)?) => {
        &[$(($path, include_str!(concat!("../template/", $path $(, $suffix)?)))),*]
    };
}

const TEMPLATE: &[(&str, &str)] = template![
    ".gitignore" + ".in",
    "Cargo.toml" + ".in",
    "README.md",
    "build.rs",
    "src/bot.rs",
    "src/lib.rs",
    "src/main.rs",
    "tests/determinism.rs",
    "web/index.html",
    "web/main.ts",
    "web/package.json",
    "web/tsconfig.json",
    "web/vite.config.js",
];

/// Makes `folder`, which must not exist, and writes the whole game there or nothing.
pub(crate) fn write(folder: &Path, name: &Name, engine: &Engine) -> Result<(), String> {
    fs::create_dir(folder).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("{} already exists; move it, or choose another name", folder.display())
        }
        _ => format!("cannot make the folder {}: {error}", folder.display()),
    })?;
    for (path, text) in TEMPLATE {
        let file = folder.join(path);
        if let Err(error) = write_file(&file, &fill(text, name, engine)) {
            fs::remove_dir_all(folder).ok();
            return Err(format!("cannot write {}: {error}", file.display()));
        }
    }
    Ok(())
}

/// Returns the manifest of the nearest Cargo workspace that holds `folder`.
pub(crate) fn workspace_around(folder: &Path) -> Option<PathBuf> {
    let is_workspace = |text: String| text.lines().any(|it| it.trim().starts_with("[workspace"));
    let mut manifests = folder.ancestors().map(|folder| folder.join("Cargo.toml"));
    manifests.find(|manifest| fs::read_to_string(manifest).is_ok_and(is_workspace))
}

/// Fills in a file of the template, which calls the game `GAME-NAME`, or `GAME_NAME` in a Rust
/// path.
fn fill(text: &str, name: &Name, engine: &Engine) -> String {
    text.replace("GAME-NAME", name.as_str())
        .replace("GAME_NAME", &name.as_str().replace('-', "_"))
        .replace("path = \"ENGINE\"", &engine.dependency_keys("tickwright"))
        .replace("path = \"ENGINE-BUILD\"", &engine.dependency_keys("tickwright-build"))
}

fn write_file(file: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(file, text)
}
