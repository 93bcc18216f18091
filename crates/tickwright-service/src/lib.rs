//! Tickwright's HTTP server: it serves a game's page, answers the API, and hands each upgraded
//! socket to the shard that owns its room.

mod assets;
mod config;
mod extract;
mod hooks;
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

/// The release of axum that [`Hooks::routes`] are written with.
pub use axum;

pub use assets::{Assets, LivePage};
pub use config::ServerConfig;
pub use hooks::{Caller, Hooks, Refusal};
pub use matches::FinishedMatch;
pub use rooms::{Invitation, NewBot, NewPlayer, NewRoom, RoomInfo, Rooms};
pub use server::{ServeError, Server};
pub use store::MatchPlayer;
pub use tickwright_host::HostConfig;
pub use tickwright_net::{MatchId, Pacing, RoomId};
