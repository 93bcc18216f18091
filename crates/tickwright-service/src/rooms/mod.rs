//! The routes that make, join and list rooms.

mod directory;
mod label;
mod opening;
mod socket;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tickwright_core::{Game, Seat};
use tickwright_host::HostError;
use tickwright_net::{Phase, Player, RoomSummary};

pub(crate) use directory::Directory;
pub(crate) use label::Label;
pub use opening::{Invitation, NewBot, NewPlayer, NewRoom, RoomInfo, Rooms};
pub(crate) use socket::socket;

use crate::Caller;
use crate::extract::{Body, Params, Segments};
use crate::paging::{Page, PageQuery};
use crate::problem::Problem;
use crate::service::{Service, Shared};

#[derive(Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(crate) struct RoomRequest<G: Game> {
    #[serde(default)]
    bots: Vec<NewBot<G>>,
    seats: Option<u8>,
    /// Whether to list the room. A match against bots is listed unless this says otherwise.
    public: Option<bool>,
    #[serde(default)]
    settings: G::Settings,
    #[serde(default)]
    options: G::Options,
}

#[derive(Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(crate) struct SeatRequest<G: Game> {
    code: String,
    #[serde(default)]
    options: G::Options,
}

/// A seat, and the secret that claims and resumes it.
#[derive(Serialize)]
pub(crate) struct Admission {
    id: String,
    code: String,
    seat: Seat,
    ticket: String,
}

#[derive(Serialize)]
pub(crate) struct Listing {
    id: String,
    phase: Phase,
    players: Vec<String>,
    seats: u8,
    free_seats: u8,
}

pub(crate) async fn create<G: Game>(
    State(service): Shared<G>,
    caller: Caller,
    Body(request): Body<RoomRequest<G>>,
) -> Result<(StatusCode, Json<Admission>), Problem> {
    let RoomRequest { bots, seats, public, settings, options } = request;
    let public = public.unwrap_or(!bots.is_empty());
    let seats = seats.unwrap_or_else(|| default_seats::<G>(bots.len()));
    let mut room = NewRoom { settings, seats, bots, public, ..NewRoom::default() };
    if let Some(hooks) = &service.hooks {
        hooks.create(&caller, &mut room).await?;
    }
    let invitation = Invitation::new();
    let info = RoomInfo { id: invitation.id, tag: room.tag.clone() };
    let (ticket, player) = admit(&service, &caller, &info, options).await?;
    let seat = Rooms(service).open(&invitation, room, Some(player)).await?;
    let seat = seat.expect("a room opened with a player has seated them");
    let admission = Admission { id: info.id.to_string(), code: invitation.code, seat, ticket };
    Ok((StatusCode::CREATED, Json(admission)))
}

pub(crate) async fn join<G: Game>(
    State(service): Shared<G>,
    caller: Caller,
    Body(request): Body<SeatRequest<G>>,
) -> Result<Json<Admission>, Problem> {
    let code = as_issued(&request.code);
    let (room, info) = service.directory.by_code(&code).ok_or(HostError::NoSuchRoom)?;
    let (ticket, player) = admit(&service, &caller, &info, request.options).await?;
    let seat = service.host.join(room, player).await?;
    Ok(Json(Admission { id: room.id.to_string(), code, seat, ticket }))
}

/// Shows what an invitation leads to, without taking a seat.
pub(crate) async fn preview<G: Game>(
    State(service): Shared<G>,
    Segments(code): Segments<String>,
) -> Result<Json<Listing>, Problem> {
    let (room, _) = service.directory.by_code(&as_issued(&code)).ok_or(HostError::NoSuchRoom)?;
    Ok(Json(service.host.describe(room).await?.into()))
}

pub(crate) async fn list<G: Game>(
    State(service): Shared<G>,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Listing>>, Problem> {
    let limit = query.limit()?;
    let rooms = service.directory.public(query.before()?, limit + 1).into_iter();
    Ok(Json(Page::of(rooms.map(|(position, summary)| (position, summary.into())), limit)))
}

impl From<RoomSummary> for Listing {
    fn from(RoomSummary { id, phase, players, seats, free_seats, .. }: RoomSummary) -> Listing {
        Listing { id: id.to_string(), phase, players, seats, free_seats }
    }
}

async fn admit<G: Game>(
    service: &Service<G>,
    caller: &Caller,
    room: &RoomInfo,
    options: G::Options,
) -> Result<(String, Player<G>), Problem> {
    let mut player = NewPlayer { name: None, account: None, options };
    if let Some(hooks) = &service.hooks {
        hooks.join(caller, room, &mut player).await?;
    }
    player.with_ticket()
}

/// A match that starts only when it is full must not keep someone who asked for bots waiting.
fn default_seats<G: Game>(bots: usize) -> u8 {
    let (least, most) = G::SEATS.into_inner();
    if bots == 0 || G::DROP_IN { most } else { (bots + 1).clamp(least.into(), most.into()) as u8 }
}

/// A code as a person would type it, put back as it was given out.
fn as_issued(code: &str) -> String {
    code.trim().to_ascii_lowercase()
}
