//! Extractors whose refusals name the cause.

use std::time::Duration;

use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use http_body_util::LengthLimitError;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::model::{Error, ErrorKind};

const MAX_BYTES: usize = 64 << 10;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// A JSON request body. An empty body reads as `{}`.
pub(crate) struct Body<T>(pub(crate) T);

/// The variable parts of a route's path.
pub(crate) struct Segments<T>(pub(crate) T);

/// A query string.
pub(crate) struct Params<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self, Error> {
        let bytes = read_body(request, MAX_BYTES, TIME_LIMIT).await?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let json = if json.is_empty() { b"{}" } else { json };
        let mut reader = serde_json::Deserializer::from_slice(json);
        let value = serde_path_to_error::deserialize(&mut reader).map_err(Error::invalid)?;
        reader.end().map_err(Error::invalid)?;
        Ok(Body(value))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
        let Query(params) = Query::try_from_uri(&parts.uri).map_err(Error::invalid)?;
        Ok(Params(params))
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Segments<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Error> {
        let Path(segments) =
            Path::from_request_parts(parts, state).await.map_err(Error::invalid)?;
        Ok(Segments(segments))
    }
}

/// A request's whole body, if it keeps to both limits.
pub(crate) async fn read_body(
    request: Request,
    max_bytes: usize,
    time_limit: Duration,
) -> Result<Bytes, Error> {
    let body = request.into_body();
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large(max_bytes));
    }
    let Ok(read) = timeout(time_limit, to_bytes(body, max_bytes)).await else {
        let why = format!("a request must arrive within {} seconds", time_limit.as_secs());
        return Err(Error::new(ErrorKind::RequestTimeout, why));
    };
    read.map_err(|error| {
        if error.into_inner().is::<LengthLimitError>() {
            too_large(max_bytes)
        } else {
            Error::invalid("the request's body is cut off or badly chunked")
        }
    })
}

fn too_large(max_bytes: usize) -> Error {
    let limit = match max_bytes >> 20 {
        0 => format!("{} KiB", max_bytes >> 10),
        mebibytes => format!("{mebibytes} MiB"),
    };
    Error::new(ErrorKind::TooLarge, format!("a request may be at most {limit}"))
}
