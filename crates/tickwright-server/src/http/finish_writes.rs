use axum::extract::Request;
use axum::middleware::Next;
use axum::response::Response;

use crate::background;
use crate::model::{Error, ErrorKind};

/// Runs a request that writes to its end. A handler is dropped when its client hangs up, but one
/// that writes must get to what follows its commit, such as closing a banned player's sockets.
pub(crate) async fn finish_writes(request: Request, next: Next) -> Result<Response, Error> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    let response = background::finish(next.run(request)).await;
    response.ok_or_else(|| Error::new(ErrorKind::Internal, "the request's handler panicked"))
}
