//! The `overtime` program, run as a person or a script runs it.

mod commands;
#[cfg(unix)]
mod crashes;
mod harness;
mod load;
mod serve;
mod wasm;
