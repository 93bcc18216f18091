//! The leaderboard and players' profiles.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::points;
use crate::extract::{Params, Segments};
use crate::paging::{Page, PageQuery};
use crate::problem::Problem;
use crate::service::Shared;
use crate::store::{Account, Kind, Rated, RatingPoint};

const CHARTED_MATCHES: usize = 100;

/// A row of the leaderboard.
#[derive(Serialize, ToSchema)]
pub(crate) struct Leader {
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
pub(crate) struct Profile {
    id: String,
    /// Text from a user.
    name: String,
    kind: Kind,
    rating: i64,
    ranked_matches: u32,
    ranked_wins: u32,
    created_at: i64,
    /// After each of their last 100 rated matches, oldest first.
    ratings: Vec<RatingPoint>,
}

/// Lists those who have played a rated match, best first. Guests and the banned are left out.
#[utoipa::path(get, path = "/api/leaderboard", params(PageQuery),
    responses((status = 200, body = Page<Leader>)))]
pub(crate) async fn list_leaders(
    State(service): Shared,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Leader>>, Problem> {
    // The cursor carries the rank, so that no page has to count those above it.
    let cursor = query.cursor(|text| {
        let (rank, rest) = text.split_once('.')?;
        let (rating, id) = rest.split_once('.')?;
        Some((rank.parse::<u32>().ok()?, rating.parse().ok()?, id))
    });
    let ((above, rating, id), limit) = (cursor?.unwrap_or((0, i64::MAX, "")), query.limit()?);
    let row = |(Rated { id, name, rating, ranked_matches, ranked_wins }, rank)| {
        let cursor = format!("{rank}.{rating}.{id}");
        (cursor, Leader { rank, id, name, rating: points(rating), ranked_matches, ranked_wins })
    };
    let leaders = service.store.leaders((rating, id), limit + 1).await?;
    Ok(Json(Page::of(leaders.into_iter().zip(u64::from(above) + 1..).map(row), limit)))
}

/// Shows a player's profile.
#[utoipa::path(get, path = "/api/players/{id}", responses((status = 200, body = Profile)))]
pub(crate) async fn show_player(
    State(service): Shared,
    Segments(id): Segments<String>,
) -> Result<Json<Profile>, Problem> {
    let player = service.store.player(&id).await?;
    let Account { id, name, kind, rating, ranked_matches, ranked_wins, created_at, .. } =
        player.ok_or_else(|| Problem::not_found("there is no such player"))?;
    let (ratings, rating) = (service.store.ratings(&id, CHARTED_MATCHES).await?, points(rating));
    Ok(Json(Profile { id, name, kind, rating, ranked_matches, ranked_wins, created_at, ratings }))
}
