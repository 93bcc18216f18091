//! Every stored replay rests on this: under one rules id, play never changes.

use std::fs;
use std::path::PathBuf;

use tickwright::{Ending, Game, Replay, Verdict};

use crate::Overtime;

/// The version of the rules in the first release.
const FIRST_RELEASED_VERSION: u32 = 2;

/// The replays that were recorded under one version of the rules.
fn golden_replays(version: u32) -> Vec<PathBuf> {
    let folder = format!("{}/src/tests/golden/v{version}", env!("CARGO_MANIFEST_DIR"));
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn play_changes_only_with_the_rules_id() {
    let record = "record golden replays for it, with its number for N:
  cargo run -- simulate --seed 1 --matches 3 --level 1,2 --out games/overtime/rules/src/tests/golden/vN
  cargo run -- simulate --seed 2 --matches 3 --random --out games/overtime/rules/src/tests/golden/vN";
    let paths = golden_replays(Overtime::VERSION);
    assert!(!paths.is_empty(), "`VERSION` is new, so {record}");
    for path in paths {
        match Replay::verify::<Overtime>(fs::read(&path).unwrap()).verdict {
            Verdict::Ok(Ending::Result, _) => {}
            Verdict::OtherRules(_) => {
                panic!("The rules id has changed. Raise `VERSION` in game.rs and {record}")
            }
            verdict => panic!(
                "{}: {verdict}.\nPlay has changed and the rules id has not, which would break every \
                 stored replay. Undo the change, or raise `VERSION` in game.rs and {record}",
                path.display(),
            ),
        }
    }
}

/// A server finds a replay's viewer by the rules id that the file names.
#[test]
fn a_replay_of_an_earlier_version_names_its_own_rules() {
    for version in FIRST_RELEASED_VERSION..Overtime::VERSION {
        let paths = golden_replays(version);
        assert!(!paths.is_empty(), "the golden replays of version {version} must stay");
        for path in paths {
            let verdict = Replay::verify::<Overtime>(fs::read(&path).unwrap()).verdict;
            let Verdict::OtherRules(rules) = verdict else {
                panic!("{}: {verdict}", path.display());
            };
            assert!(rules.as_str().starts_with(&format!("overtime-{version}-")), "{rules}");
        }
    }
}
