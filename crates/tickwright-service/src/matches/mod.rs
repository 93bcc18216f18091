//! Finished matches: how they are stored, and the routes that list them and give their replays.

mod herald;
mod registrar;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

pub(crate) use herald::announce;
pub use herald::{FinishedMatch, MatchPlayer};
pub(crate) use registrar::Registrar;

use crate::accounts::Session;
use crate::extract::{Params, Segments};
use crate::paging::{Page, PageQuery};
use crate::problem::Problem;
use crate::service::{Service, Shared};
use crate::store::{Listed, StoredMatch};

type Matches = Result<Json<Page<StoredMatch>>, Problem>;

/// Lists finished public matches, newest first.
#[utoipa::path(get, path = "/api/matches", params(PageQuery),
    responses((status = 200, body = Page<StoredMatch>)))]
pub(crate) async fn list_matches(
    State(service): Shared,
    Params(query): Params<PageQuery>,
) -> Matches {
    page(&service, Listed::Public, &query).await
}

/// Lists one player's public matches, newest first.
#[utoipa::path(get, path = "/api/players/{id}/matches", params(PageQuery),
    responses((status = 200, body = Page<StoredMatch>)))]
pub(crate) async fn list_player_matches(
    State(service): Shared,
    Segments(id): Segments<String>,
    Params(query): Params<PageQuery>,
) -> Matches {
    page(&service, Listed::PublicOf(&id), &query).await
}

/// Lists the caller's matches, private ones too, newest first.
#[utoipa::path(get, path = "/api/me/matches", params(PageQuery),
    responses((status = 200, body = Page<StoredMatch>)))]
pub(crate) async fn list_my_matches(
    State(service): Shared,
    session: Session,
    Params(query): Params<PageQuery>,
) -> Matches {
    page(&service, Listed::AllOf(&session.player.id), &query).await
}

/// Shows a finished match. Whoever has a private one's id may see it, as they could have watched it.
#[utoipa::path(get, path = "/api/matches/{id}", responses((status = 200, body = StoredMatch)))]
pub(crate) async fn show_match(
    State(service): Shared,
    Segments(id): Segments<String>,
) -> Result<Json<StoredMatch>, Problem> {
    Ok(Json(find(&service, &id).await?))
}

/// Gives a finished match's replay file. 410 means that it was past the server's retention.
#[utoipa::path(get, path = "/api/matches/{id}/replay",
    responses((status = 200, content_type = "application/octet-stream")))]
pub(crate) async fn download_replay(
    State(service): Shared,
    Segments(id): Segments<String>,
) -> Result<impl IntoResponse, Problem> {
    let stored = find(&service, &id).await?;
    let name = format!("attachment; filename=\"{}-{}.replay\"", service.info.name, stored.id);
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (header::CONTENT_DISPOSITION, name),
    ];
    let gone = || Problem::new(StatusCode::GONE, "this replay was older than the server keeps");
    Ok((headers, service.store.replay(&stored).await?.ok_or_else(gone)?))
}

pub(crate) async fn find(service: &Service, id: &str) -> Result<StoredMatch, Problem> {
    let missing = || Problem::not_found("there is no such match, or it has not finished");
    service.store.find_match(id.parse().map_err(|_| missing())?).await?.ok_or_else(missing)
}

async fn page(service: &Service, listed: Listed<'_>, query: &PageQuery) -> Matches {
    let limit = query.limit()?;
    let matches = service.store.matches(listed, query.before()?, limit + 1).await?;
    Ok(Json(Page::of(matches.into_iter().map(|stored| (stored.position, stored)), limit)))
}
