//! `/api/me/mutes`: the players whose messages someone does not get.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::accounts::Session;
use crate::http::{Limit, Limits, Page, Segments};
use crate::model::Error;
use crate::store::{MutedPlayer, Store};

const MAX_MUTES: usize = 1000;

type Handles = State<(Arc<Store>, Arc<Limits>)>;

pub(super) fn routes(store: Arc<Store>, limits: Arc<Limits>) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(list_mutes))
        .routes(routes!(mute, unmute))
        .with_state((store, limits))
}

/// Lists the players whom the caller has muted.
#[utoipa::path(get, path = "/api/me/mutes", responses((status = 200, body = Page<MutedPlayer>)))]
async fn list_mutes(
    State((store, _)): Handles,
    session: Session,
) -> Result<Json<Page<MutedPlayer>>, Error> {
    Ok(Json(Page::whole(store.muted_by(&session.player.id).await?)))
}

/// Mutes a player, in every channel and on every device. They are not told.
#[utoipa::path(put, path = "/api/me/mutes/{id}", responses((status = 204)))]
async fn mute(
    State((store, limits)): Handles,
    Session { player, .. }: Session,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Error> {
    limits.count(Limit::GroupChanges, &player.id)?;
    if id == player.id || store.player(&id).await?.is_none() {
        return Err(Error::not_found("there is no other player with that id"));
    }
    if store.muted_by(&player.id).await?.len() >= MAX_MUTES {
        return Err(Error::conflict(format!("one player may mute {MAX_MUTES} others")));
    }
    store.mute(&player.id, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Has the caller get a player's messages again.
#[utoipa::path(delete, path = "/api/me/mutes/{id}", responses((status = 204)))]
async fn unmute(
    State((store, _)): Handles,
    session: Session,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Error> {
    store.unmute(&session.player.id, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}
