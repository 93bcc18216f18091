//! Every stored replay rests on this: under one rules id, play never changes.

use std::fs;

use tickwright::{Ending, Replay, Verdict};

use crate::Overtime;

const RECORD: &str = "record the golden replays again:
  cargo run -- simulate --seed 1 --matches 3 --level 1,2 --out games/overtime/rules/src/tests/golden
  cargo run -- simulate --seed 2 --matches 3 --random --out games/overtime/rules/src/tests/golden";

#[test]
fn play_changes_only_with_the_rules_id() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/golden")).unwrap();
    let paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{RECORD}");
    for path in paths {
        match Replay::verify::<Overtime>(fs::read(&path).unwrap()).verdict {
            Verdict::Ok(Ending::Result, _) => {}
            Verdict::OtherRules(_) => panic!("The rules id has changed, so {RECORD}"),
            verdict => panic!(
                "{}: {verdict}.\nPlay has changed and the rules id has not, which would break every \
                 stored replay. Undo the change, or raise `VERSION` in game.rs and {RECORD}",
                path.display(),
            ),
        }
    }
}
