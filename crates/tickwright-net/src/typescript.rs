//! Keeps the client package's types in step with the Rust ones.

use tickwright_core::{Ending, Presence};
use ts_rs::{Config, TS};

use crate::*;

const FILE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../packages/client/src/generated/engine.ts");

/// Core types, which do not derive `TS`, are declared from what serde makes of every value.
fn union<T: serde::Serialize>(name: &str, values: &[T]) -> String {
    let values: Vec<String> = values.iter().map(|it| serde_json::to_string(it).unwrap()).collect();
    format!("type {name} = {};", values.join(" | "))
}

#[test]
fn the_generated_typescript_is_current() {
    let config = Config::new();
    let presences = [Presence::Empty, Presence::Present, Presence::Absent, Presence::Left];
    let endings = [Ending::Result, Ending::Closed, Ending::Panic, Ending::NoContest];
    let mut declarations = vec![
        union("Presence", &presences),
        union("Ending", &endings),
        "type Standing = { placing: number, score: number };".into(),
    ];
    macro_rules! declare {
        ($($type:ty),*) => { $(declarations.push(<$type>::decl(&config));)* };
    }
    declare!(Feed, Link, CloseReason, Closed, Phase, SeatStatus, MatchResult, RoomStatus, Status);
    declare!(Stats, EventStatus, Notice<()>, Desync, GameInfo, ReplayInfo, TimedEvent<()>);

    let body: String = declarations.iter().map(|it| format!("\nexport {it}\n")).collect();
    let expected =
        format!("// Generated from the Rust types by `UPDATE_GOLDEN=1 cargo test`.\n{body}");
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        std::fs::write(FILE, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(FILE).unwrap() == expected, "stale: run with UPDATE_GOLDEN=1");
}
