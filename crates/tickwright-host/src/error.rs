use tickwright_net::{JoinError, RestoreError};

/// Why a host could not do what was asked.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HostError {
    /// The host has this many rooms, which is its limit.
    #[error("the server has its limit of {0} rooms")]
    TooManyRooms(usize),
    /// The host has more work than it can take, or has stopped.
    #[error("the server is too busy")]
    Busy,
    /// The host is draining: it lets its matches finish before it stops.
    #[error("the server is draining, and takes no new rooms")]
    WindingDown,
    /// The room is gone.
    #[error("there is no such room")]
    NoSuchRoom,
    /// The room refused the player or the setup.
    #[error(transparent)]
    Refused(#[from] JoinError),
    /// The room could not be rebuilt.
    #[error(transparent)]
    Unrestorable(#[from] RestoreError),
    /// The game panicked while checking what was asked.
    #[error("the game's rules panicked")]
    Panicked,
}
