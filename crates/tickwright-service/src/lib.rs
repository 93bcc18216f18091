//! Tickwright's HTTP server: it serves a game's page, answers the API, and hands each upgraded
//! socket to the shard that owns its room.

mod accounts;
mod admin;
mod agenda;
mod assets;
mod background;
mod calls;
mod clock;
mod cluster;
mod competition;
mod config;
mod extract;
mod game;
mod guard;
mod hooks;
mod listener;
mod mail;
mod matches;
mod media;
mod openapi;
mod operations;
mod page;
mod paging;
mod problem;
mod recovery;
mod rooms;
mod routes;
mod secret;
mod server;
mod service;
mod startup;
mod store;

/// The release of axum that [`Hooks::routes`] are written with.
pub use axum;

pub use assets::{Assets, LivePage};
pub use config::ServerConfig;
pub use hooks::{Caller, Hooks, Identity, Refusal, SignedIn};
pub use matches::{FinishedMatch, MatchPlayer};
#[doc(hidden)]
pub use operations::{migrate, set_admin};
pub use rooms::{Invitation, NewBot, NewPlayer, NewRoom, RoomInfo, Rooms};
pub use server::{ServeError, Server};
#[doc(hidden)]
pub use store::Transferred;
pub use tickwright_host::HostConfig;
pub use tickwright_net::{MatchId, Pacing, RoomId};
