use axum::Extension;
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::Response;

use crate::accounts::Session;
use crate::model::Error;
use crate::store::AuditEntry;

/// The administrator who is asking.
#[derive(Clone)]
pub(super) struct Administrator {
    name: String,
}

/// The argument by which a route gets its [`Administrator`].
pub(super) type Admin = Extension<Administrator>;

/// Refuses everyone but administrators.
pub(super) async fn require_administrator(
    session: Session,
    mut request: Request,
    next: Next,
) -> Result<Response, Error> {
    if !session.player.admin {
        return Err(Error::forbidden("this is for administrators only"));
    }
    request.extensions_mut().insert(Administrator { name: session.player.name });
    Ok(next.run(request).await)
}

impl Administrator {
    /// The log's entry for this administrator doing `action` to `subject`.
    pub(super) fn audit<'a>(&'a self, action: &'static str, subject: &'a str) -> AuditEntry<'a> {
        AuditEntry { actor: &self.name, action, subject, detail: "" }
    }
}
