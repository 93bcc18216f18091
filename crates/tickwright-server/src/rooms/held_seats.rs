//! `/api/me/seats`: the seats that an account holds, from whichever of its devices it asks.

use std::cmp::Reverse;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use futures_util::future::join_all;
use serde::Serialize;
use tickwright_core::Presence;
use tickwright_net::{Phase, RoomId};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::detail::SeatDetail;
use super::service::RoomService;
use crate::accounts::{Caller, Session};
use crate::http::{Limit, Limits, Page, Segments};
use crate::model::{Error, ErrorKind, RoomEntry, SeatGrant, SeatOwner};

/// The most rooms that a player's list of seats is drawn from. They are the newest.
const MAX_ROOMS: usize = 16;

type Handles = (Arc<RoomService>, Arc<Limits>);

/// A seat that the player holds now.
#[derive(Serialize, ToSchema)]
struct HeldSeat {
    /// The room's id.
    id: String,
    /// The room's invitation code.
    code: String,
    seat: u8,
    /// `waiting`, `countdown`, `playing` or `ended`.
    #[schema(value_type = String)]
    phase: Phase,
    /// Whether the room's match is rated.
    ranked: bool,
    /// Whether a device is connected to the seat.
    connected: bool,
    /// Whether no other person holds a seat in the room.
    alone: bool,
}

pub(super) fn routes(rooms: Arc<RoomService>, limits: Arc<Limits>) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(list_my_seats))
        .routes(routes!(take_my_seat))
        .with_state((rooms, limits))
}

/// Lists the seats that the caller holds, newest first.
#[utoipa::path(get, path = "/api/me/seats", responses((status = 200, body = Page<HeldSeat>)))]
async fn list_my_seats(
    State((rooms, _)): State<Handles>,
    session: Session,
) -> Result<Json<Page<HeldSeat>>, Error> {
    let player = &session.player.id;
    let mut entries = rooms.coordinator.find_rooms_of(player).await?;
    // A node of the first release keeps no holders, and cannot pass a seat on.
    entries.retain(|entry| entry.holders.contains(player));
    entries.sort_by_key(|entry| Reverse(entry.position));
    entries.truncate(MAX_ROOMS);
    let answers = join_all(entries.iter().map(|entry| seats_in(&rooms, entry, player))).await;
    Ok(Json(Page::whole(gather(answers)?)))
}

/// Takes the caller's seat in a room over. Its socket is closed, and its old ticket is void.
#[utoipa::path(post, path = "/api/me/seats/{id}", responses((status = 200, body = SeatGrant)))]
async fn take_my_seat(
    State((rooms, limits)): State<Handles>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> Result<Json<SeatGrant>, Error> {
    let Session { player, sign_in } = caller.signed_in()?;
    limits.count_from(Limit::Seats, caller.address())?;
    let id = id.parse().map_err(|_| Error::no_such_room())?;
    let owner = SeatOwner { player: player.id.clone(), sign_in: sign_in.clone() };
    Ok(Json(rooms.transfer(id, owner).await?))
}

/// The seats that `player` holds in a room.
async fn seats_in(
    rooms: &RoomService,
    entry: &RoomEntry,
    player: &str,
) -> Result<Vec<HeldSeat>, Error> {
    let id: RoomId = entry.listing.id.parse().map_err(|_| Error::no_such_room())?;
    let room = match rooms.inspect(entry).await {
        Err(error) if error.kind == ErrorKind::NoSuchRoom => return Ok(Vec::new()),
        answer => answer?,
    };
    let people = room.seats.iter().filter(|seat| !seat.bot && seat.presence != Presence::Left);
    let (own, others): (Vec<_>, Vec<_>) =
        people.partition(|seat| seat.player.as_deref() == Some(player));
    let code = rooms.invitation_to(id, &entry.label).code;
    let held = |seat: &SeatDetail| HeldSeat {
        id: id.to_string(),
        code: code.clone(),
        seat: seat.seat,
        phase: room.phase,
        ranked: entry.label.ranked,
        connected: seat.presence == Presence::Present,
        alone: others.is_empty(),
    };
    Ok(own.into_iter().map(held).collect())
}

/// Joins the rooms' answers. A room that cannot be asked hides no seat in another, but it is an
/// error if no seat is found, as the player may have one there.
fn gather<T>(answers: Vec<Result<Vec<T>, Error>>) -> Result<Vec<T>, Error> {
    let mut seats = Vec::new();
    let mut failure = None;
    for answer in answers {
        match answer {
            Ok(found) => seats.extend(found),
            Err(error) => failure = Some(error),
        }
    }
    match failure {
        Some(error) if seats.is_empty() => Err(error),
        _ => Ok(seats),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_that_cannot_be_asked_is_an_error_only_if_no_other_has_a_seat() {
        let moving = || Err(Error::unavailable("the room is moving"));
        assert_eq!(gather(vec![Ok(vec![1]), moving(), Ok(vec![2])]).ok(), Some(vec![1, 2]));
        assert!(gather::<u8>(vec![Ok(Vec::new()), moving()]).is_err());
    }
}
