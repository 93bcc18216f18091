//! The server as its users meet it: in this process, on real loopback sockets.

mod assets;
mod data_folder;
mod harness;
mod http;
mod journal;
mod limits;
mod matches;
mod restarts;
mod rooms;
mod seats;
mod shards;
mod sockets;
