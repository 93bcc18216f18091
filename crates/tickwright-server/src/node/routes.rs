//! The routes that say what a server runs, and how it is doing.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use prometheus_client::registry::Registry;
use tickwright_net::GameInfo;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::status::Node;
use crate::coordination::LocalNode;
use crate::model::Error;

pub(crate) fn routes(node: Arc<Node>, game: GameInfo) -> OpenApiRouter {
    let game = OpenApiRouter::new().routes(routes!(show_game)).with_state(Arc::new(game));
    OpenApiRouter::new()
        .routes(routes!(check_health))
        .routes(routes!(check_readiness))
        .with_state(node)
        .merge(game)
}

/// The route `/metrics`.
pub(crate) fn metrics_route(node: &Node) -> Router {
    let mut registry = Registry::default();
    node.host().register_metrics(&mut registry);
    node.results.ended.register_metrics(&mut registry);
    Router::new().route("/metrics", get(show_metrics)).with_state(Arc::new(registry))
}

/// Answers while the process does.
#[utoipa::path(get, path = "/healthz", responses((status = 200, body = String)))]
async fn check_health() -> &'static str {
    "ok\n"
}

/// Answers 503, with what is wrong, while new players should be sent elsewhere.
#[utoipa::path(get, path = "/readyz", responses((status = 200, body = String)))]
async fn check_readiness(State(node): State<Arc<Node>>) -> Result<&'static str, Error> {
    let outages: Vec<String> = node.outages().iter().map(|outage| public_part(outage)).collect();
    if !outages.is_empty() {
        return Err(Error::unavailable(outages.join("; ")));
    }
    Ok("ready\n")
}

/// Gives the game's name, rules id, tick rate, seats and controls.
#[utoipa::path(get, path = "/api/game", responses((status = 200, body = Object)))]
async fn show_game(State(game): State<Arc<GameInfo>>) -> Json<GameInfo> {
    Json(GameInfo::clone(&game))
}

async fn show_metrics(State(registry): State<Arc<Registry>>) -> impl IntoResponse {
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry)
        .expect("writing to a string cannot fail");
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, content_type)], text)
}

/// An outage and its first cause. Anyone may ask, and what follows can name hosts and paths.
fn public_part(outage: &str) -> String {
    let parts: Vec<&str> = outage.split(": ").take(2).collect();
    parts.join(": ")
}
