use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::administrator::Admin;
use crate::coordination::{Call, LocalNode};
use crate::http::{Body, Page, Segments};
use crate::model::{Epoch, Error, NodeStatus};
use crate::node::Node;
use crate::store::Store;

type Handles = State<(Arc<Node>, Arc<Store>)>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Drain {
    draining: bool,
}

pub(super) fn routes(node: Arc<Node>, store: Arc<Store>) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(list_nodes))
        .routes(routes!(drain_node))
        .with_state((node, store))
}

/// Lists every node, with its shards.
#[utoipa::path(get, path = "/api/admin/nodes", responses((status = 200, body = Page<NodeStatus>)))]
async fn list_nodes(State((node, _)): Handles) -> Json<Page<NodeStatus>> {
    let mut nodes = node.coordinator.other_nodes().await;
    nodes.push(node.status());
    nodes.sort_by(|a, b| (&a.url, a.id).cmp(&(&b.url, b.id)));
    Json(Page::whole(nodes))
}

/// Has a node take no new rooms, and hand over or finish those that it has; or has it resume.
#[utoipa::path(put, path = "/api/admin/nodes/{id}/drain", request_body = Drain,
    responses((status = 204)))]
async fn drain_node(
    State((node, store)): Handles,
    admin: Admin,
    Segments(id): Segments<Epoch>,
    Body(Drain { draining }): Body<Drain>,
) -> Result<StatusCode, Error> {
    let url = node.coordinator.node_url(id);
    let url = url.ok_or_else(|| Error::not_found("there is no such node"))?;
    // A node of the first release does not answer this, so every order to it is logged.
    let was_draining: Option<bool> = node.rooms.call(id, Call::IsDraining).await.ok();
    let () = node.rooms.call(id, Call::Drain(draining)).await?;
    if was_draining != Some(draining) {
        let action = if draining { "drain" } else { "resume" };
        store.log(admin.audit(action, &url)).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}
