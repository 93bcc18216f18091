//! An engine for real-time browser games.
//!
//! Implement [`Game`] on a game's state and call [`export_game!`] beside it. In the binary, call
//! `App::<YourGame>::new(assets!()).run()`, and in its build script `tickwright_build::Build`.

#[cfg(all(feature = "standalone", not(target_arch = "wasm32")))]
mod cli;
#[cfg(all(feature = "standalone", not(target_arch = "wasm32")))]
mod reload;
mod types_file;

#[cfg(all(feature = "standalone", not(target_arch = "wasm32")))]
pub use cli::App;
#[cfg(all(feature = "standalone", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub use reload::Reloader;
pub use tickwright_core::*;
#[cfg(all(feature = "standalone", not(target_arch = "wasm32")))]
pub use tickwright_native as native;
#[cfg(feature = "physics")]
pub use tickwright_physics as physics;
#[cfg(all(feature = "standalone", not(target_arch = "wasm32")))]
pub use tickwright_server::Assets;
#[cfg(target_arch = "wasm32")]
pub use tickwright_wasm::export_game;
pub use types_file::assert_typescript;

/// The server's hooks, and the server itself for a program that has a runtime of its own.
#[cfg(all(feature = "standalone", not(target_arch = "wasm32")))]
pub mod server {
    pub use tickwright_server::{
        Caller, ChatChannel, ChatMessage, FinishedMatch, Forfeit, Hooks, HostConfig, Identity,
        Invitation, MatchId, MatchPlayer, NewBot, NewPlayer, NewRoom, Pacing, Queue, Refusal,
        RoomId, RoomInfo, Rooms, SavedData, ServeError, Server, ServerConfig, SignedIn, axum,
    };
}

/// Compiles the examples in the manual's page on hooks.
#[cfg(all(doctest, feature = "standalone"))]
#[doc = include_str!("../../../docs/extending.md")]
struct Extending;

/// Compiles the examples in the manual's page on teams, queues and saved data.
#[cfg(all(doctest, feature = "standalone"))]
#[doc = include_str!("../../../docs/together.md")]
struct Together;

/// Compiles the example in the manual's page on the native client.
#[cfg(all(doctest, feature = "standalone"))]
#[doc = include_str!("../../../docs/native.md")]
struct Native;

/// Names the game that browsers run when this crate is compiled to WASM. In other builds it does
/// nothing.
///
/// Call it once, in the library that `tickwright_build` compiles for the browser.
///
/// # Examples
///
/// ```
/// # struct Pong;
/// // `Pong` implements `Game`.
/// tickwright::export_game!(Pong);
/// ```
///
/// # Errors
///
/// The WASM build fails to compile if the type does not implement [`Game`].
#[cfg(not(target_arch = "wasm32"))]
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {};
}

/// Gives the `Assets` that this crate's build script made: the game's page and its rules as WASM.
///
/// # Examples
///
/// With `tickwright_build::Build::new().run()` in `build.rs`, a game's `main` is:
///
/// ```text
/// tickwright::App::<Pong>::new(tickwright::assets!()).run()
/// ```
///
/// # Errors
///
/// It fails to compile, naming `OUT_DIR` or `tickwright_assets.rs`, in a crate whose build script
/// does not run `tickwright_build::Build`. If the rules compile natively but not as WASM, that
/// error is reported here too.
#[macro_export]
macro_rules! assets {
    () => {{
        #[allow(unused_imports)]
        use $crate::{Assets, Reloader};
        include!(concat!(env!("OUT_DIR"), "/tickwright_assets.rs"))
    }};
}

/// Compiles and runs the Rust examples in those pages of the manual that need no server.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/how-it-works.md")]
    struct HowItWorks;

    #[doc = include_str!("../../../docs/rules.md")]
    struct Rules;

    #[doc = include_str!("../../../docs/secrets.md")]
    struct Secrets;
    #[doc = include_str!("../../../docs/maths.md")]
    struct Maths;

    #[doc = include_str!("../../../docs/core.md")]
    struct Core;

    #[cfg(feature = "physics")]
    #[doc = include_str!("../../../docs/physics.md")]
    struct Physics;
}
