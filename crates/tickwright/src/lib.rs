//! An engine for real-time browser games.
//!
//! Implement [`Game`] on a game's state and call [`export_game!`] beside it. In the binary, call
//! `App::<YourGame>::new(assets!()).run()`, and in its build script `tickwright_build::Build`.

#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
mod cli;

#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub use cli::App;
pub use tickwright_core::*;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub use tickwright_service::Assets;
#[cfg(target_arch = "wasm32")]
pub use tickwright_wasm::export_game;

/// Makes this crate's WASM build the browser's copy of a game. In other builds it does nothing.
#[cfg(not(target_arch = "wasm32"))]
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {};
}

/// The page and the WASM module that this crate's build script made with `tickwright_build`.
#[macro_export]
macro_rules! assets {
    () => {
        $crate::Assets::embedded(include!(concat!(env!("OUT_DIR"), "/tickwright_assets.rs")))
    };
}
