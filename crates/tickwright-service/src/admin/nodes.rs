use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tickwright_host::ShardReading;
use utoipa::ToSchema;

use super::Admin;
use crate::calls::{Call, ask};
use crate::clock::now_ms;
use crate::extract::{Body, Segments};
use crate::paging::Page;
use crate::problem::Problem;
use crate::service::{Service, Shared};

/// One server process.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Node {
    /// Its epoch, which changes when it hands its rooms over; 0 for a single server.
    id: i64,
    url: String,
    rules: String,
    draining: bool,
    /// What its `/readyz` says is wrong.
    faults: Vec<String>,
    /// When these readings were taken, in milliseconds since 1970.
    read_at: i64,
    shards: Vec<Shard>,
}

/// One shard. The totals run from when its process started.
#[derive(Serialize, Deserialize, ToSchema)]
struct Shard {
    rooms: usize,
    connections: usize,
    busy_percent: usize,
    ticks: u64,
    dropped_ticks: u64,
    late_inputs: u64,
    /// Wake-ups, and the time that they took.
    iterations: u64,
    iteration_micros: u64,
    /// Updates of running rooms, and the time by which they were late.
    updates: u64,
    lateness_micros: u64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drain {
    draining: bool,
}

impl Node {
    pub(crate) fn of(service: &Service) -> Node {
        let shard = |it: ShardReading| Shard {
            rooms: it.rooms,
            connections: it.connections,
            busy_percent: it.busy_percent,
            ticks: it.ticks,
            dropped_ticks: it.dropped_ticks,
            late_inputs: it.late_inputs,
            iterations: it.iterations.0,
            iteration_micros: it.iterations.1,
            updates: it.lateness.0,
            lateness_micros: it.lateness.1,
        };
        let cluster = service.cluster.as_ref();
        Node {
            id: cluster.map_or(0, |cluster| cluster.epoch()),
            url: cluster.map_or(&service.site, |cluster| &cluster.url).clone(),
            rules: service.rules.to_string(),
            draining: service.host.is_draining(),
            faults: service.faults(),
            read_at: now_ms(),
            shards: service.host.readings().into_iter().map(shard).collect(),
        }
    }
}

/// Lists every node, with its shards.
#[utoipa::path(get, path = "/api/admin/nodes", responses((status = 200, body = Page<Node>)))]
pub(crate) async fn list_nodes(State(service): Shared) -> Json<Page<Node>> {
    let own = Node::of(&service);
    // A node that is cut off can still say so.
    let mut nodes: Vec<Node> = match &service.cluster {
        Some(cluster) => cluster.readings().await.unwrap_or_default(),
        None => Vec::new(),
    };
    nodes.retain(|node| node.id != own.id);
    nodes.push(own);
    nodes.sort_by(|a, b| (&a.url, a.id).cmp(&(&b.url, b.id)));
    Json(Page::whole(nodes))
}

/// Has a node take no new rooms, and hand over or finish those that it has; or has it resume.
#[utoipa::path(put, path = "/api/admin/nodes/{id}/drain", request_body = Drain,
    responses((status = 204)))]
pub(crate) async fn drain_node(
    State(service): Shared,
    admin: Admin,
    Segments(id): Segments<i64>,
    Body(Drain { draining }): Body<Drain>,
) -> Result<StatusCode, Problem> {
    let url = match &service.cluster {
        Some(cluster) => cluster.peers.url(id),
        None => (id == 0).then(|| service.site.clone()),
    };
    let url = url.ok_or_else(|| Problem::not_found("there is no such node"))?;
    ask::<()>(&service, Some(id), Call::Drain(draining)).await?;
    service.store.log(admin.deed(if draining { "drain" } else { "resume" }, &url)).await?;
    Ok(StatusCode::NO_CONTENT)
}
