use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tickwright_host::HostError;
use tickwright_net::JoinError;

use crate::store::StoreError;

/// An error as `application/problem+json`.
#[derive(Debug)]
pub(crate) struct Problem {
    status: StatusCode,
    detail: String,
}

impl Problem {
    pub(crate) fn new(status: StatusCode, detail: impl ToString) -> Problem {
        Problem { status, detail: detail.to_string() }
    }

    pub(crate) fn bad_request(detail: impl ToString) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, detail)
    }

    pub(crate) fn not_found(detail: impl ToString) -> Problem {
        Problem::new(StatusCode::NOT_FOUND, detail)
    }

    pub(crate) fn detail(&self) -> &str {
        &self.detail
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
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the server's storage is not working")
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (title, status) = (self.status.canonical_reason(), self.status.as_u16());
        let body = serde_json::json!({ "title": title, "status": status, "detail": self.detail });
        let kind = [(header::CONTENT_TYPE, "application/problem+json")];
        let mut response = (self.status, kind, body.to_string()).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(2));
        }
        response
    }
}
