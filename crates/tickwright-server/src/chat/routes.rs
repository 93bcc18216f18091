//! The routes that read, say and report messages.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::channel::Channel;
use super::message::{ChatHook, ChatMessage, one_line};
use super::mutes;
use crate::accounts::{Caller, Session};
use crate::clock::now_ms;
use crate::http::{Body, Limit, Limits, Page, PageQuery, Params, Segments};
use crate::model::{Error, ErrorKind, Event, SentMessage};
use crate::rooms::RoomService;

/// What the routes of chat work with.
pub(crate) struct ChatRoutes {
    pub(crate) rooms: Arc<RoomService>,
    pub(crate) hook: Arc<dyn ChatHook>,
    pub(crate) limits: Arc<Limits>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewMessage {
    /// Up to 500 characters.
    text: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewReport {
    /// The message's id.
    message: i64,
}

pub(crate) fn routes(state: ChatRoutes) -> OpenApiRouter {
    let mutes = mutes::routes(state.rooms.store.clone(), state.limits.clone());
    OpenApiRouter::new()
        .routes(routes!(list_messages, send_message))
        .routes(routes!(report_message))
        .with_state(Arc::new(state))
        .merge(mutes)
}

/// Lists what was said to the caller in the last day, newest first. `channel` is `party`, `lobby`, or `room-` or
/// `team-` and a room's id.
#[utoipa::path(get, path = "/api/chat/{channel}", params(PageQuery),
    responses((status = 200, body = Page<SentMessage>)))]
async fn list_messages(
    State(state): State<Arc<ChatRoutes>>,
    Session { player, .. }: Session,
    Segments(name): Segments<String>,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<SentMessage>>, Error> {
    let Channel { key, .. } = state.channel(&name, &player.id).await?;
    let limit = query.limit()?;
    let messages = state.rooms.store.messages(&key, &player.id, query.before()?, limit + 1).await?;
    Ok(Json(Page::of(messages.into_iter().map(|message| (message.id, message)), limit)))
}

/// Says something, and gives it as the others get it.
#[utoipa::path(post, path = "/api/chat/{channel}", request_body = NewMessage,
    responses((status = 201, body = SentMessage)))]
async fn send_message(
    State(state): State<Arc<ChatRoutes>>,
    caller: Caller,
    Segments(name): Segments<String>,
    Body(NewMessage { text }): Body<NewMessage>,
) -> Result<(StatusCode, Json<SentMessage>), Error> {
    let player = &caller.signed_in()?.player;
    state.limits.count(Limit::Messages, &player.id)?;
    let Channel { kind, name, key, mut members } = state.channel(&name, &player.id).await?;
    let wanted = ChatMessage { channel: kind, text: one_line(&text)? };
    let text = one_line(&state.hook.check_message(&caller, wanted).await?)?;

    let store = &state.rooms.store;
    let muters = store.muters_of(&player.id).await?;
    let sent_at = now_ms();
    let id = store.add_message(&key, &player.id, &text, sent_at, &members).await?;
    members.retain(|member| !muters.contains(member));
    let message =
        SentMessage { id, player: player.id.clone(), name: player.name.clone(), text, sent_at };
    let event = Event::Chat { channel: name, message: message.clone() };
    state.rooms.coordinator.notify(&members, event).await;
    Ok((StatusCode::CREATED, Json(message)))
}

/// Reports a message to the administrators. The caller need not be in its channel any more.
#[utoipa::path(post, path = "/api/me/reports", request_body = NewReport,
    responses((status = 204)))]
async fn report_message(
    State(state): State<Arc<ChatRoutes>>,
    Session { player, .. }: Session,
    Body(NewReport { message }): Body<NewReport>,
) -> Result<StatusCode, Error> {
    state.limits.count(Limit::Reports, &player.id)?;
    if !state.rooms.store.report_message(message, &player.id).await? {
        return Err(Error::not_found("no such message was said to you in the last day"));
    }
    Ok(StatusCode::NO_CONTENT)
}

impl ChatRoutes {
    async fn channel(&self, name: &str, player: &str) -> Result<Channel, Error> {
        if !self.hook.has_chat() {
            return Err(Error::new(ErrorKind::ChatOff, "this game has no chat"));
        }
        Channel::find(name, player, &self.rooms).await
    }
}
