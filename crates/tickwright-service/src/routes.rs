//! Every route, in one place. Those of the API also give its OpenAPI description.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{Method, StatusCode, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::get;
use axum::{Extension, Json, Router};
use prometheus_client::registry::Registry;
use tickwright_net::GameInfo;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::accounts::{email, me, sign_in};
use crate::competition::{queue, standings};
use crate::problem::Problem;
use crate::service::{Service, Shared};
use crate::{ServerConfig, admin, guard, matches, media, openapi, page, rooms};

type Api = OpenApiRouter<Arc<Service>>;

pub(crate) fn main(service: &Arc<Service>, config: &ServerConfig) -> Router {
    let administration =
        administration().route_layer(from_fn_with_state(service.clone(), admin::admit));
    let (api, description) = play().merge(accounts()).merge(administration).split_for_parts();
    let description = Bytes::from(serde_json::json!(openapi::complete(description)).to_string());
    let describe = async || ([(header::CONTENT_TYPE, "application/json")], description);
    let mut router = api
        .route("/api/openapi.json", get(describe))
        .route("/admin", get(page::console))
        .route("/admin/", get(page::console))
        .route("/admin/{*screen}", get(page::console))
        .route("/mail/{link}", get(page::console))
        .route("/replay", get(page::dropped_replay))
        .route("/replay/{id}", get(page::stored_replay))
        .route("/viewer/{rules}/{*path}", get(page::viewer_file))
        .fallback(page::fallback)
        .with_state(service.clone());
    if config.is_private() {
        router = router.merge(scrape(service));
    }
    (service.game.routes(service.clone()))
        .fallback_service(router.method_not_allowed_fallback(wrong_method))
        .layer(Extension(service.clone()))
        .layer(from_fn(guard::finish_writes))
        .layer(from_fn_with_state(service.clone(), guard::check_origin))
        .layer(from_fn_with_state(service.clone(), guard::secure))
}

/// The routes of the separate address for metrics.
pub(crate) fn metrics(service: &Service) -> Router {
    scrape(service)
        .method_not_allowed_fallback(wrong_method)
        .fallback(async || Problem::not_found("this address serves only /metrics"))
}

fn play() -> Api {
    Api::new()
        .routes(routes!(check_health))
        .routes(routes!(check_readiness))
        .routes(routes!(show_game))
        .routes(routes!(rooms::list_rooms, rooms::create_room))
        .routes(routes!(rooms::join_room))
        .routes(routes!(rooms::socket::socket))
        .routes(routes!(rooms::show_invitation))
        .routes(routes!(matches::list_matches))
        .routes(routes!(matches::show_match))
        .routes(routes!(matches::download_replay))
        .routes(routes!(queue::join_queue, queue::show_queue, queue::leave_queue))
        .routes(routes!(standings::list_leaders))
        .routes(routes!(standings::show_player))
        .routes(routes!(matches::list_player_matches))
        .routes(routes!(media::list_assets))
        .routes(routes!(media::download_asset))
}

fn accounts() -> Api {
    Api::new()
        .routes(routes!(sign_in::methods))
        .routes(routes!(sign_in::guest))
        .routes(routes!(sign_in::register))
        .routes(routes!(sign_in::login))
        .routes(routes!(sign_in::refresh))
        .routes(routes!(sign_in::logout))
        .routes(routes!(email::verify_email))
        .routes(routes!(email::forgot_password))
        .routes(routes!(email::reset_password))
        .routes(routes!(me::show_me, me::delete_me))
        .routes(routes!(me::change_password))
        .routes(routes!(email::change_email))
        .routes(routes!(me::list_sign_ins))
        .routes(routes!(me::end_sign_in))
        .routes(routes!(matches::list_my_matches))
}

fn administration() -> Api {
    Api::new()
        .routes(routes!(admin::nodes::list_nodes))
        .routes(routes!(admin::nodes::drain_node))
        .routes(routes!(admin::rooms::list_all_rooms))
        .routes(routes!(admin::rooms::inspect_room, admin::rooms::close_room))
        .routes(routes!(admin::players::search_players))
        .routes(routes!(admin::players::ban_player, admin::players::unban_player))
        .routes(routes!(admin::records::list_desyncs))
        .routes(routes!(admin::records::list_mail))
        .routes(routes!(admin::records::retry_mail))
        .routes(routes!(admin::records::list_log))
        .routes(routes!(media::upload_asset, media::remove_asset))
}

fn scrape(service: &Service) -> Router {
    let mut registry = Registry::default();
    service.host.register_metrics(&mut registry);
    service.registrar.register_metrics(&mut registry);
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

/// Answers while the process does.
#[utoipa::path(get, path = "/healthz", responses((status = 200, body = String)))]
async fn check_health() -> &'static str {
    "ok\n"
}

/// Answers 503, with what is wrong, while new players should be sent elsewhere.
#[utoipa::path(get, path = "/readyz", responses((status = 200, body = String)))]
async fn check_readiness(State(service): Shared) -> Result<&'static str, Problem> {
    // Anyone may ask, and what follows the first cause can name hosts and paths.
    let gist = |fault: &String| Vec::from_iter(fault.split(": ").take(2)).join(": ");
    match Vec::from_iter(service.faults().iter().map(gist)).join("; ") {
        faults if faults.is_empty() => Ok("ready\n"),
        faults => Err(Problem::unavailable(faults)),
    }
}

/// Gives the game's name, rules id, tick rate, seats and controls.
#[utoipa::path(get, path = "/api/game", responses((status = 200, body = Object)))]
async fn show_game(State(service): Shared) -> Json<GameInfo> {
    Json(service.info.clone())
}

async fn wrong_method(method: Method) -> Problem {
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, format!("this path does not take {method}"))
}
