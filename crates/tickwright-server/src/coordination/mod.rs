//! All that differs between a single server and a node of a cluster, behind one [`Coordinator`].

// Some of what a coordinator is told matters only to a cluster.
#![cfg_attr(not(feature = "redis"), allow(dead_code))]

mod call;
mod coordinator;
mod directory;
mod inboxes;
mod local;
#[cfg(feature = "redis")]
mod redis;
mod revocation;

pub(crate) use call::{Call, CallError, OpenRoom};
pub(crate) use coordinator::{Coordinator, LocalNode, QueueSwap};
pub(crate) use directory::RoomFilter;
pub(crate) use inboxes::Inbox;
pub(crate) use local::LocalCoordinator;
#[cfg(feature = "redis")]
pub(crate) use redis::{Cluster, redis_client};
pub(crate) use revocation::Revocation;
