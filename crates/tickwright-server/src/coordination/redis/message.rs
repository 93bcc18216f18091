//! What nodes put in each other's mailboxes. Two releases exchange it during a deploy.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::coordination::call::Call;
use crate::model::{Epoch, Error, ErrorKind};

/// The numbers by which the first release knows the errors that a call can give. Of the kinds that
/// share a number, the first is what that release means by it.
const NUMBERS: [(ErrorKind, u16); 7] = [
    (ErrorKind::InvalidRequest, 400),
    (ErrorKind::NoSuchRoom, 404),
    (ErrorKind::RoomFull, 409),
    (ErrorKind::Conflict, 409),
    (ErrorKind::Internal, 500),
    (ErrorKind::Unavailable, 503),
    (ErrorKind::ServerFull, 503),
];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Message {
    /// A call to the node of `epoch`, to be answered on the channel `from`.
    Call {
        id: u64,
        from: String,
        epoch: Epoch,
        call: Call,
    },
    Answer {
        id: u64,
        answer: Result<Value, WireError>,
    },
}

/// An [`Error`] on its way between nodes.
#[derive(Serialize, Deserialize)]
pub(super) struct WireError {
    title: String,
    status: u16,
    detail: String,
    /// The error's kind. The first release sends none, and a later one may send one that is new.
    #[serde(default)]
    code: Value,
}

impl From<Error> for WireError {
    fn from(error: Error) -> WireError {
        let known = NUMBERS.iter().find(|(kind, _)| *kind == error.kind);
        let status = known.map_or(500, |(_, number)| *number);
        let title = StatusCode::from_u16(status).ok().and_then(|it| it.canonical_reason());
        WireError {
            title: title.unwrap_or_default().into(),
            status,
            detail: error.message,
            code: serde_json::json!(error.kind),
        }
    }
}

impl From<WireError> for Error {
    fn from(error: WireError) -> Error {
        let numbered = NUMBERS.iter().find(|(_, number)| *number == error.status);
        let by_number = numbered.map_or(ErrorKind::Internal, |(kind, _)| *kind);
        let kind = serde_json::from_value(error.code).unwrap_or(by_number);
        Error::new(kind, error.detail)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(json: Value) -> Error {
        serde_json::from_value::<WireError>(json).unwrap().into()
    }

    #[test]
    fn an_error_keeps_its_kind_and_has_the_fields_that_released_nodes_read() {
        let error = Error::new(ErrorKind::ServerFull, "why");
        let sent = json!(WireError::from(error.clone()));
        let expected = json!({
            "title": "Service Unavailable", "status": 503, "detail": "why", "code": "server_full",
        });
        assert_eq!(sent, expected);
        assert_eq!(read(sent), error);
    }

    #[test]
    fn an_error_from_an_earlier_or_a_later_release_is_known_by_its_number() {
        let earlier = json!({ "title": "Conflict", "status": 409, "detail": "why" });
        assert_eq!(read(earlier), Error::new(ErrorKind::RoomFull, "why"));
        let later =
            json!({ "title": "", "status": 503, "detail": "why", "code": "new", "more": 1 });
        assert_eq!(read(later), Error::unavailable("why"));
    }
}
