//! Errors as `application/problem+json`. This is where an error gets its HTTP status.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::model::{Error, ErrorKind, Refusal};

/// How long a client is asked to wait after a 503.
const DEFAULT_RETRY_SECONDS: u64 = 2;

/// An error, as `application/problem+json`.
#[derive(Serialize, ToSchema)]
pub(super) struct Problem {
    title: String,
    status: u16,
    /// What went wrong, for a program to act on, such as `room_full`. A code keeps its meaning, and
    /// a later release may add more.
    #[schema(value_type = String)]
    code: ErrorKind,
    /// The cause, in words.
    detail: String,
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = status_of(self.kind);
        let problem = Problem {
            title: status.canonical_reason().unwrap_or_default().into(),
            status: status.as_u16(),
            code: self.kind,
            detail: self.message.clone(),
        };
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        let mut response = (status, content_type, json!(problem).to_string()).into_response();
        let headers = response.headers_mut();
        let default_retry = self.is_temporary().then_some(DEFAULT_RETRY_SECONDS);
        if let Some(seconds) = self.retry_seconds.or(default_retry) {
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        if status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        self.0.into_response()
    }
}

fn status_of(kind: ErrorKind) -> StatusCode {
    use ErrorKind::*;
    match kind {
        InvalidRequest => StatusCode::BAD_REQUEST,
        Unauthorized | WrongCredentials | SignedOut | TokenExpired => StatusCode::UNAUTHORIZED,
        Forbidden | Refused | Banned | WrongPassword | WrongOrigin | NotLeader | ChatOff => {
            StatusCode::FORBIDDEN
        }
        NotFound | NoSuchRoom | NoSuchMatch | NotInQueue | NotInParty | NotInLobby
        | QueueCancelled => StatusCode::NOT_FOUND,
        MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        RequestTimeout => StatusCode::REQUEST_TIMEOUT,
        Conflict | RoomFull | NameTaken | MatchMade => StatusCode::CONFLICT,
        LinkExpired | ReplayRemoved => StatusCode::GONE,
        TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        UnsupportedMediaType => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        RateLimited | MissedMatch => StatusCode::TOO_MANY_REQUESTS,
        Internal => StatusCode::INTERNAL_SERVER_ERROR,
        Unavailable | ServerFull => StatusCode::SERVICE_UNAVAILABLE,
    }
}
