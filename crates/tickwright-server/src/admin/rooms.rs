use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tickwright_net::RoomId;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::administrator::Admin;
use crate::coordination::{Call, RoomFilter};
use crate::http::{Page, PageQuery, Params, Segments};
use crate::model::{Error, RoomEntry, RoomListing};
use crate::rooms::{RoomDetail, RoomService};
use crate::store::{AuditEntry, Store};

type Handles = State<(Arc<RoomService>, Arc<Store>)>;

/// A room, public or not.
#[derive(Serialize, ToSchema)]
struct AdminRoom {
    #[serde(flatten)]
    listing: RoomListing,
    public: bool,
    node: i64,
}

pub(super) fn routes(rooms: Arc<RoomService>, store: Arc<Store>) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(list_all_rooms))
        .routes(routes!(inspect_room, close_room))
        .with_state((rooms, store))
}

/// Lists the rooms of every node, newest first.
#[utoipa::path(get, path = "/api/admin/rooms", params(PageQuery),
    responses((status = 200, body = Page<AdminRoom>)))]
async fn list_all_rooms(
    State((rooms, _)): Handles,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<AdminRoom>>, Error> {
    let before = query.before()?;
    let limit = query.limit()?;
    let entries = rooms.list(RoomFilter::All, before, limit + 1).await?;
    let row = |RoomEntry { label, position, listing, .. }| {
        (position, AdminRoom { listing, public: label.public, node: label.node() })
    };
    Ok(Json(Page::of(entries.into_iter().map(row), limit)))
}

/// Shows each seat of a room, with its ping and late inputs.
#[utoipa::path(get, path = "/api/admin/rooms/{id}", responses((status = 200, body = RoomDetail)))]
async fn inspect_room(
    State((rooms, _)): Handles,
    Segments(id): Segments<String>,
) -> Result<Json<RoomDetail>, Error> {
    call_room(&rooms, &id, Call::Inspect).await.map(Json)
}

/// Closes a room. A match running in it has no result.
#[utoipa::path(delete, path = "/api/admin/rooms/{id}", responses((status = 204)))]
async fn close_room(
    State((rooms, store)): Handles,
    admin: Admin,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Error> {
    let room: RoomListing = call_room(&rooms, &id, Call::Describe).await?;
    call_room::<()>(&rooms, &id, Call::Close).await?;
    let players = room.players.join(", ");
    store.log(AuditEntry { detail: &players, ..admin.audit("close room", &id) }).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Puts a call about a room to the node that has it.
async fn call_room<T: DeserializeOwned>(
    rooms: &RoomService,
    id: &str,
    call: fn(RoomId) -> Call,
) -> Result<T, Error> {
    let id = id.parse().map_err(|_| Error::no_such_room())?;
    let node = rooms.find(id).await?.label.node();
    Ok(rooms.call(node, call(id)).await?)
}
