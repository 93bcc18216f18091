//! What one node can ask of another. Nodes of two releases exchange these as JSON during a deploy,
//! so a variant or a field is only ever added.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use tickwright_net::{RoomId, TicketHash};

use crate::model::{Error, Reservation, RoomPlan, SeatOwner};

/// A request to the node that has a room, or is to have it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Call {
    Open(OpenRoom),
    Join(RoomId, Reservation),
    /// Passes a player's seat to another of their sign-ins, under a new ticket.
    Transfer(RoomId, SeatOwner, TicketHash),
    Describe(RoomId),
    Inspect(RoomId),
    Close(RoomId),
    IsDraining,
    Drain(bool),
}

/// All that a node needs to open a room.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct OpenRoom {
    pub(crate) id: RoomId,
    /// The hash of its invitation code.
    pub(crate) code: String,
    pub(crate) plan: RoomPlan,
    /// The seats of its first players.
    #[serde(rename = "entrants")]
    pub(crate) reservations: Vec<Reservation>,
    /// The address whose share of rooms it counts against, if a player asked for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) creator: Option<IpAddr>,
}

/// Why a call gave no result.
pub(crate) enum CallError {
    /// The call was not carried out, for this reason.
    Failed(Error),
    /// The node did not answer, so the call may or may not have been carried out.
    NoAnswer,
}

impl Call {
    /// The open room that the call is about, if it is about one.
    pub(crate) fn room(&self) -> Option<RoomId> {
        match *self {
            Call::Join(id, _)
            | Call::Transfer(id, ..)
            | Call::Describe(id)
            | Call::Inspect(id)
            | Call::Close(id) => Some(id),
            Call::Open(_) | Call::IsDraining | Call::Drain(_) => None,
        }
    }
}

impl From<CallError> for Error {
    fn from(error: CallError) -> Error {
        match error {
            CallError::Failed(error) => error,
            CallError::NoAnswer => Error::unavailable("the room's node did not answer; try again"),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_call_keeps_the_json_that_released_nodes_read() {
        let entrant = json!({
            "ticket": tickwright_net::TicketHash([7; 32]),
            "newcomer": { "name": "Ada", "holder": { "player": "p", "sign_in": "s" }, "options": 1 },
        });
        let plan = json!({
            "settings": null, "seats": 2, "bots": [{ "level": 1, "options": null }],
            "public": true, "rematch": true, "ranked": false, "tag": "",
        });
        let open = json!({ "id": RoomId(1), "code": "c", "plan": plan, "entrants": [entrant] });
        for sent in [json!({ "open": open }), json!({ "join": [RoomId(1), entrant] })] {
            let call: Call = serde_json::from_value(sent.clone()).unwrap();
            assert_eq!(json!(call), sent);
        }
    }
}
