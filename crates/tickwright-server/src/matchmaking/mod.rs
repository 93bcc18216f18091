//! The queues for ranked matches, the parties that join them, and making rooms out of those who wait.

mod entries;
mod entry;
mod joining;
mod lineup;
mod matcher;
mod party;
mod round;
mod routes;
mod tickets;

pub(crate) use joining::Matchmaking;
pub(crate) use matcher::Matcher;
pub use round::matchmaking_round;
pub(crate) use routes::routes;
pub(crate) use tickets::Tickets;
