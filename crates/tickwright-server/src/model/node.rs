//! A node is one server process, on its own or in a cluster.

use serde::{Deserialize, Serialize};
use tickwright_host::ShardReading;
use utoipa::ToSchema;

/// One life of a node in its cluster, and the id by which other nodes know it.
pub(crate) type Epoch = i64;

/// The epoch of a single server, and of a node that is between two lives.
pub(crate) const NO_EPOCH: Epoch = 0;

/// One server process.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = Node)]
pub(crate) struct NodeStatus {
    /// Its epoch, which changes when it hands its rooms over; 0 for a single server.
    pub(crate) id: i64,
    pub(crate) url: String,
    pub(crate) rules: String,
    pub(crate) draining: bool,
    /// What its `/readyz` says is wrong.
    #[serde(rename = "faults")]
    pub(crate) outages: Vec<String>,
    /// When these readings were taken, in milliseconds since 1970.
    pub(crate) read_at: i64,
    pub(crate) shards: Vec<ShardStatus>,
}

/// One shard. The totals run from when its process started.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = Shard)]
pub(crate) struct ShardStatus {
    rooms: usize,
    connections: usize,
    busy_percent: usize,
    ticks: u64,
    dropped_ticks: u64,
    late_inputs: u64,
    /// Wake-ups, and the time that they took.
    iterations: u64,
    iteration_micros: u64,
    /// Updates of running rooms, and the time by which they were late.
    updates: u64,
    lateness_micros: u64,
}

impl From<ShardReading> for ShardStatus {
    fn from(reading: ShardReading) -> ShardStatus {
        let (iterations, iteration_micros) = reading.iterations;
        let (updates, lateness_micros) = reading.lateness;
        ShardStatus {
            rooms: reading.rooms,
            connections: reading.connections,
            busy_percent: reading.busy_percent,
            ticks: reading.ticks,
            dropped_ticks: reading.dropped_ticks,
            late_inputs: reading.late_inputs,
            iterations,
            iteration_micros,
            updates,
            lateness_micros,
        }
    }
}
