//! The routes that make, join and list rooms.

mod directory;
mod label;
mod socket;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tickwright_core::{Game, Seat};
use tickwright_host::HostError;
use tickwright_net::{Phase, Player, RoomSpec, RoomSummary};

pub(crate) use directory::Directory;
pub(crate) use label::Label;
pub(crate) use socket::socket;

use crate::extract::{Body, Params};
use crate::paging::{Page, PageQuery};
use crate::problem::Problem;
use crate::service::Shared;
use crate::ticket::{hash_ticket, new_code, new_room_id, new_ticket};

#[derive(Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(crate) struct NewRoom<G: Game> {
    /// Fills the other seats with bots of this level.
    bot: Option<u8>,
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
pub(crate) struct Invitation<G: Game> {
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
}

pub(crate) async fn create<G: Game>(
    State(service): Shared<G>,
    Body(request): Body<NewRoom<G>>,
) -> Result<(StatusCode, Json<Admission>), Problem> {
    if service.registrar.is_overwhelmed() {
        return Err(HostError::Busy.into());
    }
    let mut spec = RoomSpec::<G>::default();
    spec.settings = request.settings;
    spec.seats = request.seats.unwrap_or(spec.seats);
    if let Some(level) = request.bot {
        spec.bots = vec![(level, G::Options::default()); spec.seats.saturating_sub(1).into()];
    }
    let (id, code, (ticket, player)) = (new_room_id(), new_code(), player(request.options));
    let label = Label::new(&code, request.public.unwrap_or(request.bot.is_some()));
    spec.label = label.to_json();
    // Listed first, so that no news of the room can arrive before it is known.
    service.directory.insert(id, &label);
    // A task of its own finishes the entry even if the caller hangs up meanwhile.
    let opened = tokio::spawn(async move {
        let opened = service.host.create_room(id, spec, player).await;
        match &opened {
            Ok((handle, _)) => service.directory.place(*handle),
            Err(_) => service.directory.remove(id),
        }
        opened
    });
    let (_, seat) = opened.await.map_err(|_| HostError::Busy)??;
    Ok((StatusCode::CREATED, Json(Admission { id: id.to_string(), code, seat, ticket })))
}

pub(crate) async fn join<G: Game>(
    State(service): Shared<G>,
    Body(request): Body<Invitation<G>>,
) -> Result<Json<Admission>, Problem> {
    let code = request.code.trim().to_ascii_lowercase();
    let room = service.directory.by_code(&code).ok_or(HostError::NoSuchRoom)?;
    let (ticket, player) = player(request.options);
    let seat = service.host.join(room, player).await?;
    Ok(Json(Admission { id: room.id.to_string(), code, seat, ticket }))
}

pub(crate) async fn list<G: Game>(
    State(service): Shared<G>,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Listing>>, Problem> {
    let limit = query.limit()?;
    let rooms = service.directory.public(query.before()?, limit + 1).into_iter();
    let listing = |(position, RoomSummary { id, phase, players, seats, .. })| {
        (position, Listing { id: id.to_string(), phase, players, seats })
    };
    Ok(Json(Page::of(rooms.map(listing), limit)))
}

fn player<G: Game>(options: G::Options) -> (String, Player<G>) {
    let ticket = new_ticket();
    let mut player = Player::new(hash_ticket(&ticket));
    player.options = options;
    (ticket, player)
}
