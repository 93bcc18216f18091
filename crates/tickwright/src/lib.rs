//! An engine for real-time browser games.
//!
//! Implement [`Game`] on a game's state and call [`export_game!`] beside it. In the binary, call
//! `App::<YourGame>::new(assets!()).run()`, and in its build script `tickwright_build::Build`.

#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
mod cli;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
mod reload;
mod types_file;

#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub use cli::App;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub use reload::Reloader;
pub use tickwright_core::*;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub use tickwright_service::Assets;
#[cfg(target_arch = "wasm32")]
pub use tickwright_wasm::export_game;
pub use types_file::assert_typescript;

/// The server's hooks, and the server itself for a program that has a runtime of its own.
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub mod server {
    pub use tickwright_service::{
        Caller, FinishedMatch, Hooks, HostConfig, Identity, Invitation, MatchId, MatchPlayer,
        NewBot, NewPlayer, NewRoom, Pacing, Refusal, RoomId, RoomInfo, Rooms, ServeError, Server,
        ServerConfig, SignedIn, axum,
    };
}

/// Compiles the manual's example.
#[cfg(all(doctest, feature = "server"))]
#[doc = include_str!("../../../docs/extending.md")]
struct Extending;

/// Makes this crate's WASM build the browser's copy of a game. In other builds it does nothing.
#[cfg(not(target_arch = "wasm32"))]
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {};
}

/// The page and the WASM module that this crate's build script made with `tickwright_build`.
#[macro_export]
macro_rules! assets {
    () => {{
        #[allow(unused_imports)]
        use $crate::{Assets, Reloader};
        include!(concat!(env!("OUT_DIR"), "/tickwright_assets.rs"))
    }};
}
