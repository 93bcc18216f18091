//! `/api/queue`: a player's place in the queue for a ranked match.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tickwright_net::Phase;
use utoipa::ToSchema;

use super::line::{Held, Stage, Swap, Ticket};
use super::points;
use crate::accounts::Session;
use crate::clock::now_ms;
use crate::extract::Body;
use crate::guard::Limit;
use crate::problem::Problem;
use crate::rooms::{self, Admission, Newcomer};
use crate::service::{Service, Shared};
use crate::{Caller, RoomInfo};

const MAX_TICKETS: usize = 10_000;
const BOT_OFFER_SECONDS: i64 = 15;
/// A ticket is written this seldom, so that being asked about rarely spoils a match being made.
const RENEWAL_MS: i64 = 3000;
const MAX_TRIES: usize = 8;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct QueueRequest {
    /// The game's options for the seat.
    options: Option<Value>,
}

/// A place in the queue.
#[derive(Serialize, ToSchema)]
pub(crate) struct QueueTicket {
    waited_seconds: i64,
    rating: i64,
    /// How far from that an opponent may be by now.
    range: i64,
    /// Whether nobody has come for a while, and the game has a bot to play instead.
    offer_bot: bool,
    /// There once a match has been made.
    #[schema(required)]
    seat: Option<Admission>,
}

/// Joins the queue. Someone who is in it already keeps their place.
#[utoipa::path(post, path = "/api/queue", request_body = QueueRequest, security(("bearer" = [])),
    responses((status = 200, body = QueueTicket)))]
pub(crate) async fn join_queue(
    State(service): Shared,
    caller: Caller,
    Body(QueueRequest { options }): Body<QueueRequest>,
) -> Result<Json<QueueTicket>, Problem> {
    let Session { player, sign_in } = caller.signed_in()?;
    service.limits.count_from(Limit::Seats, caller.address())?;
    let room = RoomInfo { id: None, tag: String::new() };
    let newcomer = service.game.vet_player(&caller, room, Newcomer::of(&caller, options)?).await?;
    let is_expected = is_expected(&service, &player.id).await?;
    let ticket = change(&service, &player.id, |old, now| {
        let (player, rating, newcomer) =
            (player.id.clone(), points(player.rating), newcomer.clone());
        let new = Ticket { player, newcomer, rating, since: now, seen: now, stage: Stage::Waiting };
        Ok(Some(match old {
            Some(Ticket { stage: Stage::Waiting, since, .. }) => Ticket { since, ..new },
            Some(old @ Ticket { stage: Stage::Chosen | Stage::Seated(_), .. }) => {
                collect(old, sign_in, now)
            }
            Some(old) if is_expected => old,
            _ => new,
        }))
    });
    let shown = show(&service, ticket.await?, sign_in);
    service.line.joined.notify_one();
    shown
}

/// Shows the caller's ticket, which lapses unless this is asked every few seconds.
#[utoipa::path(get, path = "/api/queue", security(("bearer" = [])),
    responses((status = 200, body = QueueTicket)))]
pub(crate) async fn show_queue(
    State(service): Shared,
    session: Session,
) -> Result<Json<QueueTicket>, Problem> {
    let ticket = change(&service, &session.player.id, |old, now| {
        Ok(old.map(|it| collect(it, &session.sign_in, now)))
    });
    show(&service, ticket.await?, &session.sign_in)
}

/// Leaves the queue. 409 means that a match has just been made, and its seat is there to be fetched.
#[utoipa::path(delete, path = "/api/queue", security(("bearer" = [])), responses((status = 204)))]
pub(crate) async fn leave_queue(
    State(service): Shared,
    session: Session,
) -> Result<StatusCode, Problem> {
    let leave = |old: Option<Ticket>, _| match old.as_ref().map(|ticket| &ticket.stage) {
        Some(Stage::Chosen | Stage::Seated(_)) => {
            Err(Problem::conflict("a match has already been made"))
        }
        Some(Stage::Collected(_)) => Ok(old),
        _ => Ok(None),
    };
    change(&service, &session.player.id, leave).await.map(|_| StatusCode::NO_CONTENT)
}

/// Whether the room that a player was last given still waits to start.
async fn is_expected(service: &Service, player: &str) -> Result<bool, Problem> {
    let stage = service.line.find(player).await?.0.map(|held| held.0.stage);
    let Some(Stage::Collected(Admission { id, .. })) = stage else { return Ok(false) };
    let Ok(id) = id.parse() else { return Ok(false) };
    Ok(rooms::find(service, id).await.is_ok_and(|card| card.listing.phase == Phase::Waiting))
}

/// A chosen ticket is its node's to change, and lapses if that node has died.
fn collect(ticket: Ticket, sign_in: &str, now: i64) -> Ticket {
    match ticket.stage {
        _ if !ticket.is_for(sign_in) => ticket,
        Stage::Waiting if now - ticket.seen >= RENEWAL_MS => Ticket { seen: now, ..ticket },
        Stage::Seated(seat) => Ticket { stage: Stage::Collected(seat), ..ticket },
        _ => ticket,
    }
}

async fn change(
    service: &Service,
    player: &str,
    decide: impl Fn(Option<Ticket>, i64) -> Result<Option<Ticket>, Problem>,
) -> Result<Option<Ticket>, Problem> {
    for _ in 0..MAX_TRIES {
        let ((old, length), now) = (service.line.find(player).await?, now_ms());
        let live = old.as_ref().map(|held| held.0.clone()).filter(|it| !it.is_abandoned(now));
        let new = decide(live, now)?.map(Held::new);
        if old.is_none() && new.is_some() && length >= MAX_TICKETS {
            return Err(Problem::unavailable(format!(
                "the queue has its limit of {MAX_TICKETS} players"
            )));
        }
        let swap = Swap::of(player, old.as_ref(), new.as_ref());
        if swap.from == swap.to || service.line.swap(vec![swap]).await? {
            return Ok(new.map(|held| held.0));
        }
    }
    Err(Problem::unavailable("too many requests are changing this ticket at once"))
}

fn show(
    service: &Service,
    ticket: Option<Ticket>,
    sign_in: &str,
) -> Result<Json<QueueTicket>, Problem> {
    let (ticket, now) =
        (ticket.ok_or_else(|| Problem::not_found("you are not in the queue"))?, now_ms());
    let (waited_seconds, range) = (ticket.waited_seconds(now), ticket.range(now));
    let is_theirs = ticket.is_for(sign_in);
    let seat = if let (Stage::Collected(seat), true) = (ticket.stage, is_theirs) {
        Some(seat)
    } else {
        None
    };
    let offer_bot = service.info.has_bot && seat.is_none() && waited_seconds >= BOT_OFFER_SECONDS;
    Ok(Json(QueueTicket { waited_seconds, rating: ticket.rating, range, offer_bot, seat }))
}
