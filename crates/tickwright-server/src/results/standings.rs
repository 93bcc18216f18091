//! The leaderboard and players' profiles.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::{Page, PageQuery, Params, Segments};
use crate::model::{Error, points};
use crate::store::{Account, AccountKind, Ladder, Rated, RatingPoint, Store};

const CHARTED_MATCHES: usize = 100;

/// A row of the leaderboard.
#[derive(Serialize, ToSchema)]
struct Leader {
    /// 1 is first.
    rank: u64,
    id: String,
    /// Text from a user.
    name: String,
    rating: i64,
    ranked_matches: u32,
    ranked_wins: u32,
}

/// A player, as anyone may see them.
#[derive(Serialize, ToSchema)]
struct Profile {
    id: String,
    /// Text from a user.
    name: String,
    kind: AccountKind,
    rating: i64,
    ranked_matches: u32,
    ranked_wins: u32,
    created_at: i64,
    /// After each of their last 100 rated matches on the ladder that was asked for, oldest first.
    ratings: Vec<RatingPoint>,
    /// How they stand on each named ladder that they have played on. The fields above are of the
    /// unnamed one.
    ladders: Vec<Ladder>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct LadderQuery {
    /// The queue whose ladder is wanted; by default the unnamed one. Its ladder outlasts a queue.
    queue: Option<String>,
}

pub(super) fn routes(store: Arc<Store>) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(list_leaders))
        .routes(routes!(show_player))
        .with_state(store)
}

/// Lists those who have played a rated match, best first. Guests and the banned are left out.
#[utoipa::path(get, path = "/api/leaderboard", params(PageQuery, LadderQuery),
    responses((status = 200, body = Page<Leader>)))]
async fn list_leaders(
    State(store): State<Arc<Store>>,
    Params(query): Params<PageQuery>,
    Params(LadderQuery { queue }): Params<LadderQuery>,
) -> Result<Json<Page<Leader>>, Error> {
    // The cursor carries the rank, so that no page has to count those above it.
    let cursor = query.cursor(|text| {
        let (rank, rest) = text.split_once('.')?;
        let (rating, id) = rest.split_once('.')?;
        Some((rank.parse::<u32>().ok()?, rating.parse().ok()?, id))
    });
    let (above, rating, id) = cursor?.unwrap_or((0, i64::MAX, ""));
    let limit = query.limit()?;
    let row = |(Rated { id, name, rating, ranked_matches, ranked_wins }, rank)| {
        let cursor = format!("{rank}.{rating}.{id}");
        (cursor, Leader { rank, id, name, rating: points(rating), ranked_matches, ranked_wins })
    };
    let leaders = store.leaders(&queue.unwrap_or_default(), rating, id, limit + 1).await?;
    let ranks = u64::from(above) + 1..;
    Ok(Json(Page::of(leaders.into_iter().zip(ranks).map(row), limit)))
}

/// Shows a player's profile.
#[utoipa::path(get, path = "/api/players/{id}", params(LadderQuery),
    responses((status = 200, body = Profile)))]
async fn show_player(
    State(store): State<Arc<Store>>,
    Segments(id): Segments<String>,
    Params(LadderQuery { queue }): Params<LadderQuery>,
) -> Result<Json<Profile>, Error> {
    let player = store.player(&id).await?;
    let Account { id, name, kind, rating, ranked_matches, ranked_wins, created_at, .. } =
        player.ok_or_else(|| Error::not_found("there is no such player"))?;
    let rating = points(rating);
    let ratings = store.ratings(&id, &queue.unwrap_or_default(), CHARTED_MATCHES).await?;
    let ladders = store.ladders(&id).await?;
    Ok(Json(Profile {
        id,
        name,
        kind,
        rating,
        ranked_matches,
        ranked_wins,
        created_at,
        ratings,
        ladders,
    }))
}
