use std::net::SocketAddr;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::HeaderMap;
use axum::http::request::Parts;

use crate::Refusal;

/// Whoever sent a request. A route can take one as an argument.
#[derive(Clone, Debug)]
pub struct Caller {
    headers: HeaderMap,
    address: SocketAddr,
}

impl Caller {
    /// The request's headers, cookies among them.
    pub fn headers(&self) -> &HeaderMap {
        &self.headers
    }

    /// The other end of the connection. Behind a proxy, that is the proxy.
    pub fn peer(&self) -> SocketAddr {
        self.address
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Caller, Refusal> {
        let Some(&ConnectInfo(address)) = parts.extensions.get() else {
            return Err(Refusal::new("the request did not come through the game's server"));
        };
        Ok(Caller { headers: parts.headers.clone(), address })
    }
}
