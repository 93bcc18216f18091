//! Configuration, start-up and shutdown: the one place that knows every feature.

mod commands;
mod config;
mod data_folder;
mod error;
mod parts;
mod public;
mod router;
mod running;
mod startup;

pub use commands::{back_up, migrate, set_admin};
pub use config::ServerConfig;
pub use error::ServeError;
pub use public::Server;
