//! The `overtime` program, run as a person or a script runs it.

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/bot.rs"]
mod bot;
#[cfg(unix)]
mod cluster;
mod commands;
#[cfg(unix)]
mod crashes;
mod harness;
mod load;
#[cfg(target_os = "linux")]
mod memory;
mod serve;
#[cfg(unix)]
#[path = "../../../../../crates/tickwright-service/tests/service/harness/services.rs"]
mod services;
#[cfg(unix)]
mod traffic;
mod wasm;
