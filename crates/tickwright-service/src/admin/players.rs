use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{Admin, Administrator};
use crate::accounts::me::Me;
use crate::accounts::name_key;
use crate::extract::{Body, Params, Segments};
use crate::paging::{Page, PageQuery};
use crate::problem::Problem;
use crate::service::{Service, Shared};
use crate::store::Deed;

const MAX_REASON_CHARS: usize = 200;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Search {
    /// The start of a name, or a whole id or email address.
    search: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ban {
    /// Up to 200 characters, which the player is shown when they try to sign in.
    reason: String,
}

/// Finds players, in order of name.
#[utoipa::path(get, path = "/api/admin/players", params(Search, PageQuery),
    responses((status = 200, body = Page<Me>)))]
pub(crate) async fn search_players(
    State(service): Shared,
    Params(Search { search }): Params<Search>,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Me>>, Problem> {
    let (search, limit) = (search.unwrap_or_default(), query.limit()?);
    let (prefix, exact) = (name_key(&search), search.trim().to_lowercase());
    let after = query.cursor(Some)?.unwrap_or_default();
    let found = service.store.search_players((&prefix, &exact), after, limit + 1).await?;
    Ok(Json(Page::of(
        found.into_iter().map(|player| (player.name_key.clone(), player.into())),
        limit,
    )))
}

/// Bans a player, which ends their sign-ins and takes their seats.
#[utoipa::path(put, path = "/api/admin/players/{id}/ban", request_body = Ban,
    responses((status = 204)))]
pub(crate) async fn ban_player(
    State(service): Shared,
    admin: Admin,
    Segments(id): Segments<String>,
    Body(Ban { reason }): Body<Ban>,
) -> Result<StatusCode, Problem> {
    if !(1..=MAX_REASON_CHARS).contains(&reason.trim().chars().count()) {
        return Err(Problem::bad_request(format!(
            "a reason must have 1 to {MAX_REASON_CHARS} characters"
        )));
    }
    set_ban(&service, &admin, &id, Some(reason.trim())).await
}

/// Lifts a ban.
#[utoipa::path(delete, path = "/api/admin/players/{id}/ban", responses((status = 204)))]
pub(crate) async fn unban_player(
    State(service): Shared,
    admin: Admin,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Problem> {
    set_ban(&service, &admin, &id, None).await
}

async fn set_ban(
    service: &Service,
    admin: &Administrator,
    id: &str,
    reason: Option<&str>,
) -> Result<StatusCode, Problem> {
    let player = service.store.player(id).await?;
    let player = player.ok_or_else(|| Problem::not_found("there is no such player"))?;
    if player.admin && reason.is_some() {
        return Err(Problem::conflict(
            "an administrator cannot be banned; run `admin revoke` first",
        ));
    }
    let subject = format!("{} ({id})", player.name);
    let deed = admin.deed(reason.map_or("unban", |_| "ban"), &subject);
    let deed = Deed { detail: reason.unwrap_or_default(), ..deed };
    service.revoke(service.store.set_ban(id, reason, deed).await?, "you have been banned");
    Ok(StatusCode::NO_CONTENT)
}
