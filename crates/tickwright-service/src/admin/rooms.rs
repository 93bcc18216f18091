use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tickwright_core::Presence;
use tickwright_host::{HostError, RoomHandle};
use tickwright_net::{Phase, RoomId, RoomReport, SeatReport};
use utoipa::ToSchema;

use super::Admin;
use crate::calls::{Call, ask};
use crate::extract::{Params, Segments};
use crate::paging::{Page, PageQuery};
use crate::problem::Problem;
use crate::rooms::{self, Card, Holder, Listing};
use crate::service::{Service, Shared};

/// A room, public or not.
#[derive(Serialize, ToSchema)]
pub(crate) struct AdminRoom {
    #[serde(flatten)]
    listing: Listing,
    public: bool,
    node: i64,
}

/// A room at this moment.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct RoomDetail {
    match_id: String,
    #[schema(value_type = String)]
    phase: Phase,
    tick: u32,
    shard: usize,
    spectators: usize,
    seats: Vec<SeatDetail>,
}

#[derive(Serialize, Deserialize, ToSchema)]
struct SeatDetail {
    seat: u8,
    /// Text from a user.
    name: String,
    #[schema(required)]
    player: Option<String>,
    bot: bool,
    /// `present`, `absent` or `left`.
    #[schema(value_type = String)]
    presence: Presence,
    /// The round trip that its client reports, while it has a socket.
    #[schema(required)]
    ping_ms: Option<u32>,
    /// Changes of input that missed their tick, on that socket.
    #[schema(required)]
    late_inputs: Option<u32>,
}

impl RoomDetail {
    pub(crate) fn of(
        RoomReport { id, phase, tick, spectators, seats }: RoomReport,
        at: RoomHandle,
    ) -> Self {
        let seat = |SeatReport { seat, participant, presence, ping_ms, late_inputs }| {
            let player =
                participant.account.as_deref().and_then(Holder::split).map(|it| it.0.into());
            let (seat, name, bot) = (seat.0, participant.name, participant.bot);
            SeatDetail { seat, name, player, bot, presence, ping_ms, late_inputs }
        };
        let seats = seats.into_iter().map(seat).collect();
        RoomDetail { match_id: id.to_string(), phase, tick, shard: at.shard, spectators, seats }
    }
}

/// Lists the rooms of every node, newest first.
#[utoipa::path(get, path = "/api/admin/rooms", params(PageQuery),
    responses((status = 200, body = Page<AdminRoom>)))]
pub(crate) async fn list_all_rooms(
    State(service): Shared,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<AdminRoom>>, Problem> {
    let row = |Card { label, position, listing }| {
        (position, AdminRoom { listing, public: label.public, node: label.epoch.unwrap_or(0) })
    };
    let cards = rooms::page(&service, false, &query).await?;
    Ok(Json(Page::of(cards.into_iter().map(row), query.limit()?)))
}

/// Shows each seat of a room, with its ping and late inputs.
#[utoipa::path(get, path = "/api/admin/rooms/{id}", responses((status = 200, body = RoomDetail)))]
pub(crate) async fn inspect_room(
    State(service): Shared,
    Segments(id): Segments<String>,
) -> Result<Json<RoomDetail>, Problem> {
    Ok(Json(ask_room(&service, &id, Call::Inspect).await?))
}

/// Closes a room. A match running in it has no result.
#[utoipa::path(delete, path = "/api/admin/rooms/{id}", responses((status = 204)))]
pub(crate) async fn close_room(
    State(service): Shared,
    admin: Admin,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Problem> {
    ask_room::<()>(&service, &id, Call::Close).await?;
    service.store.log(admin.deed("close room", &id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn ask_room<T: DeserializeOwned>(
    service: &Arc<Service>,
    id: &str,
    call: fn(RoomId) -> Call,
) -> Result<T, Problem> {
    let id = id.parse().map_err(|_| HostError::NoSuchRoom)?;
    ask(service, rooms::find(service, id).await?.label.epoch, call(id)).await
}
