use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, header};
use axum::middleware::Next;
use axum::response::Response;

use super::site::Site;
use crate::coordination::Coordinator;
use crate::model::{Error, ErrorKind};

/// The origins whose pages are this installation's own.
pub(crate) struct Origins {
    pub(crate) site: Site,
    pub(crate) coordinator: Arc<dyn Coordinator>,
}

/// Refuses sockets and writes that another site's page started. Only browsers send `Origin`, and
/// only they can be made to act for someone else, so a request without one passes.
pub(crate) async fn check_origin(
    State(origins): State<Arc<Origins>>,
    request: Request,
    next: Next,
) -> Result<Response, Error> {
    let headers = request.headers();
    let is_socket = headers.contains_key(header::UPGRADE);
    let only_reads = matches!(*request.method(), Method::GET | Method::HEAD) && !is_socket;
    if only_reads || origins.allow(headers) {
        return Ok(next.run(request).await);
    }
    let why = "the request comes from another origin; behind a proxy, set --public-url";
    Err(Error::new(ErrorKind::WrongOrigin, why))
}

impl Origins {
    fn allow(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let origin = origin.to_str().unwrap_or_default();
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let authority = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
        let is_same_host = authority.zip(host).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
        is_same_host || self.site.origin == origin || self.coordinator.is_node_origin(origin)
    }
}
