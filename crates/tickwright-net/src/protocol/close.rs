use serde::Serialize;

/// Why a socket was closed. On the wire it is a WebSocket close code from 4000 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CloseReason {
    /// A message was cut short or meant nothing.
    BadMessage = 4000,
    /// A message was over the size limit.
    TooLarge,
    /// Messages came faster than the limit.
    TooFast,
    /// The client stopped reading.
    TooSlow,
    /// Nothing was heard for too long.
    Silent,
    /// The ticket is for no seat of this room.
    BadTicket,
    /// The room never existed or is over.
    NoSuchRoom,
    /// The seat was resumed on another socket.
    TakenOver,
    /// The page has other rules or another protocol than the server.
    Reload,
    /// The room has all the spectators it takes.
    RoomFull,
    /// The room was closed.
    RoomClosed,
    /// The player gave the seat up.
    Left,
    /// The server is stopping; the match may go on when it is back.
    Restarting,
    /// The client gave up trying to connect. A server never sends this.
    Unreachable,
    /// The room is on the node whose address is the text; with no text, it is between nodes.
    Moved,
    /// The sign-in that took the seat has ended, and the seat with it.
    SignedOut,
}

impl CloseReason {
    /// The WebSocket close code.
    pub fn code(self) -> u16 {
        self as u16
    }

    /// The reason that has this close code, or `None` for a code that this release does not know.
    pub fn from_code(code: u16) -> Option<CloseReason> {
        use CloseReason::*;
        #[rustfmt::skip]
        let all = [
            BadMessage, TooLarge, TooFast, TooSlow, Silent, BadTicket, NoSuchRoom, TakenOver,
            Reload, RoomFull, RoomClosed, Left, Restarting, Unreachable, Moved, SignedOut,
        ];
        all.into_iter().find(|reason| reason.code() == code)
    }

    /// Whether connecting again might help.
    pub(crate) fn is_temporary(self) -> bool {
        matches!(self, CloseReason::TooSlow | CloseReason::Silent | CloseReason::Restarting)
    }
}
