//! The server's modules are in layers, and no file imports another that leads back to it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Every top-level module. Each may import only those before it.
const ORDER: &[&[&str]] = &[
    &["background", "clock", "private_file", "tls", "model"],
    &["store", "coordination"],
    &["http", "https"],
    &["mail", "accounts", "rooms", "webtransport", "results"],
    &["groups", "matchmaking", "lobbies", "chat", "events"],
    &["media", "pages", "node", "admin"],
    &["hooks", "server"],
];

/// The source of each module, by its path such as `crate::store::sql`.
type Sources = BTreeMap<String, String>;
/// The modules that each module declares or names.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn sources() -> Sources {
    let mut sources = Sources::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate", &mut sources);
    sources
}

fn read_folder(folder: &Path, module: &str, sources: &mut Sources) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let child = match path.file_stem().unwrap().to_str().unwrap() {
            "lib" | "mod" => module.to_owned(),
            name => format!("{module}::{name}"),
        };
        if path.is_dir() {
            read_folder(&path, &child, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(child, fs::read_to_string(path).unwrap());
        }
    }
}

/// A file's code, without its comments and its tests.
fn code(source: &str) -> String {
    let before_tests = source.split("\nmod tests {").next().unwrap();
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.collect::<Vec<_>>().join("\n")
}

/// Every path that starts with `crate` or `super`. Of `a::{b, c}`, that is `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<String> {
    let is_in_path = |it: char| it.is_alphanumeric() || "_:".contains(it);
    let mut paths = Vec::new();
    for (at, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if code[..at].ends_with(is_in_path) {
            continue;
        }
        let length = code[at..].find(|it| !is_in_path(it)).unwrap_or(code.len() - at);
        let (start, rest) = code[at..].split_at(length);
        match rest.strip_prefix('{').and_then(|rest| rest.split_once(';')) {
            Some((group, _)) => {
                let items = group.split(|it| !is_in_path(it)).filter(|item| !item.is_empty());
                paths.extend(items.map(|item| format!("{start}{item}")));
            }
            None => paths.push(start.to_owned()),
        }
    }
    paths
}

fn parent(module: &str) -> &str {
    module.rsplit_once("::").map_or("", |(parent, _)| parent)
}

/// The module that `path` leads to, when it is written in the module `from`.
fn resolve(sources: &Sources, from: &str, path: &str) -> String {
    let mut module = from.to_owned();
    for segment in path.split("::") {
        let child = format!("{module}::{segment}");
        module = match segment {
            "crate" => "crate".into(),
            "super" => parent(&module).into(),
            _ if sources.contains_key(&child) => child,
            _ => break,
        };
    }
    module
}

fn imports(sources: &Sources) -> Imports {
    let mut imports = Imports::new();
    for (module, source) in sources {
        let named = paths_in(&code(source)).into_iter().map(|path| resolve(sources, module, &path));
        let declared = sources.keys().filter(|other| parent(other) == module).cloned();
        let others = named.chain(declared).filter(|other| other != module);
        imports.insert(module.clone(), others.collect());
    }
    imports
}

/// The modules that are in a circle of imports, or between two circles.
fn in_circles(mut imports: Imports) -> Vec<String> {
    loop {
        let before = imports.clone();
        imports.retain(|module, imported| {
            let imports_any = imported.iter().any(|other| before.contains_key(other));
            imports_any && before.values().any(|others| others.contains(module))
        });
        if imports.len() == before.len() {
            return imports.into_keys().collect();
        }
    }
}

/// Each import of a module that comes later in [`ORDER`].
fn upward(imports: &Imports) -> Vec<String> {
    let order = ORDER.concat();
    let place = |module: &str| {
        let top = module.split("::").nth(1)?;
        let place = order.iter().position(|name| *name == top);
        Some(place.unwrap_or_else(|| panic!("give `{top}` its place in ORDER")))
    };
    let mut found = Vec::new();
    for (module, imported) in imports.iter().filter(|(module, _)| *module != "crate") {
        let later = imported.iter().filter(|other| place(other) > place(module));
        found.extend(later.map(|other| format!("{module} imports {other}")));
    }
    found
}

fn imports_with(module: &str, line: &str) -> Imports {
    let mut sources = sources();
    sources.get_mut(module).unwrap().insert_str(0, line);
    imports(&sources)
}

#[test]
fn no_module_imports_a_later_one() {
    assert_eq!(upward(&imports(&sources())), [""; 0]);
}

#[test]
fn no_files_import_each_other_directly_or_round_a_circle() {
    assert_eq!(in_circles(imports(&sources())), [""; 0]);
}

#[test]
fn only_the_routes_know_of_statuses() {
    // The first release's nodes know each other's errors by these numbers.
    const WIRE_FORMAT: &str = "crate::coordination::redis::message";
    for (module, source) in sources() {
        let code = code(&source);
        let has_routes = code.contains("#[utoipa::path") || module == "crate::http::problem";
        assert!(has_routes || module == WIRE_FORMAT || !code.contains("StatusCode"), "{module}");
    }
}

#[test]
fn an_import_that_goes_the_wrong_way_is_found() {
    let imports = imports_with("crate::store::sql", "use crate::{clock, rooms::Rooms};\n");
    assert_eq!(upward(&imports), ["crate::store::sql imports crate::rooms"]);

    let imports = imports_with("crate::store::row", "fn f() { super::sql::g() }\n");
    assert_eq!(in_circles(imports), ["crate::store::row", "crate::store::sql"]);

    let imports = imports_with("crate::model::name", "use crate::Refusal;\n");
    assert!(in_circles(imports).contains(&"crate::model::name".to_owned()));
}
