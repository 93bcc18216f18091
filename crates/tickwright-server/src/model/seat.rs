//! The steps by which a player gets a seat: a request, a reservation and a grant. Nodes of two
//! releases exchange these as JSON, so their fields keep the names that they have there.

use std::net::IpAddr;

use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tickwright_net::TicketHash;
use utoipa::ToSchema;

use super::label::SeatOwner;

/// Who asks for a seat, and what they bring.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct JoinRequest {
    pub(crate) name: Option<String>,
    /// There if they are signed in.
    #[serde(rename = "holder")]
    pub(crate) owner: Option<SeatOwner>,
    pub(crate) options: Option<Value>,
    /// The team that they must be seated in, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) team: Option<u8>,
}

/// What a room needs to keep a seat for someone.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Reservation {
    pub(crate) ticket: TicketHash,
    #[serde(rename = "newcomer")]
    pub(crate) request: JoinRequest,
}

/// A seat, and the secret that claims and resumes it.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = Seat)]
pub(crate) struct SeatGrant {
    /// The room's id, for connecting and watching.
    pub(crate) id: String,
    /// The room's invitation code.
    pub(crate) code: String,
    pub(crate) seat: u8,
    /// The seat's team, counted from 0, if the match has teams.
    pub(crate) team: Option<u8>,
    pub(crate) ticket: String,
    /// In a cluster: the address of the room's node, and then of some that can say where it has gone.
    pub(crate) nodes: Vec<String>,
}

/// The request that opened a player's socket.
#[derive(Clone)]
pub(crate) struct Handshake {
    pub(crate) headers: HeaderMap,
    pub(crate) address: IpAddr,
}
