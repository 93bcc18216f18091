//! Tickwright's HTTP server: it serves a game's page, answers the API, and hands each upgraded
//! socket to the shard that owns its room.
//!
//! Without features it needs only a folder. `postgres`, `s3`, `redis` and `smtp` each add a service,
//! `tls` adds HTTPS, and `webtransport` adds WebTransport.

// The modules are in layers, which `tests/layers.rs` lists and checks.
mod accounts;
mod admin;
mod background;
mod chat;
mod clock;
mod coordination;
mod events;
mod groups;
mod hooks;
mod http;
#[cfg(feature = "tls")]
mod https;
mod lobbies;
mod mail;
mod matchmaking;
mod media;
mod model;
mod node;
mod pages;
mod private_file;
mod results;
mod rooms;
mod server;
mod store;
#[cfg(feature = "postgres")]
mod tls;
#[cfg(feature = "webtransport")]
mod webtransport;

/// The release of axum that [`Hooks::routes`] are written with.
pub use axum;

pub use accounts::{Caller, Identity, SavedData, SignedIn};
pub use chat::{ChatChannel, ChatMessage};
pub use hooks::{Hooks, Queue};
pub use http::{Assets, LivePage};
#[doc(hidden)]
pub use matchmaking::matchmaking_round;
pub use model::Refusal;
#[doc(hidden)]
pub use pages::{ExportOptions, Exported};
pub use results::{FinishedMatch, MatchPlayer};
pub use rooms::{Invitation, NewBot, NewPlayer, NewRoom, RoomInfo, Rooms};
pub use server::{ServeError, Server, ServerConfig};
#[doc(hidden)]
pub use server::{back_up, export_page, migrate, set_admin};
#[doc(hidden)]
pub use store::Transferred;
pub use tickwright_host::HostConfig;
pub use tickwright_net::{Forfeit, MatchId, Pacing, RoomId};
