//! Configuration, start-up and shutdown: the one place that knows every feature.

mod commands;
mod config;
mod config_checks;
mod data_folder;
mod error;
mod listeners;
mod parts;
mod public;
mod router;
mod running;
mod startup;
#[cfg(feature = "webtransport")]
mod webtransport;

pub use commands::{back_up, export_page, migrate, set_admin};
pub use config::ServerConfig;
pub use error::ServeError;
pub use public::Server;
