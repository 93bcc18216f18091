//! What a page runs on, and what can go wrong for it.

use std::time::Duration;

use super::Conditions;
use crate::{Feed, Transport};

/// The machine that a page runs on, and its path to the server.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Device {
    /// The path to the server.
    pub conditions: Conditions,
    /// The feed that the page asks for. The default is `inputs`.
    pub feed: Feed,
    /// The transport that the page asks for. The default is `websocket`.
    pub transport: Transport,
    /// How many frames the page draws a second. The default is 60, and 0 counts as 1.
    pub frame_rate: u32,
    /// How fast the page's clock runs, in parts per million. 1,000 is 0.1% fast.
    pub drift_ppm: i16,
}

impl Device {
    /// A device with the default feed, transport, frame rate and clock, on this path.
    pub const fn on(conditions: Conditions) -> Device {
        let transport = Transport::WebSocket;
        Device { conditions, feed: Feed::Inputs, transport, frame_rate: 60, drift_ppm: 0 }
    }

    /// Sets the feed.
    pub const fn feed(self, feed: Feed) -> Device {
        Device { feed, ..self }
    }

    /// Sets the transport.
    pub const fn transport(self, transport: Transport) -> Device {
        Device { transport, ..self }
    }

    /// Sets the frame rate.
    pub const fn frame_rate(self, frame_rate: u32) -> Device {
        Device { frame_rate, ..self }
    }

    /// Sets the clock's drift.
    pub const fn drift_ppm(self, drift_ppm: i16) -> Device {
        Device { drift_ppm, ..self }
    }
}

/// Something that goes wrong for one page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Nothing is delivered for this long, and then all of it is.
    Stall(Duration),
    /// The socket breaks and both ends are told. For this long, new ones are refused.
    Cut(Duration),
    /// The socket dies and neither end is told. So does any opened within this long.
    BlackHole(Duration),
    /// The tab is hidden for this long. Its controls are let go, it draws nothing, and it runs
    /// only on a message and once a second.
    Hide(Duration),
    /// The page starts again with nothing but its ticket.
    Reload,
    /// For this long no datagram gets through, and neither end is told. The socket goes on.
    BlockUdp(Duration),
}
