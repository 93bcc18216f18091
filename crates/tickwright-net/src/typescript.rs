//! Keeps the client package's `generated/engine.ts` in step with the Rust types.
//!
//! The types come from the generator that a game's own come from. Serde knows nothing of doc
//! comments, so those are copied from the source.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tickwright_core::internal::TypeScriptTypes;
use tickwright_toy::Toy;

use crate::{Desync, GameInfo, Notice, ReplayInfo, Stats, Status, TimedEvent};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");
const FILE: &str = "../../packages/client/src/generated/engine.ts";
const HEADER: &str = "// Generated from the Rust types by `UPDATE_GOLDEN=1 cargo test`.\n";

/// Stands for a game's event, and becomes the parameter of each type that holds it.
#[derive(Clone, Serialize, Deserialize)]
struct E(());

#[test]
fn the_generated_typescript_is_current() {
    let file = Path::new(CRATE).join(FILE);
    let expected = module();
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        fs::write(&file, &expected).unwrap();
    }
    assert!(fs::read_to_string(file).unwrap() == expected, "stale: run with UPDATE_GOLDEN=1");
}

fn module() -> String {
    let mut types = TypeScriptTypes::default();
    types.add::<(Status, Stats, Desync, ReplayInfo, Notice<E>, TimedEvent<E>)>().unwrap();
    // It borrows its text, and so cannot be deserialized.
    types.add_value(&GameInfo::of::<Toy>()).unwrap();

    let source = ["src", "../tickwright-core/src"].map(|it| source_in(&Path::new(CRATE).join(it)));
    let source = source.concat();
    let mut module = HEADER.to_owned();
    for (name, definition) in types.definitions() {
        // A page knows a rules id as a plain string.
        if name != "E" && name != "RulesId" {
            module += &declaration(name, &definition.replace(": RulesId;", ": string;"), &source);
        }
    }
    module
}

/// The declaration of the type `name`, with the doc comments that `source` has for it.
fn declaration(name: &str, definition: &str, source: &[String]) -> String {
    let start = find_type(name, source);
    let parameter = if definition.contains(": E;") { "<E>" } else { "" };
    let mut text = format!("\n{}export type {name}{parameter} =", comment("", &source[..start]));
    for line in definition.split_inclusive('\n') {
        if let Some((field, _)) = line.trim_start().split_once(':') {
            let at = start + find_field(field, &source[start..]);
            text += &comment("  ", &source[..at]);
        }
        text += line;
    }
    text + ";\n"
}

/// Every line of every file under `folder`.
fn source_in(folder: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            lines.extend(source_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            lines.extend(fs::read_to_string(path).unwrap().lines().map(String::from));
        }
    }
    lines
}

/// The line on which the one public struct or enum called `name` begins.
fn find_type(name: &str, source: &[String]) -> usize {
    let declares = |line: &str| {
        let words: Vec<&str> = line.split([' ', '<', '(']).take(3).collect();
        words == ["pub", "struct", name] || words == ["pub", "enum", name]
    };
    let found: Vec<usize> = (0..source.len()).filter(|&at| declares(&source[at])).collect();
    assert_eq!(found.len(), 1, "exactly one public type must be called {name}");
    found[0]
}

/// The line of the field that JSON calls `field`, in the struct that `source` begins with.
fn find_field(field: &str, source: &[String]) -> usize {
    let wanted = format!("pub {}:", field.to_lowercase());
    let mut body = source.iter().take_while(|line| *line != "}");
    let found = body.position(|line| line.trim_start().replace('_', "").starts_with(&wanted));
    found.unwrap_or_else(|| panic!("`{}` has no public field {field}", source[0]))
}

/// The first paragraph of the doc comment that `source` ends with, in TypeScript's form.
fn comment(indent: &str, source: &[String]) -> String {
    let belongs = |line: &str| line.starts_with("///") || line.starts_with("#[");
    let count = source.iter().rev().take_while(|line| belongs(line.trim_start())).count();
    let above = &source[source.len() - count..];
    let words: Vec<&str> =
        above.iter().map_while(|line| line.trim_start().strip_prefix("/// ")).collect();
    assert!(!words.is_empty(), "a doc comment must come first in {above:?}");
    format!("{indent}/** {} */\n", words.join(" "))
}
