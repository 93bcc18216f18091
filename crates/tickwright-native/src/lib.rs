//! A Tickwright client for programs with no browser: bots, end-to-end tests and native games.
//!
//! An [`Api`] signs in and takes seats, as a page does. A [`Connection`] joins the same [`Client`]
//! that a page runs to real sockets. Both need a tokio runtime.
//!
//! ```no_run
//! use tickwright_native::{Api, Error, Feed, Transport};
//! # type MyGame = tickwright_toy::Toy;
//!
//! async fn play(code: &str) -> Result<(), Error> {
//!     let api = Api::<MyGame>::connect("https://game.example").await?;
//!     let api = api.sign_in_as_guest().await?;
//!     let seat = api.join_room(code, &Default::default()).await?;
//!     let mut connection = api.enter(&seat, Feed::Inputs, Transport::Auto);
//!     while connection.client().room().is_none_or(|room| room.result.is_none()) {
//!         connection.update().await?;
//!         connection.client_mut().hold(Default::default());
//!     }
//!     connection.leave().await;
//!     Ok(())
//! }
//! ```

mod api;
mod connection;
mod connector;
mod error;
mod http;
#[cfg(feature = "webtransport")]
mod pinned_certificates;
#[cfg_attr(not(feature = "webtransport"), path = "no_session.rs")]
mod session;
mod socket;

pub use api::{Api, ReservedSeat};
pub use connection::Connection;
pub use error::Error;
pub use tickwright_net::{Client, CloseReason, Closed, Feed, Link, Phase, Stats, Transport};
