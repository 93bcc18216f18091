//! `/api/queue` and `/api/queues`: a player's place in a queue for a ranked match.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::joining::Matchmaking;
use super::party;
use super::tickets::QueueTicket;
use crate::accounts::{Caller, Session};
use crate::http::{Body, Limit, Page, Params};
use crate::model::{Error, QueueSpec};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct QueueRequest {
    /// The queue's name; by default the unnamed one.
    queue: Option<String>,
    /// The game's options for the seat.
    options: Option<Value>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct RollCall {
    /// With this, a party is not matched until each member has asked about their ticket, so that
    /// nobody is given a match who is not there.
    #[serde(default)]
    roll_call: bool,
}

/// A queue, and the matches that it makes.
#[derive(Serialize, ToSchema)]
struct QueueInfo {
    /// It is empty for the unnamed queue.
    name: String,
    settings: Value,
    min_players: usize,
    max_players: usize,
    /// 0 if each plays alone.
    teams: u8,
    /// The largest party that may join it.
    max_party: usize,
}

pub(crate) fn routes(state: Matchmaking) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(list_queues))
        .routes(routes!(join_queue, show_queue, leave_queue))
        .merge(party::routes())
        .with_state(Arc::new(state))
}

/// Lists the unnamed queue, and then those that the game declares.
#[utoipa::path(get, path = "/api/queues", responses((status = 200, body = Page<QueueInfo>)))]
async fn list_queues(State(state): State<Arc<Matchmaking>>) -> Json<Page<QueueInfo>> {
    let describe = |queue: &QueueSpec| QueueInfo {
        name: queue.name.clone(),
        settings: queue.settings.clone().unwrap_or_default(),
        min_players: queue.sizes().min().unwrap_or(*queue.players.start()),
        max_players: queue.sizes().max().unwrap_or(*queue.players.end()),
        teams: queue.teams,
        max_party: queue.max_party(),
    };
    Json(Page::whole(state.rooms.queues.0.iter().map(describe)))
}

/// Joins a queue, with the party that the caller leads. Someone who is in it already keeps their
/// place. Another member of a party can only take up the place that their leader has got them.
#[utoipa::path(post, path = "/api/queue", params(RollCall), request_body = QueueRequest,
    responses((status = 200, body = QueueTicket)))]
async fn join_queue(
    State(state): State<Arc<Matchmaking>>,
    caller: Caller,
    Params(RollCall { roll_call }): Params<RollCall>,
    Body(QueueRequest { queue, options }): Body<QueueRequest>,
) -> Result<Json<QueueTicket>, Error> {
    let Session { player, sign_in } = caller.signed_in()?;
    state.parties.limits.count_from(Limit::Seats, caller.address())?;
    let queue = state.rooms.queues.find(&queue.unwrap_or_default())?;
    state.join_queue(&caller, queue, options, roll_call).await?;
    state.tickets.poll(&player.id, sign_in).await.map(Json)
}

/// Shows the caller's ticket. It lapses unless one of its players asks this every few seconds, or
/// watches it on the events socket.
#[utoipa::path(get, path = "/api/queue", responses((status = 200, body = QueueTicket)))]
async fn show_queue(
    State(state): State<Arc<Matchmaking>>,
    Session { player, sign_in }: Session,
) -> Result<Json<QueueTicket>, Error> {
    state.tickets.poll(&player.id, &sign_in).await.map(Json)
}

/// Leaves the queue, in every browser and for the whole party. 409 means that a match has just been
/// made, and its seat is there to be fetched.
#[utoipa::path(delete, path = "/api/queue", responses((status = 204)))]
async fn leave_queue(
    State(state): State<Arc<Matchmaking>>,
    session: Session,
) -> Result<StatusCode, Error> {
    state.tickets.cancel(&session.player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
