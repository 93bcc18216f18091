//! WebTransport: each shard's UDP port, the handshakes that are done beside it, and the offers that
//! lead a socket's client there.

mod certificates;
mod handshakes;
mod offers;
mod port;
mod udp;

pub(crate) use offers::{PortSettings, Ports};
