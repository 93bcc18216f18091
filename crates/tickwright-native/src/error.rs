use tickwright_net::Closed;

/// Why a request failed, or a connection has ended.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The address or the certificates to trust cannot be used, or need a Cargo feature that is off.
    #[error("{0}")]
    Config(String),
    /// The server could not be reached, so the request was never sent.
    #[error("{0}")]
    Unreachable(String),
    /// No answer came in 10 seconds, or it could not be read. The request may have been carried out.
    #[error("{0}")]
    NoAnswer(String),
    /// The server refused the request.
    #[error("{status}: {detail}")]
    #[non_exhaustive]
    Refused {
        /// The HTTP status.
        status: u16,
        /// The kind of failure, such as `room_full`, for a program to act on.
        code: String,
        /// The cause, in words.
        detail: String,
    },
    /// The server has other rules than this program.
    #[error("the server runs the rules {theirs:?}, not {ours:?}")]
    #[non_exhaustive]
    OtherRules {
        /// The server's rules id.
        theirs: String,
        /// This program's.
        ours: String,
    },
    /// The connection to the room has ended for good.
    #[error("{}", .0.message)]
    Closed(Closed),
}
