//! The routes that make, join and list rooms.

mod directory;
mod label;
mod opening;
mod public;
pub(crate) mod socket;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::Value;
use tickwright_host::HostError;
use tickwright_net::{GameInfo, RoomId};
use utoipa::ToSchema;

pub(crate) use directory::{Card, Directory, Listing};
pub(crate) use label::{Holder, Label};
pub(crate) use opening::{
    Admission, BotPlan, Entrant, Newcomer, Opening, RoomPlan, open, open_here,
};
pub use public::{Invitation, NewBot, NewPlayer, NewRoom, RoomInfo, Rooms};

use crate::Caller;
use crate::calls::{Call, ask};
use crate::extract::{Body, Params, Segments};
use crate::guard::Limit;
use crate::paging::{Page, PageQuery};
use crate::problem::Problem;
use crate::secret::hash;
use crate::service::{Service, Shared};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomRequest {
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
pub(crate) struct SeatRequest {
    /// An invitation code, or a public room's id.
    code: String,
    /// The game's options for the seat.
    options: Option<Value>,
}

/// Makes a room and takes a seat in it.
#[utoipa::path(post, path = "/api/rooms", request_body = RoomRequest, security((), ("bearer" = [])),
    responses((status = 201, body = Admission)))]
pub(crate) async fn create_room(
    State(service): Shared,
    caller: Caller,
    Body(request): Body<RoomRequest>,
) -> Result<(StatusCode, Json<Admission>), Problem> {
    service.limits.count_from(Limit::Rooms, caller.address())?;
    let RoomRequest { bots, seats, public, settings, options } = request;
    let newcomer = Newcomer::of(&caller, options)?;
    let public = public.unwrap_or(!bots.is_empty());
    let seats = seats.unwrap_or_else(|| default_seats(&service.info, bots.len()));
    let plan = RoomPlan { settings, seats, bots, public, rematch: true, ..RoomPlan::default() };
    let (plan, invitation) = (service.game.vet_room(&caller, plan).await?, Invitation::new());
    let room = RoomInfo { id: Some(invitation.id), tag: plan.tag.clone() };
    let newcomer = service.game.vet_player(&caller, room, newcomer).await?;
    let admission = open(&service, &invitation, plan, vec![newcomer]).await?.pop();
    Ok((StatusCode::CREATED, Json(admission.ok_or(HostError::Busy)?)))
}

/// Takes a free seat. 404 is an unknown code, and 409 a full room.
#[utoipa::path(post, path = "/api/rooms/join", request_body = SeatRequest,
    security((), ("bearer" = [])), responses((status = 200, body = Admission)))]
pub(crate) async fn join_room(
    State(service): Shared,
    caller: Caller,
    Body(request): Body<SeatRequest>,
) -> Result<Json<Admission>, Problem> {
    let newcomer = Newcomer::of(&caller, request.options)?;
    let (invitation, label) = find_invitation(&service, &caller, &request.code).await?;
    if label.ranked {
        return Err(Problem::conflict("a ranked match can be watched, but not joined"));
    }
    let room = RoomInfo { id: Some(invitation.id), tag: label.tag };
    let newcomer = service.game.vet_player(&caller, room, newcomer).await?;
    Ok(Json(opening::join(&service, &invitation, label.epoch, newcomer).await?))
}

/// Shows what an invitation leads to, without taking a seat.
#[utoipa::path(get, path = "/api/invitations/{code}", responses((status = 200, body = Listing)))]
pub(crate) async fn show_invitation(
    State(service): Shared,
    caller: Caller,
    Segments(code): Segments<String>,
) -> Result<Json<Listing>, Problem> {
    let (invitation, label) = find_invitation(&service, &caller, &code).await?;
    Ok(Json(ask(&service, label.epoch, Call::Describe(invitation.id)).await?))
}

/// Lists public rooms with a match under way or a seat free, newest first.
#[utoipa::path(get, path = "/api/rooms", params(PageQuery),
    responses((status = 200, body = Page<Listing>)))]
pub(crate) async fn list_rooms(
    State(service): Shared,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Listing>>, Problem> {
    let cards = page(&service, true, &query).await?.into_iter();
    Ok(Json(Page::of(cards.map(|card| (card.position, card.listing)), query.limit()?)))
}

/// A page of the rooms of every node, and one more.
pub(crate) async fn page(
    service: &Service,
    only_listed: bool,
    query: &PageQuery,
) -> Result<Vec<Card>, Problem> {
    let (before, count) = (query.before()?, query.limit()? + 1);
    match &service.cluster {
        Some(cluster) => cluster.rooms(only_listed, before, count).await,
        None => Ok(service.directory.page(only_listed, before, count)),
    }
}

/// A room on any node.
pub(crate) async fn find(service: &Service, id: RoomId) -> Result<Card, Problem> {
    let card = match (service.directory.card(id), &service.cluster) {
        (None, Some(cluster)) => cluster.room(id).await?,
        (card, _) => card,
    };
    Ok(card.ok_or(HostError::NoSuchRoom)?)
}

/// A code is taken as a person would type it, and a public room's id is as good.
async fn find_invitation(
    service: &Service,
    caller: &Caller,
    code: &str,
) -> Result<(Invitation, Label), Problem> {
    service.limits.count_from(Limit::Seats, caller.address())?;
    let code = code.trim().to_ascii_lowercase();
    let id = match (code.parse().ok().or(service.directory.by_code(&hash(&code))), &service.cluster)
    {
        (None, Some(cluster)) => cluster.room_by_code(&hash(&code)).await?,
        (id, _) => id,
    };
    let id = id.ok_or(HostError::NoSuchRoom)?;
    let label =
        Some(find(service, id).await?.label).filter(|it| it.public || it.code == hash(&code));
    Ok((Invitation { id, code }, label.ok_or(HostError::NoSuchRoom)?))
}

/// A match that starts only when it is full must not keep someone who asked for bots waiting.
fn default_seats(game: &GameInfo, bots: usize) -> u8 {
    let (least, most) = (game.min_seats, game.max_seats);
    if bots == 0 || game.drop_in { most } else { (bots + 1).clamp(least.into(), most.into()) as u8 }
}
