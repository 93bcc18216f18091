//! `/api/me`: a player's own account.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::caller::Caller;
use super::refresh_token::{RefreshToken, is_portable};
use super::revoker::Revoker;
use super::session::Session;
use super::state::Accounts;
use crate::http::{Body, Page, Segments};
use crate::model::{Error, ErrorKind, points};
use crate::store::{Account, AccountKind, SavedJson, SignIn};

/// A player, as they and administrators see them.
#[derive(Serialize, ToSchema)]
pub(crate) struct Me {
    id: String,
    /// Text from a user.
    name: String,
    kind: AccountKind,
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

/// What the game has saved for a player.
#[derive(Serialize, ToSchema)]
struct MyData {
    /// It goes up by one with each change, from 0.
    version: i64,
    /// It is null until the game has saved something.
    data: Value,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PasswordChange {
    /// The present one.
    password: String,
    new_password: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Deletion {
    /// Needed by a registered player.
    password: Option<String>,
}

pub(super) fn routes() -> OpenApiRouter<Arc<Accounts>> {
    OpenApiRouter::new()
        .routes(routes!(show_me, delete_me))
        .routes(routes!(show_my_data))
        .routes(routes!(change_password))
        .routes(routes!(list_sign_ins))
        .routes(routes!(end_sign_in))
}

/// Shows who is signed in.
#[utoipa::path(get, path = "/api/me", responses((status = 200, body = Me)))]
async fn show_me(session: Session) -> Json<Me> {
    Json(session.player.into())
}

/// Shows the caller's saved data, which only the game's own server code can change.
#[utoipa::path(get, path = "/api/me/data", responses((status = 200, body = MyData)))]
async fn show_my_data(
    State(accounts): State<Arc<Accounts>>,
    session: Session,
) -> Result<Json<MyData>, Error> {
    let Some(SavedJson { version, json }) = accounts.store.saved_data(&session.player.id).await?
    else {
        return Ok(Json(MyData { version: 0, data: Value::Null }));
    };
    let data = serde_json::from_str(&json).map_err(|why| Error::new(ErrorKind::Internal, why))?;
    Ok(Json(MyData { version, data }))
}

/// Deletes the account. Its matches stay, without its name.
#[utoipa::path(delete, path = "/api/me", request_body = Deletion, responses((status = 204)))]
async fn delete_me(
    State(accounts): State<Arc<Accounts>>,
    caller: Caller,
    Body(Deletion { password }): Body<Deletion>,
) -> Result<impl IntoResponse, Error> {
    let Session { player, sign_in } = caller.signed_in()?;
    if player.kind == AccountKind::Registered {
        accounts.confirm_password(&caller, &password.unwrap_or_default()).await?;
    } else if is_portable(sign_in) {
        let sign_ins = accounts.store.sign_ins(&player.id, sign_in).await?;
        if sign_ins.iter().any(|it| !is_portable(&it.id)) {
            return Err(only_on_own_page());
        }
    }
    let ended = accounts.store.delete_player(&player.id).await?;
    accounts.revoker.forget_name(&player.id);
    accounts.revoker.revoke(ended, "the account has been deleted");
    Ok((RefreshToken::remove_cookie(&accounts.site, is_portable(sign_in)), StatusCode::NO_CONTENT))
}

/// Changes the password, and ends every other sign-in.
#[utoipa::path(put, path = "/api/me/password", request_body = PasswordChange,
    responses((status = 204)))]
async fn change_password(
    State(accounts): State<Arc<Accounts>>,
    caller: Caller,
    Body(change): Body<PasswordChange>,
) -> Result<StatusCode, Error> {
    let Session { player, sign_in } = accounts.confirm_password(&caller, &change.password).await?;
    let password = accounts.hasher.hash(&change.new_password).await?;
    let ended = accounts.store.change_password(&player.id, &password, sign_in).await?;
    accounts.revoker.revoke(ended, "the password has been changed");
    Ok(StatusCode::NO_CONTENT)
}

/// Lists where the player is signed in.
#[utoipa::path(get, path = "/api/me/sign-ins", responses((status = 200, body = Page<SignIn>)))]
async fn list_sign_ins(
    State(accounts): State<Arc<Accounts>>,
    session: Session,
) -> Result<Json<Page<SignIn>>, Error> {
    let sign_ins = accounts.store.sign_ins(&session.player.id, &session.sign_in).await?;
    Ok(Json(Page::whole(sign_ins)))
}

/// Ends one of the player's sign-ins, and closes its sockets.
#[utoipa::path(delete, path = "/api/me/sign-ins/{id}", responses((status = 204)))]
async fn end_sign_in(
    State(accounts): State<Arc<Accounts>>,
    session: Session,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Error> {
    if is_portable(&session.sign_in) && !is_portable(&id) {
        return Err(only_on_own_page());
    }
    if !accounts.store.end_sign_in(&id, Some(&session.player.id)).await? {
        return Err(Error::not_found("you have no such sign-in"));
    }
    accounts.revoker.revoke(vec![id], Revoker::SIGNED_OUT);
    Ok(StatusCode::NO_CONTENT)
}

fn only_on_own_page() -> Error {
    Error::forbidden("a sign-in on the game's own page can be ended only from there")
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
