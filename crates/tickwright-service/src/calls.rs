//! What can be asked of the node that has a room. A single server asks itself.

use std::sync::Arc;

use axum::http::StatusCode;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tickwright_host::HostError;
use tickwright_net::RoomId;

use crate::admin::RoomDetail;
use crate::problem::Problem;
use crate::rooms::{Entrant, Listing, Opening, open_here};
use crate::service::Service;

/// Nodes of two releases exchange these during a deploy, so a variant or field is only ever added.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Call {
    Open(Opening),
    Join(RoomId, Entrant),
    Describe(RoomId),
    Inspect(RoomId),
    Close(RoomId),
    Drain(bool),
}

/// Puts `call` to the node of this epoch.
pub(crate) async fn ask<T: DeserializeOwned>(
    service: &Arc<Service>,
    node: Option<i64>,
    call: Call,
) -> Result<T, Problem> {
    try_asking(service, node, call).await.unwrap_or_else(|| Err(silence()))
}

/// The same, but with no answer if there is no telling whether the call was carried out.
pub(crate) async fn try_asking<T: DeserializeOwned>(
    service: &Arc<Service>,
    node: Option<i64>,
    call: Call,
) -> Option<Result<T, Problem>> {
    let answer = match service.cluster.as_ref().zip(node) {
        Some((cluster, node)) if node != cluster.epoch() => cluster.call(node, call).await?,
        // A task of its own finishes the work even if the caller hangs up meanwhile.
        _ => tokio::spawn(answer(service.clone(), call)).await.ok()?,
    };
    Some(answer.and_then(|json| serde_json::from_value(json).map_err(Problem::unavailable)))
}

pub(crate) fn silence() -> Problem {
    Problem::unavailable("the room's node did not answer; try again")
}

pub(crate) async fn answer(service: Arc<Service>, call: Call) -> Result<Value, Problem> {
    let room = match call {
        Call::Join(id, _) | Call::Describe(id) | Call::Inspect(id) | Call::Close(id) => Some(id),
        Call::Open(_) | Call::Drain(_) => None,
    };
    match (carry_out(&service, call).await, service.cluster.as_ref().zip(room)) {
        (Err(problem), Some((cluster, id)))
            if problem.status() == StatusCode::NOT_FOUND
                && cluster.whereabouts(id).await?.is_some() =>
        {
            Err(Problem::unavailable("the room is moving to another node, or closing; try again"))
        }
        (answer, _) => answer,
    }
}

async fn carry_out(service: &Service, call: Call) -> Result<Value, Problem> {
    let handle = |id| service.directory.handle(id).ok_or(HostError::NoSuchRoom);
    let label = |id| service.directory.card(id).map(|card| card.label).ok_or(HostError::NoSuchRoom);
    Ok(match call {
        Call::Open(opening) => json!(open_here(service, opening).await?),
        Call::Join(id, entrant) => json!(service.game.seat(handle(id)?, entrant).await?),
        Call::Describe(id) => {
            json!(Listing::of(service.host.describe(handle(id)?).await?, label(id)?.ranked))
        }
        Call::Inspect(id) => {
            json!(RoomDetail::of(service.host.inspect(handle(id)?).await?, handle(id)?))
        }
        Call::Close(id) => {
            json!(service.host.close(handle(id)?, "an administrator closed the room").await?)
        }
        Call::Drain(is_on) => json!(service.set_draining(is_on)?),
    })
}
