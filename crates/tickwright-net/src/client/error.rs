use tickwright_core::{Seat, SetupError, StateError};

use super::MAX_UNSENT_COMMANDS;

/// Something that a client or a local match refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// A frame names a button or an axis that the game does not declare.
    #[error("this game has no button or axis named {0:?}")]
    UnknownControl(String),
    /// A command cannot be packed.
    #[error("bad command: {0}")]
    BadCommand(#[from] StateError),
    /// The game refused the options for a rematch.
    #[error(transparent)]
    BadOptions(#[from] SetupError),
    /// A command was given with no seat in a running match.
    #[error("commands need a seat in a running match")]
    NotPlaying,
    /// Commands are being given faster than they can be sent.
    #[error("{MAX_UNSENT_COMMANDS} commands are already waiting; 10 are sent a second")]
    TooManyCommands,
    /// Nobody plays the seat that was named.
    #[error("seat {0} is not in play")]
    NoSuchSeat(Seat),
    /// The game has no bot of this level.
    #[error("this game has no bot of level {0}")]
    NoSuchBot(u8),
}
