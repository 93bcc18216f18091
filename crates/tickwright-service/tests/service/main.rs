//! The server as its users meet it: in this process, on real loopback sockets.

mod assets;
mod harness;
mod http;
mod limits;
mod rooms;
mod seats;
mod shards;
mod sockets;
