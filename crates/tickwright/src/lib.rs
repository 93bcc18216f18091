//! What a game imports.

pub use tickwright_core::*;

/// Makes the crate's WASM build the browser's copy of this game.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {};
}
