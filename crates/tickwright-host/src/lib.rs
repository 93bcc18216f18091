//! Hosts Tickwright rooms on a pool of shards.
//!
//! A shard is a thread that alone owns some rooms and their sockets. It wakes on a timer, reads
//! what is ready, steps the rooms that are due, writes, and sleeps. It never waits on anything
//! else: work arrives by queue and news leaves by queue.
//!
//! Use it through `tickwright`. Only [`HostConfig`] is public API; the rest may change in any
//! release.

mod config;
mod connection;
mod datagrams;
mod entrance;
mod error;
mod frames;
mod host;
mod journal;
mod load;
mod metrics;
mod outage;
mod pool;
mod prefetch;
mod rooms;
mod shard;
mod sockets;
mod stream;
mod tick_phases;

pub use config::HostConfig;
#[doc(hidden)]
pub use datagrams::DatagramPort;
#[doc(hidden)]
pub use entrance::Entrance;
#[doc(hidden)]
pub use error::HostError;
#[doc(hidden)]
pub use frames::close_frame;
#[doc(hidden)]
pub use host::{Host, HostEvent, NewConnection, RoomHandle};
#[doc(hidden)]
pub use journal::{
    JournalDamage, JournalFile, JournalFileError, JournalStore, decode_journal, encode_journal,
};
#[doc(hidden)]
pub use metrics::ShardReading;
#[doc(hidden)]
pub use outage::Outage;
#[doc(hidden)]
pub use stream::{Encryption, Received};
