use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use tickwright_host::HostError;
use tickwright_net::JoinError;
use utoipa::ToSchema;

use crate::store::StoreError;

/// An error, as `application/problem+json`.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Problem {
    title: String,
    status: u16,
    /// The cause, in words.
    detail: String,
    #[serde(skip)]
    retry_seconds: Option<u64>,
}

impl Problem {
    pub(crate) fn new(status: StatusCode, detail: impl ToString) -> Problem {
        let title = status.canonical_reason().unwrap_or_default().into();
        Problem { title, status: status.as_u16(), detail: detail.to_string(), retry_seconds: None }
    }

    pub(crate) fn bad_request(detail: impl ToString) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, detail)
    }

    pub(crate) fn unauthorized(detail: impl ToString) -> Problem {
        Problem::new(StatusCode::UNAUTHORIZED, detail)
    }

    pub(crate) fn forbidden(detail: impl ToString) -> Problem {
        Problem::new(StatusCode::FORBIDDEN, detail)
    }

    pub(crate) fn not_found(detail: impl ToString) -> Problem {
        Problem::new(StatusCode::NOT_FOUND, detail)
    }

    pub(crate) fn conflict(detail: impl ToString) -> Problem {
        Problem::new(StatusCode::CONFLICT, detail)
    }

    pub(crate) fn unavailable(detail: impl ToString) -> Problem {
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, detail)
    }

    pub(crate) fn too_many(detail: impl ToString, retry_seconds: u64) -> Problem {
        let retry_seconds = Some(retry_seconds);
        Problem { retry_seconds, ..Problem::new(StatusCode::TOO_MANY_REQUESTS, detail) }
    }

    pub(crate) fn detail(&self) -> &str {
        &self.detail
    }

    pub(crate) fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.status).unwrap_or(StatusCode::BAD_GATEWAY)
    }
}

impl From<HostError> for Problem {
    fn from(error: HostError) -> Problem {
        let status = match error {
            HostError::NoSuchRoom => StatusCode::NOT_FOUND,
            HostError::Refused(JoinError::Full) => StatusCode::CONFLICT,
            HostError::Refused(_) => StatusCode::BAD_REQUEST,
            HostError::Panicked => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        Problem::new(status, error)
    }
}

/// The cause can name paths and hosts, so it goes to the log alone.
impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Problem {
        tracing::error!(%error, "a request failed");
        Problem::unavailable("the server's storage is not working")
    }
}

/// The node's heartbeat logs the cause, once.
impl From<redis::RedisError> for Problem {
    fn from(_: redis::RedisError) -> Problem {
        Problem::unavailable("the server cannot reach the rest of its cluster")
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = self.status();
        let kind = [(header::CONTENT_TYPE, "application/problem+json")];
        let mut response = (status, kind, serde_json::json!(self).to_string()).into_response();
        let default_retry = (status == StatusCode::SERVICE_UNAVAILABLE).then_some(2);
        if let Some(seconds) = self.retry_seconds.or(default_retry) {
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
