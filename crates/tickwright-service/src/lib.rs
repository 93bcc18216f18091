//! Tickwright's HTTP server: it serves a game's page, answers the API, and hands each upgraded
//! socket to the shard that owns its room.

mod assets;
mod config;
mod extract;
mod listener;
mod matches;
mod origin;
mod page;
mod paging;
mod problem;
mod recovery;
mod rooms;
mod routes;
mod server;
mod service;
mod store;
mod ticket;

pub use assets::Assets;
pub use config::ServerConfig;
pub use server::{ServeError, Server};
