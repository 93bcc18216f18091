//! `tickwright new`, run as a user runs it. `starter.spec.ts` builds and plays what it writes.

use std::fs;
use std::path::Path;
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tickwright");
const FEATURES: &str = r#", default-features = false, features = ["standalone"]"#;
const URL: &str = "https://example.com/engine.git";

/// What the program printed, or its error.
fn run(program: impl AsRef<Path>, folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(program.as_ref()).args(arguments).current_dir(folder).output();
    let output = output.unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

/// The source of the engine in the manifest of a game made with `flags`.
fn engine(program: impl AsRef<Path>, flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    run(program, folder.path(), &[&["new", "pong"], flags].concat()).unwrap();
    let manifest = fs::read_to_string(folder.path().join("pong/Cargo.toml")).unwrap();
    manifest
        .lines()
        .find_map(|line| line.strip_prefix("tickwright = "))
        .unwrap()
        .replace(FEATURES, "")
}

fn assert_refused(arguments: &[&str], reason: &str) {
    let folder = tempfile::tempdir().unwrap();
    let error = run(PROGRAM, folder.path(), arguments).unwrap_err();
    assert!(error.contains(reason), "{arguments:?} gave {error}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "{arguments:?} left something");
}

#[test]
fn the_engine_is_the_checkout_that_the_program_was_built_in() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let crate_dir = root.join("crates/tickwright").canonicalize().unwrap();
    let expected = format!("{{ path = {crate_dir:?} }}");
    assert_eq!(engine(PROGRAM, &[]), expected);
    assert_eq!(engine(PROGRAM, &["--path", root.to_str().unwrap()]), expected);
}

#[test]
fn a_program_installed_from_git_pins_its_own_commit() {
    // A link, as a copy could still be open for writing in a child of another test.
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = root.path().join("bin").join(Path::new(PROGRAM).file_name().unwrap());
    fs::create_dir(root.path().join("bin")).unwrap();
    fs::hard_link(PROGRAM, &program).unwrap();
    let entry = format!(r#""tickwright-cli 0.1.0 (git+{URL}?branch=next#5f0c)" = ["tickwright"]"#);
    fs::write(root.path().join(".crates.toml"), format!("[v1]\n{entry}\n")).unwrap();
    assert_eq!(engine(program, &[]), format!(r#"{{ git = "{URL}", rev = "5f0c" }}"#));
}

#[test]
fn flags_choose_a_repository_and_a_place_in_it() {
    assert_eq!(engine(PROGRAM, &["--git", URL]), format!(r#"{{ git = "{URL}" }}"#));
    let tagged = engine(PROGRAM, &["--tag=v1", "--git", URL]);
    assert_eq!(tagged, format!(r#"{{ git = "{URL}", tag = "v1" }}"#));
}

#[test]
fn a_bad_name_is_explained_and_nothing_is_written() {
    for (name, reason) in [
        ("Space_Race", "try `space-race`"),
        ("3d", "start with a letter"),
        ("", "start with a letter"),
        ("café", "only a to z"),
        ("games/pong", "it is a path"),
        ("..", "it is a path"),
        ("match", "a Rust keyword; try `match-game`"),
        ("core", "Rust's own libraries"),
        ("serde", "the game depends on"),
        ("tickwright-net", "the engine's"),
        ("build", "cargo keeps"),
        ("con", "Windows"),
        (&"a".repeat(41), "longer than 40"),
    ] {
        assert_refused(&["new", name], reason);
    }
}

#[test]
fn bad_usage_is_explained_and_nothing_is_written() {
    assert_refused(&[], "expected `tickwright new NAME`");
    assert_refused(&["new", "two", "words"], "expected `tickwright new NAME`");
    assert_refused(&["new", "pong", "--force"], "'--force'");
    assert_refused(&["new", "pong", "--path", "."], "not a checkout");
    assert_refused(&["new", "pong", "--git", "git@example.com:engine"], "a whole URL");
    assert_refused(&["new", "pong", "--rev", "5f0c"], "--git with");
    assert_refused(&["new", "pong", "--git", URL, "--path", "."], "--git with");
}

#[test]
fn an_existing_folder_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("pong/README.md");
    fs::create_dir(folder.path().join("pong")).unwrap();
    fs::write(&own, "mine").unwrap();
    assert!(run(PROGRAM, folder.path(), &["new", "pong"]).unwrap_err().contains("already exists"));
    assert_eq!(fs::read_to_string(own).unwrap(), "mine");
    assert_eq!(fs::read_dir(folder.path().join("pong")).unwrap().count(), 1);
}

#[test]
fn inside_another_workspace_a_game_stands_alone_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Cargo.toml"), "[workspace]\n").unwrap();
    let report = run(PROGRAM, folder.path(), &["new", "pong"]).unwrap();
    assert!(report.contains("a workspace of its own"), "{report}");

    let game = folder.path().join("pong");
    let root = run(env!("CARGO"), &game, &["locate-project", "--workspace"]).unwrap();
    assert!(root.contains("pong"), "{root}");
}
