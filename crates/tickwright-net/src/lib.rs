//! Tickwright's netcode: the [`Room`] that a server hosts and the [`Client`] that a browser runs.
//!
//! Neither reads a clock or touches a socket. Time is an argument, as a `Duration` since any fixed
//! moment; `handle_*` feeds bytes in, and they come out of an [`Outbox`] or a `poll_*`.

mod channel;
mod client;
mod departures;
mod game_info;
mod ids;
mod journal;
mod offline;
mod protocol;
mod room;
mod schedule;
pub mod sim;
#[cfg(test)]
mod typescript;

#[doc(hidden)]
pub use channel::{Channel, DatagramCounts, MAX_DATAGRAM_BYTES, Offer};
#[doc(hidden)]
pub use client::SessionAction;
pub use client::{
    Client, ClientError, Closed, Desync, EventStatus, Frame, Link, LinkAction, Notice, Stats,
    Status, Transport,
};
#[doc(hidden)]
pub use departures::{Departures, winners_by_team};
pub use game_info::GameInfo;
pub use ids::{MatchId, PeerId, RoomId, TicketHash};
#[doc(hidden)]
pub use journal::{Journal, JournalError, Participant, Salvage, SavedMatch};
#[doc(hidden)]
pub use offline::{
    AppliedTick, GameTape, LocalMatch, ReplayInfo, ReplayViewer, TimedEvent, UnsuitableTape,
};
pub use protocol::{
    CloseReason, Feed, Forfeit, MAX_MESSAGE_BYTES, MatchResult, PROTOCOL_VERSION, Phase,
    RoomStatus, SeatStatus,
};
#[doc(hidden)]
pub use protocol::{MAX_STATE_BYTES, is_piece, state_bytes};
pub use room::{
    Counters, JoinError, Outbox, Output, Pacing, Player, Report, RestoreError, Room, RoomSpec,
    RoomSummary, Wait,
};
#[doc(hidden)]
pub use room::{NoShows, RematchRequest, RoomReport, SeatReport, SeatTransfer};
#[doc(hidden)]
pub use schedule::Schedule;
