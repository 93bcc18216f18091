use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::administrator::Admin;
use crate::accounts::{Me, Revoker};
use crate::http::{Body, Page, PageQuery, Params, Segments};
use crate::model::{Error, name_key};
use crate::store::{Account, AuditEntry, Store};

type Handles = State<(Arc<Store>, Revoker)>;

const MAX_REASON_CHARS: usize = 200;
const MAX_LISTED_ADMINISTRATORS: usize = 200;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// The start of a name, or a whole id or email address.
    search: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Ban {
    /// Up to 200 characters, which the player is shown.
    reason: String,
}

pub(super) fn routes(store: Arc<Store>, revoker: Revoker) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(search_players))
        .routes(routes!(list_administrators))
        .routes(routes!(ban_player, unban_player))
        .with_state((store, revoker))
}

/// Finds players, in order of name.
#[utoipa::path(get, path = "/api/admin/players", params(Search, PageQuery),
    responses((status = 200, body = Page<Me>)))]
async fn search_players(
    State((store, _)): Handles,
    Params(Search { search }): Params<Search>,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Me>>, Error> {
    let search = search.unwrap_or_default();
    let prefix = name_key(&search);
    let exact = search.trim().to_lowercase();
    let limit = query.limit()?;
    let after = query.cursor(Some)?.unwrap_or_default();
    let found = store.search_players(&prefix, &exact, after, limit + 1).await?;
    let rows = found.into_iter().map(|player| (player.name_key.clone(), Me::from(player)));
    Ok(Json(Page::of(rows, limit)))
}

/// Lists the first 200 administrators, in order of name.
#[utoipa::path(get, path = "/api/admin/administrators", responses((status = 200, body = Page<Me>)))]
async fn list_administrators(State((store, _)): Handles) -> Result<Json<Page<Me>>, Error> {
    let administrators = store.administrators(MAX_LISTED_ADMINISTRATORS).await?;
    Ok(Json(Page::whole(administrators.into_iter().map(Me::from))))
}

/// Bans a player, which signs them out everywhere and takes their seats.
#[utoipa::path(put, path = "/api/admin/players/{id}/ban", request_body = Ban,
    responses((status = 204)))]
async fn ban_player(
    State((store, revoker)): Handles,
    admin: Admin,
    Segments(id): Segments<String>,
    Body(Ban { reason }): Body<Ban>,
) -> Result<StatusCode, Error> {
    let reason = reason.trim();
    if !(1..=MAX_REASON_CHARS).contains(&reason.chars().count()) {
        let why = format!("a reason must have 1 to {MAX_REASON_CHARS} characters");
        return Err(Error::invalid(why));
    }
    let player = find_player(&store, &id).await?;
    if player.admin {
        return Err(Error::conflict("an administrator cannot be banned; run `admin revoke` first"));
    }
    let subject = player.audit_subject();
    let audit = AuditEntry { detail: reason, ..admin.audit("ban", &subject) };
    let sign_ins = store.ban(&id, reason, audit).await?;
    revoker.revoke(sign_ins, &Revoker::banned(reason));
    Ok(StatusCode::NO_CONTENT)
}

/// Lifts a ban, if there is one.
#[utoipa::path(delete, path = "/api/admin/players/{id}/ban", responses((status = 204)))]
async fn unban_player(
    State((store, _)): Handles,
    admin: Admin,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Error> {
    let subject = find_player(&store, &id).await?.audit_subject();
    store.unban(&id, admin.audit("unban", &subject)).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn find_player(store: &Store, id: &str) -> Result<Account, Error> {
    store.player(id).await?.ok_or_else(|| Error::not_found("there is no such player"))
}
