//! What stands between the network and every route.

mod address;
mod headers;
mod limits;
mod origin;

use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;

pub(crate) use address::Proxies;
pub(crate) use headers::{CONSOLE_POLICY, page_policy, secure};
pub(crate) use limits::{Limit, Limits};
pub(crate) use origin::check as check_origin;

use crate::problem::Problem;

/// A handler is dropped when its client hangs up. One that writes must get to what follows its
/// commit, such as closing a banned player's sockets, so it runs as a task of its own.
pub(crate) async fn finish_writes(request: Request, next: Next) -> Result<Response, Problem> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    let failed =
        |_| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the request's handler panicked");
    tokio::spawn(next.run(request)).await.map_err(failed)
}
