//! Chat in a party, a lobby, a room and a team. It never reaches a shard, and so no replay.

mod channel;
mod message;
mod mutes;
mod routes;

pub(crate) use message::ChatHook;
pub use message::{ChatChannel, ChatMessage};
pub(crate) use routes::{ChatRoutes, routes};
