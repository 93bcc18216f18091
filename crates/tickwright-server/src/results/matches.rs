//! The routes that list finished matches and give their replays.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::accounts::Session;
use crate::http::{Page, PageQuery, Params, Segments};
use crate::model::{Error, ErrorKind};
use crate::store::{MatchFilter, Store, StoredMatch};

type Matches = Result<Json<Page<StoredMatch>>, Error>;

/// `game` is the name that a downloaded replay's file starts with.
pub(super) fn routes(store: Arc<Store>, game: &'static str) -> OpenApiRouter {
    let download = OpenApiRouter::new().routes(routes!(download_replay));
    OpenApiRouter::new()
        .routes(routes!(list_matches))
        .routes(routes!(list_player_matches))
        .routes(routes!(list_my_matches))
        .routes(routes!(show_match))
        .with_state(store.clone())
        .merge(download.with_state((store, game)))
}

/// Lists finished public matches, newest first.
#[utoipa::path(get, path = "/api/matches", params(PageQuery),
    responses((status = 200, body = Page<StoredMatch>)))]
async fn list_matches(
    State(store): State<Arc<Store>>,
    Params(query): Params<PageQuery>,
) -> Matches {
    page(&store, MatchFilter::Public, &query).await
}

/// Lists one player's public matches, newest first.
#[utoipa::path(get, path = "/api/players/{id}/matches", params(PageQuery),
    responses((status = 200, body = Page<StoredMatch>)))]
async fn list_player_matches(
    State(store): State<Arc<Store>>,
    Segments(id): Segments<String>,
    Params(query): Params<PageQuery>,
) -> Matches {
    page(&store, MatchFilter::PublicOf(&id), &query).await
}

/// Lists the caller's matches, private ones too, newest first.
#[utoipa::path(get, path = "/api/me/matches", params(PageQuery),
    responses((status = 200, body = Page<StoredMatch>)))]
async fn list_my_matches(
    State(store): State<Arc<Store>>,
    session: Session,
    Params(query): Params<PageQuery>,
) -> Matches {
    page(&store, MatchFilter::AllOf(&session.player.id), &query).await
}

/// Shows a finished match. Whoever has a private one's id may see it, as they could have watched it.
#[utoipa::path(get, path = "/api/matches/{id}", responses((status = 200, body = StoredMatch)))]
async fn show_match(
    State(store): State<Arc<Store>>,
    Segments(id): Segments<String>,
) -> Result<Json<StoredMatch>, Error> {
    Ok(Json(find_match(&store, &id).await?))
}

/// Gives a finished match's replay file. 410 means that the server no longer has it.
#[utoipa::path(get, path = "/api/matches/{id}/replay",
    responses((status = 200, content_type = "application/octet-stream")))]
async fn download_replay(
    State((store, game)): State<(Arc<Store>, &'static str)>,
    Segments(id): Segments<String>,
) -> Result<impl IntoResponse, Error> {
    let stored = find_match(&store, &id).await?;
    let removed = |why| Error::new(ErrorKind::ReplayRemoved, why);
    let replay = match store.replay(&stored).await {
        Err(error) if error.is_lost_file() => {
            tracing::warn!(id = stored.id, %error, "a replay is lost");
            return Err(removed("this replay is missing from the server's storage, or damaged"));
        }
        read => read?.ok_or_else(|| removed("this replay was older than the server keeps"))?,
    };
    let disposition = format!("attachment; filename=\"{game}-{}.replay\"", stored.id);
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (header::CONTENT_DISPOSITION, disposition),
    ];
    Ok((headers, replay))
}

/// Finds a stored match by its id as a path has it.
pub(crate) async fn find_match(store: &Store, id: &str) -> Result<StoredMatch, Error> {
    let missing =
        || Error::new(ErrorKind::NoSuchMatch, "there is no such match, or it has not finished");
    let id = id.parse().map_err(|_| missing())?;
    store.find_match(id).await?.ok_or_else(missing)
}

async fn page(store: &Store, filter: MatchFilter<'_>, query: &PageQuery) -> Matches {
    let limit = query.limit()?;
    let matches = store.matches(filter, query.before()?, limit + 1).await?;
    let rows = matches.into_iter().map(|stored| (stored.position, stored));
    Ok(Json(Page::of(rows, limit)))
}
