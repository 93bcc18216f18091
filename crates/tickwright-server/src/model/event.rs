//! What a player's pages are told without asking.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// News for a player. Pages and other nodes get it as JSON, and pass over a type that they do not
/// know. Most say only what to fetch again, so their order does not matter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Event {
    /// Events may have been missed, so anything may have changed.
    Sync,
    Queue,
    Party,
    Lobby,
    Data,
    Result {
        match_id: String,
        rewards_stored: bool,
    },
    Chat {
        channel: String,
        message: SentMessage,
    },
}

/// Something that a player has said.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = ChatMessage)]
pub(crate) struct SentMessage {
    /// A later message has a higher one.
    pub(crate) id: i64,
    /// The id of whoever said it.
    pub(crate) player: String,
    /// Their name, which is text from a user.
    pub(crate) name: String,
    /// Text from a user.
    pub(crate) text: String,
    /// Milliseconds since 1970, UTC.
    pub(crate) sent_at: i64,
}
