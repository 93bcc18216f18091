//! This process as a whole: its health, its metrics, and the news from its shards.

mod events;
mod probes;
mod routes;
mod status;

pub(crate) use events::HostEvents;
pub(crate) use probes::Probes;
pub(crate) use routes::{metrics_route, routes};
pub(crate) use status::Node;
