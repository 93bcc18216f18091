//! How the protocol grows while every released program goes on working.
//!
//! A reader skips the *optional* kinds of message that it does not know. The first release does
//! not, so neither end sends an optional kind until the other has said that it can skip them. The
//! client says so in its hello, and the room answers with a welcome.

use std::ops::{BitOr, RangeInclusive};

use tickwright_core::Game;
use tickwright_core::internal::{Reader, WireError, put_varint};

use super::StatusDetails;

/// The kinds that a reader skips if it does not know them, in both directions.
pub(super) const OPTIONAL_KINDS: RangeInclusive<u8> = 0x40..=0x7f;

const WELCOME: u8 = 0x40;
const DETAILS: u8 = 0x41;

/// What one end of a connection can do beyond the first release of protocol 1, as up to 31 bits.
/// The default is nothing. Bits that this release does not know are never looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Capabilities(pub(super) u32);

impl Capabilities {
    const SKIPS_OPTIONAL_KINDS: u32 = 1;
    const TAKES_EVENT_KEYS: u32 = 2;

    /// What a room can do.
    pub(crate) const OF_ROOM: Capabilities = Capabilities(Self::SKIPS_OPTIONAL_KINDS);

    /// What a client of `G` can do.
    pub(crate) fn of_client<G: Game>() -> Capabilities {
        let keys = if G::PREDICT.is_some() { Self::TAKES_EVENT_KEYS } else { 0 };
        Capabilities(Self::SKIPS_OPTIONAL_KINDS | keys)
    }

    pub(crate) fn takes_event_keys(self) -> bool {
        self.0 & Self::TAKES_EVENT_KEYS != 0
    }

    pub(crate) fn skips_optional_kinds(self) -> bool {
        self.0 & Self::SKIPS_OPTIONAL_KINDS != 0
    }
}

impl BitOr for Capabilities {
    type Output = Capabilities;

    fn bitor(self, other: Capabilities) -> Capabilities {
        Capabilities(self.0 | other.0)
    }
}

/// A message from the room that has an optional kind. It is a type apart from
/// [`RoomMessage`](super::RoomMessage) so that only `Peer::send_optional` sends one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OptionalMessage {
    /// Answers a hello with what the room can do. This release's client has no optional part to
    /// send, and so skips it; a later one waits for it before sending any.
    Welcome(Capabilities),
    /// Adds to the status that follows.
    Details(StatusDetails),
}

impl OptionalMessage {
    pub(crate) fn encode(self, out: &mut Vec<u8>) {
        match self {
            OptionalMessage::Welcome(capabilities) => {
                out.push(WELCOME);
                put_varint(out, capabilities.0.into());
            }
            OptionalMessage::Details(details) => {
                out.push(DETAILS);
                details.encode(out);
            }
        }
    }

    /// Reads a whole `message`, if it is an optional one that this release's client acts on.
    pub(crate) fn decode(message: &[u8]) -> Result<Option<OptionalMessage>, WireError> {
        let [DETAILS, body @ ..] = message else { return Ok(None) };
        let details = StatusDetails::decode(&mut Reader::new(body))?;
        Ok(Some(OptionalMessage::Details(details)))
    }
}
