//! One node's part in a cluster.
//!
//! A node holds its rooms under an epoch from PostgreSQL and a lease in Redis. When the lease runs
//! out, any other node retires the epoch: it fences it, seals its journal, and splits that into
//! orphans for all to claim. Draining is a node doing the same to itself.

mod calls;
mod client;
mod cluster;
mod connection;
mod coordinator;
mod events;
mod heartbeat;
mod journal;
mod mailbox;
mod members;
mod message;
mod scripts;
mod sign_outs;
mod takeover;

pub(crate) use client::redis_client;
pub(crate) use cluster::Cluster;
