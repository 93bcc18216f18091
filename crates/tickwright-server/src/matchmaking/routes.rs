//! `/api/queue`: a player's place in the queue for a ranked match.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tickwright_net::Phase;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::entry::{Entry, Stage};
use super::queue::Queue;
use crate::accounts::{Caller, Session};
use crate::clock::now_ms;
use crate::http::{Body, Limit, Limits};
use crate::model::{Error, ErrorKind, SeatGrant, points};
use crate::rooms::{RoomHooks, RoomInfo, RoomService};

const BOT_OFFER_SECONDS: i64 = 15;
/// An entry is written this seldom, so that being asked about rarely spoils a match being made.
const RENEWAL_MS: i64 = 3000;

/// What the queue's routes work with.
pub(crate) struct QueueRoutes {
    pub(crate) queue: Queue,
    pub(crate) rooms: Arc<RoomService>,
    pub(crate) hooks: Arc<dyn RoomHooks>,
    pub(crate) limits: Arc<Limits>,
    /// Whether the game has a bot to offer to someone who waits long.
    pub(crate) has_bot: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct QueueRequest {
    /// The game's options for the seat.
    options: Option<Value>,
}

/// A place in the queue.
#[derive(Serialize, ToSchema)]
struct QueueTicket {
    waited_seconds: i64,
    rating: i64,
    /// How far from that an opponent may be by now.
    range: i64,
    /// Whether nobody has come for a while, and the game has a bot to play instead.
    offer_bot: bool,
    /// There once a match has been made.
    #[schema(required)]
    seat: Option<SeatGrant>,
    /// Whether a match has been made, and its seat is for another browser, which joined later.
    matched_elsewhere: bool,
}

pub(crate) fn routes(state: QueueRoutes) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(join_queue, show_queue, leave_queue))
        .with_state(Arc::new(state))
}

/// Joins the queue. Someone who is in it already keeps their place.
#[utoipa::path(post, path = "/api/queue", request_body = QueueRequest, security(("bearer" = [])),
    responses((status = 200, body = QueueTicket)))]
async fn join_queue(
    State(state): State<Arc<QueueRoutes>>,
    caller: Caller,
    Body(QueueRequest { options }): Body<QueueRequest>,
) -> Result<Json<QueueTicket>, Error> {
    let Session { player, sign_in } = caller.signed_in()?;
    state.limits.count_from(Limit::Seats, caller.address())?;
    let room = RoomInfo { id: None, tag: String::new() };
    let request = state.hooks.check_join(&caller, room, caller.join_request(options)?).await?;
    let is_expected = state.is_expected(&player.id).await?;
    let join = |old, now| {
        let new = Entry {
            player: player.id.clone(),
            request: request.clone(),
            rating: points(player.rating),
            since: now,
            seen: now,
            stage: Stage::Waiting,
            cancelled_at: None,
        };
        Ok(Some(match old {
            Some(Entry { cancelled_at: Some(_), .. }) => new,
            Some(Entry { stage: Stage::Waiting, since, .. }) => Entry { since, ..new },
            Some(old @ Entry { stage: Stage::Chosen | Stage::Seated(_), .. }) => {
                note_poll(old, sign_in, now)
            }
            Some(old) if is_expected => old,
            _ => new,
        }))
    };
    let entry = state.queue.update(&player.id, join).await?;
    state.show(entry, sign_in).map(Json)
}

/// Shows the caller's ticket, which lapses unless this is asked every few seconds.
#[utoipa::path(get, path = "/api/queue", security(("bearer" = [])),
    responses((status = 200, body = QueueTicket)))]
async fn show_queue(
    State(state): State<Arc<QueueRoutes>>,
    Session { player, sign_in }: Session,
) -> Result<Json<QueueTicket>, Error> {
    let poll = |old: Option<Entry>, now| Ok(old.map(|entry| note_poll(entry, &sign_in, now)));
    let entry = state.queue.update(&player.id, poll).await?;
    state.show(entry, &sign_in).map(Json)
}

/// Leaves the queue, in every browser. 409 means that a match has just been made, and its seat is
/// there to be fetched.
#[utoipa::path(delete, path = "/api/queue", security(("bearer" = [])), responses((status = 204)))]
async fn leave_queue(
    State(state): State<Arc<QueueRoutes>>,
    session: Session,
) -> Result<StatusCode, Error> {
    let leave = |old: Option<Entry>, now| match old.as_ref().map(|entry| &entry.stage) {
        Some(Stage::Chosen | Stage::Seated(_)) => {
            Err(Error::new(ErrorKind::MatchMade, "a match has already been made"))
        }
        Some(Stage::Collected(_)) => Ok(old),
        Some(Stage::Waiting) | None => Ok(old.map(|entry| entry.cancelled(now))),
    };
    state.queue.update(&session.player.id, leave).await?;
    Ok(StatusCode::NO_CONTENT)
}

impl QueueRoutes {
    /// Whether the room that a player was last given still waits to start.
    async fn is_expected(&self, player: &str) -> Result<bool, Error> {
        let entry = self.queue.find(player).await?;
        let Some(Entry { stage: Stage::Collected(seat), .. }) = entry else { return Ok(false) };
        let Ok(id) = seat.id.parse() else { return Ok(false) };
        let room = self.rooms.find(id).await;
        Ok(room.is_ok_and(|room| room.listing.phase == Phase::Waiting))
    }

    fn show(&self, entry: Option<Entry>, sign_in: &str) -> Result<QueueTicket, Error> {
        let Some(entry) = entry else {
            return Err(Error::new(ErrorKind::NotInQueue, "you are not in the queue"));
        };
        if entry.is_cancelled() {
            let why = "the search was cancelled, and you are not in the queue";
            return Err(Error::new(ErrorKind::QueueCancelled, why));
        }
        let now = now_ms();
        let waited_seconds = entry.waited_seconds(now);
        let seat = match &entry.stage {
            Stage::Collected(seat) if entry.sign_in() == sign_in => Some(seat.clone()),
            _ => None,
        };
        let has_seat = matches!(entry.stage, Stage::Seated(_) | Stage::Collected(_));
        Ok(QueueTicket {
            waited_seconds,
            rating: entry.rating,
            range: entry.range(now),
            offer_bot: self.has_bot && !has_seat && waited_seconds >= BOT_OFFER_SECONDS,
            seat,
            matched_elsewhere: has_seat && entry.sign_in() != sign_in,
        })
    }
}

/// Notes that `sign_in` has asked about an entry. One that is chosen is its node's to change, and
/// lapses if that node has died.
fn note_poll(entry: Entry, sign_in: &str, now: i64) -> Entry {
    if entry.sign_in() != sign_in || entry.is_cancelled() {
        return entry;
    }
    match entry.stage {
        Stage::Waiting if now - entry.seen >= RENEWAL_MS => Entry { seen: now, ..entry },
        Stage::Seated(seat) => Entry { stage: Stage::Collected(seat), ..entry },
        _ => entry,
    }
}
