//! `/api/me`: a player's own account.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Session;
use super::tokens::set_cookie;
use crate::Caller;
use crate::competition::points;
use crate::extract::{Body, Segments};
use crate::guard::Limit;
use crate::paging::Page;
use crate::problem::Problem;
use crate::service::{Service, Shared};
use crate::store::{Account, Kind, SignIn};

/// A player, as they and administrators see them.
#[derive(Serialize, ToSchema)]
pub(crate) struct Me {
    id: String,
    /// Text from a user.
    name: String,
    kind: Kind,
    admin: bool,
    #[schema(required)]
    email: Option<String>,
    email_verified: bool,
    /// The reason, while they are banned.
    #[schema(required)]
    ban: Option<String>,
    rating: i64,
    ranked_matches: u32,
    ranked_wins: u32,
    created_at: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PasswordChange {
    /// The present one.
    password: String,
    new_password: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Deletion {
    /// Needed by a registered player.
    password: Option<String>,
}

/// Shows who is signed in.
#[utoipa::path(get, path = "/api/me", responses((status = 200, body = Me)))]
pub(crate) async fn show_me(session: Session) -> Json<Me> {
    Json(session.player.into())
}

/// Deletes the account. Its matches stay, without its name.
#[utoipa::path(delete, path = "/api/me", request_body = Deletion, responses((status = 204)))]
pub(crate) async fn delete_me(
    State(service): Shared,
    caller: Caller,
    Body(Deletion { password }): Body<Deletion>,
) -> Result<impl IntoResponse, Problem> {
    let player = &caller.signed_in()?.player;
    if player.kind == Kind::Registered {
        confirm(&service, &caller, &password.unwrap_or_default()).await?;
    }
    service.revoke(service.store.delete_player(&player.id).await?, "the account has been deleted");
    Ok((StatusCode::NO_CONTENT, set_cookie(&service, None)))
}

/// Changes the password, and ends every other sign-in.
#[utoipa::path(put, path = "/api/me/password", request_body = PasswordChange,
    responses((status = 204)))]
pub(crate) async fn change_password(
    State(service): Shared,
    caller: Caller,
    Body(change): Body<PasswordChange>,
) -> Result<StatusCode, Problem> {
    let Session { player, sign_in } = confirm(&service, &caller, &change.password).await?;
    let password = service.hasher.hash(&change.new_password).await?;
    let ended = service.store.change_password(&player.id, &password, sign_in).await?;
    service.revoke(ended, "the password has been changed");
    Ok(StatusCode::NO_CONTENT)
}

/// Lists where the player is signed in.
#[utoipa::path(get, path = "/api/me/sign-ins", responses((status = 200, body = Page<SignIn>)))]
pub(crate) async fn list_sign_ins(
    State(service): Shared,
    session: Session,
) -> Result<Json<Page<SignIn>>, Problem> {
    Ok(Json(Page::whole(service.store.sign_ins(&session.player.id, &session.sign_in).await?)))
}

/// Ends one of those, and closes its sockets.
#[utoipa::path(delete, path = "/api/me/sign-ins/{id}", responses((status = 204)))]
pub(crate) async fn end_sign_in(
    State(service): Shared,
    session: Session,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Problem> {
    if !service.store.end_sign_in(&id, Some(&session.player.id)).await? {
        return Err(Problem::not_found("you have no such sign-in"));
    }
    service.revoke(vec![id], "you have been signed out");
    Ok(StatusCode::NO_CONTENT)
}

/// Has a player prove themselves again. A wrong password is a 403, as they are still signed in.
pub(super) async fn confirm<'a>(
    service: &Service,
    caller: &'a Caller,
    password: &str,
) -> Result<&'a Session, Problem> {
    let session = caller.signed_in()?;
    let Some(stored) = session.player.password.as_deref() else {
        return Err(Problem::forbidden("only a registered player has a password and an address"));
    };
    service.limits.count_from(Limit::Passwords, caller.address())?;
    service.limits.count(Limit::PasswordsOfAccount, &session.sign_in)?;
    let is_right = service.hasher.verify(password, Some(stored)).await?;
    is_right.then_some(session).ok_or_else(|| Problem::forbidden("the password is wrong"))
}

impl From<Account> for Me {
    fn from(player: Account) -> Me {
        Me {
            id: player.id,
            name: player.name,
            kind: player.kind,
            admin: player.admin,
            email: player.email,
            email_verified: player.email_verified,
            ban: player.ban,
            rating: points(player.rating),
            ranked_matches: player.ranked_matches,
            ranked_wins: player.ranked_wins,
            created_at: player.created_at,
        }
    }
}
