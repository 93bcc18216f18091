//! `/api/lobby`: the caller's lobby.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::arrangement::{check_team, rearrange};
use super::service::{Lobbies, Lobby};
use crate::accounts::{Caller, Session};
use crate::groups::{GroupInvitation, Groups, Optional};
use crate::http::{Body, Params, Segments};
use crate::model::{Error, Group, GroupState, LobbyBot, Member, Shape};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LobbyRequest {
    /// The game's settings for the match.
    settings: Option<Value>,
    /// The game's options for the caller's seat.
    options: Option<Value>,
}

/// What the host changes. Whatever is left out stays.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LobbyChange {
    /// Other settings make everyone not ready.
    settings: Option<Value>,
    /// All the bots that there are to be.
    bots: Option<Vec<LobbyBot>>,
}

/// What a player changes for themselves. Whatever is left out stays.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LobbyChoice {
    team: Option<u8>,
    /// The game's options for their seat.
    options: Option<Value>,
    ready: Option<bool>,
}

pub(crate) fn routes(state: Lobbies) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(create_lobby, show_lobby, change_lobby, leave_lobby))
        .routes(routes!(join_lobby))
        .routes(routes!(choose_in_lobby))
        .routes(routes!(remove_from_lobby))
        .routes(routes!(start_lobby))
        .with_state(Arc::new(state))
}

/// Makes a lobby that the caller hosts, and leaves any other.
#[utoipa::path(post, path = "/api/lobby", request_body = LobbyRequest,
    responses((status = 201, body = Lobby)))]
async fn create_lobby(
    State(state): State<Arc<Lobbies>>,
    caller: Caller,
    Body(LobbyRequest { settings, options }): Body<LobbyRequest>,
) -> Result<(StatusCode, Json<Lobby>), Error> {
    let host = state.groups.newcomer(&caller, options)?;
    let player = host.player.clone();
    let Shape { settings, teams, .. } = state.groups.hooks.check_settings(settings)?;
    state.groups.leave(&player).await?;
    let host = Member { team: (teams > 0).then_some(0), ..host };
    let lobby = state.groups.create(host, GroupState { settings, ..GroupState::default() }).await?;
    Ok((StatusCode::CREATED, Json(state.show(&lobby, &player)?)))
}

/// Shows the caller's lobby.
#[utoipa::path(get, path = "/api/lobby", params(Optional),
    responses((status = 200, body = Option<Lobby>)))]
async fn show_lobby(
    State(state): State<Arc<Lobbies>>,
    Session { player, .. }: Session,
    Params(optional): Params<Optional>,
) -> Result<Json<Option<Lobby>>, Error> {
    let Some(lobby) = state.groups.look_up(&player.id, optional).await? else {
        return Ok(Json(None));
    };
    Ok(Json(Some(state.show(&lobby, &player.id)?)))
}

/// Joins a lobby, and leaves any other. If it is full, its last bot makes way.
#[utoipa::path(post, path = "/api/lobby/join", request_body = GroupInvitation,
    responses((status = 200, body = Lobby)))]
async fn join_lobby(
    State(state): State<Arc<Lobbies>>,
    caller: Caller,
    Body(GroupInvitation { code, options }): Body<GroupInvitation>,
) -> Result<Json<Lobby>, Error> {
    let newcomer = state.groups.newcomer(&caller, options)?;
    let player = newcomer.player.clone();
    let admit = |lobby: &mut Group| rearrange(lobby, &state.shape(lobby)?);
    let lobby = state.groups.join(&code, newcomer, admit).await?;
    state.show(&lobby, &player).map(Json)
}

/// Has the host change the settings or the bots.
#[utoipa::path(put, path = "/api/lobby", request_body = LobbyChange,
    responses((status = 200, body = Lobby)))]
async fn change_lobby(
    State(state): State<Arc<Lobbies>>,
    Session { player, .. }: Session,
    Body(LobbyChange { settings, bots }): Body<LobbyChange>,
) -> Result<Json<Lobby>, Error> {
    let change = |lobby: &mut Group| {
        lobby.check_leader(&player.id)?;
        let shape = match settings {
            Some(settings) => state.groups.hooks.check_settings(Some(settings))?,
            None => state.shape(lobby)?,
        };
        if shape.settings != lobby.state.settings {
            lobby.state.settings = shape.settings.clone();
            for member in &mut lobby.members {
                member.ready = false;
            }
        }
        if let Some(bots) = bots {
            state.check_bots(&bots, lobby, &shape)?;
            lobby.state.bots = bots;
        }
        rearrange(lobby, &shape)
    };
    let lobby = state.groups.edit(&player.id, change).await?;
    state.show(&lobby, &player.id).map(Json)
}

/// Changes the caller's team or options, or says whether they are ready.
#[utoipa::path(put, path = "/api/lobby/me", request_body = LobbyChoice,
    responses((status = 200, body = Lobby)))]
async fn choose_in_lobby(
    State(state): State<Arc<Lobbies>>,
    caller: Caller,
    Body(LobbyChoice { team, options, ready }): Body<LobbyChoice>,
) -> Result<Json<Lobby>, Error> {
    let player = &caller.signed_in()?.player.id;
    let choose = |lobby: &mut Group| {
        check_team(team, &state.shape(lobby)?)?;
        let member = Groups::own_place(lobby, &caller)?;
        member.team = team.or(member.team);
        member.ready = ready.unwrap_or(member.ready);
        if options.is_some() {
            member.options = state.groups.hooks.check_options(options)?;
        }
        Ok(())
    };
    let lobby = state.groups.edit(player, choose).await?;
    state.show(&lobby, player).map(Json)
}

/// Leaves the caller's lobby.
#[utoipa::path(delete, path = "/api/lobby", responses((status = 204)))]
async fn leave_lobby(
    State(state): State<Arc<Lobbies>>,
    Session { player, .. }: Session,
) -> Result<StatusCode, Error> {
    state.groups.leave(&player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Has the host remove a player, who cannot come back.
#[utoipa::path(delete, path = "/api/lobby/members/{id}", responses((status = 204)))]
async fn remove_from_lobby(
    State(state): State<Arc<Lobbies>>,
    Session { player, .. }: Session,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Error> {
    state.groups.remove(&player.id, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Has the host open a private room with a seat for each member. The lobby stays for another match.
#[utoipa::path(post, path = "/api/lobby/start", responses((status = 200, body = Lobby)))]
async fn start_lobby(
    State(state): State<Arc<Lobbies>>,
    caller: Caller,
) -> Result<Json<Lobby>, Error> {
    let player = &caller.signed_in()?.player.id;
    let agreed = state.groups.of(player).await?;
    agreed.check_leader(player)?;
    let room = state.open_room(&caller, &agreed).await?;
    let record = |lobby: &mut Group| {
        if *lobby != agreed {
            return Err(Error::conflict("the lobby changed as the match was starting"));
        }
        lobby.state.room = Some(room.to_string());
        for member in &mut lobby.members {
            member.ready = false;
        }
        Ok(())
    };
    match state.groups.edit(player, record).await {
        Ok(lobby) => state.show(&lobby, player).map(Json),
        Err(error) => {
            state.rooms.discard(room).await;
            Err(error)
        }
    }
}
