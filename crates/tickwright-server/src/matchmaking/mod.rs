//! The queue for ranked matches, and making rooms out of those who wait in it.

mod entry;
mod matcher;
mod queue;
mod routes;

pub(crate) use matcher::Matcher;
pub(crate) use queue::Queue;
pub(crate) use routes::{QueueRoutes, routes};
