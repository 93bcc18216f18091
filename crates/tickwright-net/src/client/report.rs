//! What a client says about itself.

use serde::Serialize;
use tickwright_core::Tick;

use super::{Closed, Transport};
use crate::{Feed, RoomStatus};

/// The state of a client's connection and room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[non_exhaustive]
pub struct Status {
    /// How the connection is doing.
    pub link: Link,
    /// Why the client has stopped, once it has.
    pub closed: Option<Closed>,
    /// The room as last heard of.
    pub room: Option<RoomStatus>,
}

/// How a client's connection is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Link {
    /// The room has not answered yet.
    Connecting,
    /// The connection is working.
    Open,
    /// The picture is held, at the newest snapshot or the edge of the prediction window.
    Starved,
    /// The client is cut off and trying again.
    Reconnecting,
    /// The client has stopped for good.
    Closed,
}

/// Measurements of a client. Counts run from when it was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Stats {
    /// The feed that the client is on.
    pub feed: Feed,
    /// What is carrying the messages now. It is never `auto`.
    pub transport: Transport,
    /// The share of datagrams lost lately, in the worse direction. A WebSocket hides its loss.
    pub loss_pct: Option<f64>,
    /// The round trip, once measured. A spectator's never is.
    pub ping_ms: Option<f64>,
    /// How far the picture is ahead of the server's present. It is negative on `snapshots`.
    pub lead_ticks: Option<f64>,
    /// How many ticks pass from a press to its effect in the prediction.
    pub input_delay_ticks: u32,
    /// How many wrong predictions have been corrected.
    pub rollbacks: u32,
    /// How many ticks the last rollback ran again.
    pub rollback_ticks: u32,
    /// How many steps of the rules have been run, for any purpose.
    pub steps: u32,
    /// How many times the picture has had to be held.
    pub starvations: u32,
    /// How many changes of the player's controls have been sent.
    pub inputs: u32,
    /// How many of the player's changes the server applied after their tick.
    pub late_inputs: u32,
    /// How many taps have been given up because of a cut: too old when the client was back, or sent
    /// and never answered.
    pub dropped_taps: u32,
    /// How many hashes did not match the server's.
    pub desyncs: u32,
    /// How many bytes of payload have been received.
    pub bytes_down: u64,
    /// How many bytes of payload have been sent.
    pub bytes_up: u64,
    /// How many messages have been received.
    pub messages_down: u32,
    /// How many messages have been sent.
    pub messages_up: u32,
    /// How many datagrams have been received.
    pub datagrams_down: u64,
    /// How many datagrams have been sent.
    pub datagrams_up: u64,
    /// How many of the datagrams sent were only repeats.
    pub repeats_up: u64,
}

/// A state that differed from the server's, and has been replaced by it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[non_exhaustive]
pub struct Desync {
    /// The first tick whose hash did not match. Hashes are checked once a second.
    pub tick: Tick,
    /// The first fields that differed when the server's state came, as `path: ours != theirs`.
    pub fields: Vec<String>,
}

/// What to draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame<G> {
    /// The tick being drawn, with its fraction. On `snapshots`, the player's own things may be ahead
    /// of it.
    pub tick: f64,
    /// The state, blended for drawing.
    pub view: G,
}
