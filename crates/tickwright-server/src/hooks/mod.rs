//! Where a game's own code joins in.

mod adapter;
mod definition;
mod guarded;
mod queue;

pub(crate) use adapter::{AnyGame, GameAdapter};
pub use definition::Hooks;
pub(crate) use definition::NoHooks;
pub use queue::Queue;
