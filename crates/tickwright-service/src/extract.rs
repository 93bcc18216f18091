//! Extractors whose refusals are problems that name the cause.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use http_body_util::LengthLimitError;
use serde::de::DeserializeOwned;

use crate::problem::Problem;

const MAX_BYTES: usize = 64 << 10;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// A JSON request body. An empty body reads as `{}`.
pub(crate) struct Body<T>(pub(crate) T);

/// The variable parts of a route's path.
pub(crate) struct Segments<T>(pub(crate) T);

/// A query string.
pub(crate) struct Params<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let bytes = read_body(request, MAX_BYTES, TIME_LIMIT).await?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let mut reader =
            serde_json::Deserializer::from_slice(if json.is_empty() { b"{}" } else { json });
        let value = serde_path_to_error::deserialize(&mut reader).map_err(Problem::bad_request)?;
        reader.end().map_err(Problem::bad_request)?;
        Ok(Body(value))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let Query(params) = Query::try_from_uri(&parts.uri).map_err(Problem::bad_request)?;
        Ok(Params(params))
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Segments<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let Path(segments) =
            Path::from_request_parts(parts, state).await.map_err(Problem::bad_request)?;
        Ok(Segments(segments))
    }
}

/// A request's whole body, if it keeps to both limits.
pub(crate) async fn read_body(
    request: Request,
    max_bytes: usize,
    time_limit: Duration,
) -> Result<Bytes, Problem> {
    let too_large = || {
        let (count, unit) =
            if max_bytes < 1 << 20 { (max_bytes >> 10, "KiB") } else { (max_bytes >> 20, "MiB") };
        Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a request may be at most {count} {unit}"),
        )
    };
    let too_slow = |_| {
        let detail = format!("a request must arrive within {} seconds", time_limit.as_secs());
        Problem::new(StatusCode::REQUEST_TIMEOUT, detail)
    };
    let body = request.into_body();
    if axum::body::HttpBody::size_hint(&body).lower() > max_bytes as u64 {
        return Err(too_large());
    }
    let read = tokio::time::timeout(time_limit, axum::body::to_bytes(body, max_bytes));
    read.await.map_err(too_slow)?.map_err(|error| {
        if error.into_inner().is::<LengthLimitError>() {
            too_large()
        } else {
            Problem::bad_request("the request's body is cut off or badly chunked")
        }
    })
}
