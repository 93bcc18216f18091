//! Carries the sources of `@tickwright/client` inside a crate, so that a game gets them from
//! wherever it gets the engine, and at the same version.

/// The folder that holds `package.json`, `src` and `console`, on the machine that is building.
pub const DIR: &str = env!("CARGO_MANIFEST_DIR");
