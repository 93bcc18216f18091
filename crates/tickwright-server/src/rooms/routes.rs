//! The routes that make, join and list rooms.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::game::RoomHooks;
use super::held_seats;
use super::public::RoomInfo;
use super::service::RoomService;
use crate::accounts::Caller;
use crate::coordination::{Call, RoomFilter};
use crate::http::{Body, Limit, Limits, Page, PageQuery, Params, Segments};
use crate::model::{BotPlan, Error, ErrorKind, RoomListing, RoomPlan, SeatGrant};
use crate::store::StoredMatch;

/// What the routes of rooms work with.
pub(crate) struct RoomRoutes {
    pub(crate) rooms: Arc<RoomService>,
    pub(crate) hooks: Arc<dyn RoomHooks>,
    pub(crate) limits: Arc<Limits>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RoomRequest {
    /// They take the last seats.
    #[serde(default)]
    bots: Vec<BotPlan>,
    /// How many seats the room has, where the game allows a choice.
    seats: Option<u8>,
    /// Whether to list the room. By default only a match against bots is listed.
    public: Option<bool>,
    /// The game's settings for the match.
    settings: Option<Value>,
    /// The game's options for the caller's seat.
    options: Option<Value>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatRequest {
    /// An invitation code, or a public room's id.
    code: String,
    /// The game's options for the seat.
    options: Option<Value>,
}

pub(crate) fn routes(state: RoomRoutes) -> OpenApiRouter {
    let held_seats = held_seats::routes(state.rooms.clone(), state.limits.clone());
    OpenApiRouter::new()
        .routes(routes!(list_rooms, create_room))
        .routes(routes!(join_room))
        .routes(routes!(show_invitation))
        .routes(routes!(show_last_match))
        .with_state(Arc::new(state))
        .merge(held_seats)
}

/// Makes a room and takes a seat in it.
#[utoipa::path(post, path = "/api/rooms", request_body = RoomRequest, security((), ("bearer" = [])),
    responses((status = 201, body = SeatGrant)))]
async fn create_room(
    State(state): State<Arc<RoomRoutes>>,
    caller: Caller,
    Body(request): Body<RoomRequest>,
) -> Result<(StatusCode, Json<SeatGrant>), Error> {
    state.limits.count_from(Limit::Rooms, caller.address())?;
    let RoomRequest { bots, seats, public, settings, options } = request;
    let creator = caller.join_request(options)?;
    let public = public.unwrap_or(!bots.is_empty());
    let seats = match seats {
        Some(seats) => seats,
        None => state.hooks.default_seats(settings.clone(), bots.len())?,
    };
    let plan = RoomPlan { settings, seats, bots, public, rematch: true, ..RoomPlan::default() };
    let plan = state.hooks.check_room(&caller, plan).await?;
    if plan.ranked {
        caller.signed_in()?;
    }

    let invitation = state.rooms.new_invitation();
    let room = RoomInfo::planned(invitation.id, &plan);
    let creator = state.hooks.check_join(&caller, room, creator).await?;
    let mut grants =
        state.rooms.open(&invitation, plan, vec![creator], Some(caller.address())).await?;
    let grant = grants.pop().expect("a room that opens has a seat for each of its first players");
    Ok((StatusCode::CREATED, Json(grant)))
}

/// Takes a free seat. 404 is an unknown code, and 409 a full room.
#[utoipa::path(post, path = "/api/rooms/join", request_body = SeatRequest,
    security((), ("bearer" = [])), responses((status = 200, body = SeatGrant)))]
async fn join_room(
    State(state): State<Arc<RoomRoutes>>,
    caller: Caller,
    Body(SeatRequest { code, options }): Body<SeatRequest>,
) -> Result<Json<SeatGrant>, Error> {
    let request = caller.join_request(options)?;
    state.limits.count_from(Limit::Seats, caller.address())?;
    let (invitation, label) = state.rooms.find_invitation(&code).await?;
    if label.is_from_queue() {
        let why = "a ranked match can be watched, but not joined";
        return Err(Error::new(ErrorKind::RoomFull, why));
    }
    if label.ranked {
        let player = &caller.signed_in()?.player.id;
        if state.rooms.find(invitation.id).await?.holders.contains(player) {
            let why = "you have a seat in this rated match already";
            return Err(Error::new(ErrorKind::RoomFull, why));
        }
    }
    let room = RoomInfo::of(invitation.id, &label);
    let request = state.hooks.check_join(&caller, room, request).await?;
    Ok(Json(state.rooms.join(&invitation, &label, request).await?))
}

/// Shows what an invitation leads to, without taking a seat.
#[utoipa::path(get, path = "/api/invitations/{code}", responses((status = 200, body = RoomListing)))]
async fn show_invitation(
    State(state): State<Arc<RoomRoutes>>,
    caller: Caller,
    Segments(code): Segments<String>,
) -> Result<Json<RoomListing>, Error> {
    state.limits.count_from(Limit::Seats, caller.address())?;
    let (invitation, label) = state.rooms.find_invitation(&code).await?;
    Ok(Json(state.rooms.call(label.node(), Call::Describe(invitation.id)).await?))
}

/// Shows the last finished match of a room, which may have closed since. `id` may also be its
/// invitation code.
#[utoipa::path(get, path = "/api/rooms/{id}/last-match", responses((status = 200, body = StoredMatch)))]
async fn show_last_match(
    State(state): State<Arc<RoomRoutes>>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> Result<Json<StoredMatch>, Error> {
    state.limits.count_from(Limit::Seats, caller.address())?;
    let missing = || Error::new(ErrorKind::NoSuchMatch, "no match has finished in such a room");
    state.rooms.last_match(&id).await?.map(Json).ok_or_else(missing)
}

/// Lists public rooms with a match under way or a seat free, newest first.
#[utoipa::path(get, path = "/api/rooms", params(PageQuery),
    responses((status = 200, body = Page<RoomListing>)))]
async fn list_rooms(
    State(state): State<Arc<RoomRoutes>>,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<RoomListing>>, Error> {
    let before = query.before()?;
    let limit = query.limit()?;
    let entries = state.rooms.list(RoomFilter::Listed, before, limit + 1).await?;
    let rows = entries.into_iter().map(|entry| (entry.position, entry.listing));
    Ok(Json(Page::of(rows, limit)))
}
