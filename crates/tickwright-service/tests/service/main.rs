//! The server as its users meet it: in this process, on real loopback sockets.

mod assets;
mod data_folder;
mod editing;
mod effort;
mod harness;
mod hooks;
mod http;
mod journal;
mod limits;
mod matches;
mod restarts;
mod rooms;
mod seats;
mod shards;
mod sockets;
