//! `/api/admin`: what administrators see and do.

pub(crate) mod nodes;
pub(crate) mod players;
pub(crate) mod records;
pub(crate) mod rooms;

use axum::Extension;
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::Response;

pub(crate) use nodes::Node;
pub(crate) use rooms::RoomDetail;

use crate::accounts::Session;
use crate::problem::Problem;
use crate::store::Deed;

/// The administrator who is asking.
#[derive(Clone)]
pub(crate) struct Administrator(String);

pub(crate) type Admin = Extension<Administrator>;

/// Stands before every route under `/api/admin`, so that none can forget to check.
pub(crate) async fn admit(
    session: Session,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if !session.player.admin {
        return Err(Problem::forbidden("this is for administrators only"));
    }
    request.extensions_mut().insert(Administrator(session.player.name));
    Ok(next.run(request).await)
}

impl Administrator {
    pub(crate) fn deed<'a>(&'a self, action: &'static str, subject: &'a str) -> Deed<'a> {
        Deed { actor: &self.0, action, subject, detail: "" }
    }
}
