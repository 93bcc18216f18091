//! Tickwright's HTTP server: it serves a game's page, answers the API, and hands each upgraded
//! socket to the shard that owns its room.

mod assets;
mod config;
mod extract;
mod listener;
mod origin;
mod page;
mod problem;
mod rooms;
mod routes;
mod server;
mod service;
mod ticket;

pub use assets::Assets;
pub use config::ServerConfig;
pub use server::{ServeError, Server};
