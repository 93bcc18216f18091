//! Every route, in one place.

use std::sync::Arc;

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use prometheus_client::registry::Registry;
use tickwright_core::Game;
use tickwright_net::GameInfo;

use crate::problem::Problem;
use crate::service::Service;
use crate::{Assets, ServerConfig, origin, rooms};

pub(crate) fn main<G: Game>(
    service: &Arc<Service<G>>,
    config: &ServerConfig,
    assets: Assets,
) -> Router {
    let info = GameInfo::of::<G>();
    let mut router = Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/api/game", get(async move || Json(info)))
        .route("/api/rooms", get(rooms::list::<G>).post(rooms::create::<G>))
        .route("/api/rooms/join", post(rooms::join::<G>))
        .route("/api/rooms/{id}/socket", get(rooms::socket::<G>))
        .with_state(service.clone());
    if config.is_private() {
        router = router.merge(scrape(service));
    }
    router
        .method_not_allowed_fallback(wrong_method)
        .fallback(async move |method: Method, uri: Uri, headers: HeaderMap| {
            assets.respond(&method, &uri, &headers)
        })
        .layer(middleware::from_fn_with_state(config.public_url.clone(), origin::check))
}

/// The routes of the separate address for metrics.
pub(crate) fn metrics<G: Game>(service: &Service<G>) -> Router {
    scrape(service)
        .method_not_allowed_fallback(wrong_method)
        .fallback(async || Problem::not_found("this address serves only /metrics"))
}

fn scrape<G: Game>(service: &Service<G>) -> Router {
    let mut registry = Registry::default();
    service.host.register_metrics(&mut registry);
    let registry = Arc::new(registry);
    let scrape = async move || {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry)
            .expect("writing to a string cannot fail");
        (
            [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
            text,
        )
    };
    Router::new().route("/metrics", get(scrape))
}

async fn wrong_method(method: Method) -> Problem {
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, format!("this path does not take {method}"))
}
