//! Finished matches: how they are stored, and the routes that list them and give their replays.

mod herald;
mod registrar;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use tickwright_core::Game;

pub use herald::FinishedMatch;
pub(crate) use herald::announce;
pub(crate) use registrar::Registrar;

use crate::extract::{Params, Segments};
use crate::paging::{Page, PageQuery};
use crate::problem::Problem;
use crate::service::{Service, Shared};
use crate::store::StoredMatch;

pub(crate) async fn list<G: Game>(
    State(service): Shared<G>,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<StoredMatch>>, Problem> {
    let limit = query.limit()?;
    let matches = service.store.public_matches(query.before()?, limit + 1).await?;
    Ok(Json(Page::of(matches.into_iter().map(|stored| (stored.position, stored)), limit)))
}

/// A private match is not listed, but whoever has its id may see it, as they could have watched it.
pub(crate) async fn show<G: Game>(
    State(service): Shared<G>,
    Segments(id): Segments<String>,
) -> Result<Json<StoredMatch>, Problem> {
    Ok(Json(find(&service, &id).await?))
}

pub(crate) async fn replay<G: Game>(
    State(service): Shared<G>,
    Segments(id): Segments<String>,
) -> Result<impl IntoResponse, Problem> {
    let stored = find(&service, &id).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (
            header::CONTENT_DISPOSITION,
            format!("attachment; filename=\"{}-{}.replay\"", G::NAME, stored.id),
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
    ];
    Ok((headers, service.store.replay(&stored).await?))
}

pub(crate) async fn find<G: Game>(service: &Service<G>, id: &str) -> Result<StoredMatch, Problem> {
    let missing = || Problem::not_found("there is no such match, or it has not finished");
    service.store.find_match(id.parse().map_err(|_| missing())?).await?.ok_or_else(missing)
}
