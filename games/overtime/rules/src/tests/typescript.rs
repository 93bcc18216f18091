//! Keeps the page's types in step with these.

use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS};

use crate::fighter::Action;
use crate::game::Tables;
use crate::geometry::Rect;
use crate::moves::{Height, Impact, Move, MovePart, Stance};
use crate::picture::{AttackPicture, FighterPicture, Pause, Picture};
use crate::roster::FighterSpec;
use crate::round::Phase;
use crate::{Button, Contact, Event, FighterId, Finish, MoveId, Options, Settings};

const HEADER: &str = "\
// Generated from the Rust types by `UPDATE_GOLDEN=1 cargo test -p overtime-rules`.

export type Overtime = { picture: Picture, event: FightEvent, command: null, data: Tables };
";

fn declare<T: TS>() -> String {
    format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::default()))
}

#[test]
fn the_generated_typescript_is_up_to_date() {
    macro_rules! declarations {
        ($($type:ty),*) => { [$(declare::<$type>()),*].concat() };
    }
    let picture = declarations!(Picture, FighterPicture, AttackPicture, Pause, Phase, Action);
    let events = declarations!(Event, Contact, Finish);
    let tables = declarations!(Tables, FighterSpec, Move, Impact, Rect);
    let names = declarations!(FighterId, MoveId, MovePart, Stance, Button, Height);
    let setup = declarations!(Settings, Options);
    let text = [HEADER, &picture, &events, &tables, &names, &setup].concat();
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/src/generated/overtime.ts");
    if env::var_os("UPDATE_GOLDEN").is_some_and(|value| value == "1") {
        fs::write(&path, &text).unwrap();
    }
    let on_disk = fs::read_to_string(&path).unwrap_or_default();
    assert!(on_disk == text, "{} is stale; run this with UPDATE_GOLDEN=1", path.display());
}
