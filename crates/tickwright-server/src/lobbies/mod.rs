//! Lobbies, in which a private match is arranged before it has a room.

mod arrangement;
mod routes;
mod service;

pub(crate) use routes::routes;
pub(crate) use service::Lobbies;
