//! WebTransport sessions that carry datagrams only, on `quinn-proto`.
//!
//! Nothing here touches a socket or reads a clock. A session holds all of its own state, so it can
//! shake hands on one thread and then move to another.
//!
//! Use it through `tickwright`. Nothing here is public API, and it may change in any release.

mod acceptor;
mod config;
mod session;

#[doc(hidden)]
pub use acceptor::{Acceptor, Knock};
#[doc(hidden)]
pub use session::{Packet, Peer, Session};
