//! Where a game's own code joins in.

mod adapter;
mod definition;
mod guarded;

pub(crate) use adapter::{AnyGame, GameAdapter};
pub use definition::Hooks;
pub(crate) use definition::NoHooks;
