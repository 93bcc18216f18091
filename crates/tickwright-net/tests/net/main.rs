//! The room and the client, run against each other on the virtual network and against raw bytes.

mod bad_bytes;
mod bench;
mod clock;
mod desync;
mod events;
mod faults;
mod games;
mod golden;
mod inputs;
mod matches;
mod netsim;
mod offline;
mod prediction;
mod recovery;
mod rejoining;
mod rooms;
mod scenes;
mod secrets;
mod snapshots;
mod table;
