//! Browser bindings of Tickwright's core and netcode, for the `@tickwright/client` package.
//!
//! wasm-bindgen cannot export generic types, so each export wraps a trait object that
//! [`export_game!`] supplies. Times are milliseconds, and structured values cross as JSON.
//! The package's `rules-module.ts` documents each export.

// wasm-bindgen exports only `pub` items, though no Rust code is meant to reach them.
#![allow(unreachable_pub)]

mod bind;
mod json;
mod local;
mod online;
mod replay;
mod rules;

#[doc(hidden)]
pub use rules::register;
#[doc(hidden)]
pub use wasm_bindgen;

/// Makes this crate's WASM build the browser's copy of a game.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        const _: () = {
            use $crate::wasm_bindgen;

            #[wasm_bindgen::prelude::wasm_bindgen(start, wasm_bindgen = $crate::wasm_bindgen)]
            fn register_game() {
                $crate::register::<$game>();
            }
        };
    };
}
