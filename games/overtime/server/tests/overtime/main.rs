//! The `overtime` program, run as a person or a script runs it.

mod harness;
mod load;
mod serve;
mod wasm;
