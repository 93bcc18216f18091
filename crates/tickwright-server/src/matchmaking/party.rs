//! `/api/party`: friends who queue as one.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::entry::Entry;
use super::joining::Matchmaking;
use crate::accounts::{Caller, Session};
use crate::groups::{GroupInvitation, GroupMember, Groups, Optional};
use crate::http::{Body, Params, Segments};
use crate::model::{Error, Group, GroupState};

/// Half of the largest match.
const MAX_MEMBERS: usize = 32;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PartyOptions {
    /// The game's options for the caller's seats, when the leader queues.
    options: Option<Value>,
}

/// The caller's party.
#[derive(Serialize, ToSchema)]
struct Party {
    /// Whoever knows it may join.
    code: String,
    /// The id of the member who has been in it longest.
    leader: String,
    members: Vec<GroupMember>,
    /// The queue in which it is looking for a match, if it is. It is `""` for the unnamed one.
    #[schema(required)]
    queue: Option<String>,
    /// When that search began, in milliseconds since 1970. It tells one search from the next.
    #[schema(required)]
    queued_at: Option<i64>,
}

pub(super) fn routes() -> OpenApiRouter<Arc<Matchmaking>> {
    OpenApiRouter::new()
        .routes(routes!(create_party, show_party, leave_party))
        .routes(routes!(join_party))
        .routes(routes!(change_party_options))
        .routes(routes!(remove_from_party))
}

/// Makes a party that the caller leads. Someone who is in one already is given that, with 200.
#[utoipa::path(post, path = "/api/party", request_body = PartyOptions,
    responses((status = 201, body = Party), (status = 200, body = Party)))]
async fn create_party(
    State(state): State<Arc<Matchmaking>>,
    caller: Caller,
    Body(PartyOptions { options }): Body<PartyOptions>,
) -> Result<(StatusCode, Json<Party>), Error> {
    let leader = state.parties.newcomer(&caller, options)?;
    let player = leader.player.clone();
    let (status, party) = match state.parties.find(&player).await? {
        Some(party) => (StatusCode::OK, party),
        None => (StatusCode::CREATED, state.parties.create(leader, GroupState::default()).await?),
    };
    Ok((status, state.show_party(&party, &player).await))
}

/// Shows the caller's party.
#[utoipa::path(get, path = "/api/party", params(Optional), responses((status = 200, body = Option<Party>)))]
async fn show_party(
    State(state): State<Arc<Matchmaking>>,
    Session { player, .. }: Session,
    Params(optional): Params<Optional>,
) -> Result<Json<Option<Party>>, Error> {
    let Some(party) = state.parties.look_up(&player.id, optional).await? else {
        return Ok(Json(None));
    };
    Ok(Json(Some(state.show_party(&party, &player.id).await.0)))
}

/// Joins a party, and leaves any other. The searches of both are cancelled.
#[utoipa::path(post, path = "/api/party/join", request_body = GroupInvitation,
    responses((status = 200, body = Party)))]
async fn join_party(
    State(state): State<Arc<Matchmaking>>,
    caller: Caller,
    Body(GroupInvitation { code, options }): Body<GroupInvitation>,
) -> Result<Json<Party>, Error> {
    let newcomer = state.parties.newcomer(&caller, options)?;
    let player = newcomer.player.clone();
    let mut is_new = false;
    let admit = |party: &mut Group| {
        is_new = true;
        if party.members.len() > MAX_MEMBERS {
            return Err(Error::conflict(format!(
                "the party has its limit of {MAX_MEMBERS} players"
            )));
        }
        Ok(())
    };
    let party = state.parties.join(&code, newcomer, admit).await?;
    if is_new {
        state.stop_search(&player).await;
        state.stop_search(party.leader()).await;
    }
    Ok(state.show_party(&party, &player).await)
}

/// Sets the options that the caller brings to the party's matches.
#[utoipa::path(put, path = "/api/party/me", request_body = PartyOptions, responses((status = 204)))]
async fn change_party_options(
    State(state): State<Arc<Matchmaking>>,
    caller: Caller,
    Body(PartyOptions { options }): Body<PartyOptions>,
) -> Result<StatusCode, Error> {
    let player = &caller.signed_in()?.player.id;
    let options = state.parties.hooks.check_options(options)?;
    let change = |party: &mut Group| {
        Groups::own_place(party, &caller)?.options = options;
        Ok(())
    };
    state.parties.edit(player, change).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Leaves the caller's party, whose search is cancelled.
#[utoipa::path(delete, path = "/api/party", responses((status = 204)))]
async fn leave_party(
    State(state): State<Arc<Matchmaking>>,
    Session { player, .. }: Session,
) -> Result<StatusCode, Error> {
    if state.parties.find(&player.id).await?.is_some() {
        state.parties.leave(&player.id).await?;
        state.stop_search(&player.id).await;
    }
    Ok(StatusCode::NO_CONTENT)
}

/// Has the leader remove a player, who cannot come back.
#[utoipa::path(delete, path = "/api/party/members/{id}", responses((status = 204)))]
async fn remove_from_party(
    State(state): State<Arc<Matchmaking>>,
    Session { player, .. }: Session,
    Segments(id): Segments<String>,
) -> Result<StatusCode, Error> {
    state.parties.remove(&player.id, &id).await?;
    state.stop_search(&id).await;
    Ok(StatusCode::NO_CONTENT)
}

impl Matchmaking {
    /// While the queue cannot be read, the party is shown as not searching.
    async fn show_party(&self, party: &Group, player: &str) -> Json<Party> {
        let is_searching = |entry: &Entry| {
            !entry.party.is_empty() && (entry.is_being_seated() || entry.is_waiting())
        };
        let entry =
            self.tickets.entries.find(player).await.unwrap_or_default().filter(is_searching);
        Json(Party {
            code: self.parties.code(party),
            leader: party.leader().into(),
            members: party.members.iter().map(GroupMember::of).collect(),
            queued_at: entry.as_ref().map(|entry| entry.since),
            queue: entry.map(|entry| entry.queue),
        })
    }

    /// Cancels the ticket of someone whose party has changed. A match that has been made goes ahead.
    async fn stop_search(&self, player: &str) {
        self.tickets.cancel(player).await.ok();
    }
}
