//! Why a request failed.

use serde::{Deserialize, Serialize};
use tickwright_host::HostError;
use tickwright_net::JoinError;

/// Why a request failed: a kind for programs to act on, and a message for people.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Error {
    pub(crate) kind: ErrorKind,
    /// The cause, in words that anyone may see.
    pub(crate) message: String,
    /// How long the caller should wait before asking again, where that is known.
    pub(crate) retry_seconds: Option<u64>,
}

/// What went wrong. Its name is the `code` that the API answers with, so none is ever renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ErrorKind {
    InvalidRequest,
    Unauthorized,
    WrongCredentials,
    SignedOut,
    TokenExpired,
    Forbidden,
    Refused,
    Banned,
    WrongPassword,
    WrongOrigin,
    NotLeader,
    ChatOff,
    NotFound,
    NoSuchRoom,
    NoSuchMatch,
    NotInQueue,
    NotInParty,
    NotInLobby,
    QueueCancelled,
    MethodNotAllowed,
    RequestTimeout,
    Conflict,
    RoomFull,
    NameTaken,
    MatchMade,
    LinkExpired,
    ReplayRemoved,
    TooLarge,
    UnsupportedMediaType,
    RateLimited,
    MissedMatch,
    Internal,
    Unavailable,
    ServerFull,
}

/// A no, with a reason that the player is shown. A hook returns one, and a route can answer with one.
///
/// ```
/// # use tickwright_server::Refusal;
/// fn check_level(level: u32) -> Result<(), Refusal> {
///     if level < 10 {
///         return Err(Refusal::new("this room opens at level 10"));
///     }
///     Ok(())
/// }
///
/// assert_eq!(check_level(3).unwrap_err().to_string(), "this room opens at level 10");
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Refusal(pub(crate) Error);

impl Refusal {
    /// Answers 403 with `reason`, and the code `refused`.
    pub fn new(reason: impl Into<String>) -> Refusal {
        Refusal(Error::new(ErrorKind::Refused, reason.into()))
    }

    /// Answers 503 with `reason`, for when asking again later may work.
    pub fn unavailable(reason: impl Into<String>) -> Refusal {
        Refusal(Error::unavailable(reason.into()))
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Error {
        Error { kind, message: message.to_string(), retry_seconds: None }
    }

    pub(crate) fn invalid(message: impl ToString) -> Error {
        Error::new(ErrorKind::InvalidRequest, message)
    }

    pub(crate) fn forbidden(message: impl ToString) -> Error {
        Error::new(ErrorKind::Forbidden, message)
    }

    pub(crate) fn not_found(message: impl ToString) -> Error {
        Error::new(ErrorKind::NotFound, message)
    }

    pub(crate) fn conflict(message: impl ToString) -> Error {
        Error::new(ErrorKind::Conflict, message)
    }

    pub(crate) fn unavailable(message: impl ToString) -> Error {
        Error::new(ErrorKind::Unavailable, message)
    }

    pub(crate) fn no_such_room() -> Error {
        HostError::NoSuchRoom.into()
    }

    /// Whether the same request may work later, or on another node.
    pub(crate) fn is_temporary(&self) -> bool {
        matches!(self.kind, ErrorKind::Unavailable | ErrorKind::ServerFull)
    }
}

impl From<HostError> for Error {
    fn from(error: HostError) -> Error {
        let kind = match error {
            HostError::NoSuchRoom => ErrorKind::NoSuchRoom,
            HostError::Refused(JoinError::Full) => ErrorKind::RoomFull,
            HostError::Refused(_) => ErrorKind::InvalidRequest,
            HostError::Panicked => ErrorKind::Internal,
            HostError::TooManyRooms(_) | HostError::Busy | HostError::WindingDown => {
                ErrorKind::ServerFull
            }
            _ => ErrorKind::Unavailable,
        };
        Error::new(kind, error)
    }
}
