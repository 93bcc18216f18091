//! Every route, in one place.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{Method, StatusCode, header};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use prometheus_client::registry::Registry;
use tickwright_core::Game;
use tickwright_net::GameInfo;

use crate::problem::Problem;
use crate::service::{Service, Shared};
use crate::{Rooms, ServerConfig, matches, origin, page, rooms};

pub(crate) fn main<G: Game>(service: &Arc<Service<G>>, config: &ServerConfig) -> Router {
    let info = GameInfo::of::<G>();
    let mut router = Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(ready::<G>))
        .route("/api/game", get(async move || Json(info)))
        .route("/api/rooms", get(rooms::list::<G>).post(rooms::create::<G>))
        .route("/api/rooms/join", post(rooms::join::<G>))
        .route("/api/rooms/{id}/socket", get(rooms::socket::<G>))
        .route("/api/invitations/{code}", get(rooms::preview::<G>))
        .route("/api/matches", get(matches::list::<G>))
        .route("/api/matches/{id}", get(matches::show::<G>))
        .route("/api/matches/{id}/replay", get(matches::replay::<G>))
        .route("/replay", get(page::dropped_replay::<G>))
        .route("/replay/{id}", get(page::stored_replay::<G>))
        .route("/viewer/{rules}/{*path}", get(page::viewer_file::<G>))
        .fallback(page::fallback::<G>)
        .with_state(service.clone());
    if config.is_private() {
        router = router.merge(scrape(service));
    }
    router = router.method_not_allowed_fallback(wrong_method);
    if let Some(hooks) = service.hooks.clone() {
        router = hooks.routes(Rooms(service.clone())).fallback_service(router);
    }
    router.layer(middleware::from_fn_with_state(config.public_url.clone(), origin::check))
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

async fn ready<G: Game>(State(service): Shared<G>) -> Result<&'static str, Problem> {
    match service.faults().join("; ") {
        faults if faults.is_empty() => Ok("ready\n"),
        faults => Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, faults)),
    }
}

async fn wrong_method(method: Method) -> Problem {
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, format!("this path does not take {method}"))
}
