//! The handshake that both kinds of WebSocket start with.

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;
use tungstenite::handshake::server::create_response_with_body;

use crate::model::Error;

const SUBPROTOCOL: &str = "tickwright";

/// The answer that accepts a WebSocket.
pub(crate) fn accept_websocket(request: &Request) -> Result<Response, Error> {
    let mut response = create_response_with_body(request, Body::empty)
        .map_err(|error| Error::invalid(format!("this path takes a WebSocket: {error}")))?;
    if subprotocols(request.headers()).any(|name| name == SUBPROTOCOL) {
        let chosen = HeaderValue::from_static(SUBPROTOCOL);
        response.headers_mut().insert(header::SEC_WEBSOCKET_PROTOCOL, chosen);
    }
    Ok(response)
}

/// What follows `prefix` in the name of a subprotocol. A secret rides there, because proxies log
/// URLs and a page can give a WebSocket no header.
pub(crate) fn subprotocol_secret<'a>(headers: &'a HeaderMap, prefix: &str) -> Option<&'a str> {
    subprotocols(headers).find_map(|name| name.strip_prefix(prefix))
}

fn subprotocols(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let lists = headers.get_all(header::SEC_WEBSOCKET_PROTOCOL).iter();
    lists.filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(',')).map(str::trim)
}
