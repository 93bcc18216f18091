use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::problem::Problem;
use crate::service::{Service, Shared};

/// Refuses sockets and writes that another site's page started. Only browsers send `Origin`, and
/// only they can be made to act for someone else, so a request without one passes.
pub(crate) async fn check(
    State(service): Shared,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let headers = request.headers();
    let reads = matches!(*request.method(), Method::GET | Method::HEAD);
    if (reads && !headers.contains_key(header::UPGRADE)) || is_ours(headers, &service) {
        return Ok(next.run(request).await);
    }
    let detail = "the request comes from another origin; behind a proxy, set --public-url";
    Err(Problem::forbidden(detail))
}

fn is_ours(headers: &HeaderMap, service: &Service) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let authority = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
    service.site == origin
        || service.cluster.as_ref().is_some_and(|cluster| cluster.peers.has_had(origin))
        || authority.zip(host).is_some_and(|(authority, host)| authority.eq_ignore_ascii_case(host))
}
