//! Gives each feature its handles, and joins their routes. Those of the API also give its OpenAPI
//! description.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::{Method, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::get;
use axum::{Extension, Router};
use serde_json::json;
use utoipa_axum::router::OpenApiRouter;

use super::config::ServerConfig;
use super::parts::Parts;
use crate::accounts::{self, AccessTokens, Accounts, Authenticator, Hasher};
use crate::http::{self, Origins, Proxies, SecurityHeaders};
use crate::matchmaking::{self, Queue, QueueRoutes};
use crate::model::{Error, ErrorKind};
use crate::node::{self, Node};
use crate::pages::{self, Pages};
use crate::rooms::{self, RoomRoutes, SocketRoute};
use crate::{admin, media, results};

/// The routes of the main address: the game's own, then the engine's, all behind the guards.
pub(super) fn main_router(
    parts: &Parts,
    config: &ServerConfig,
    proxies: Proxies,
    security: SecurityHeaders,
) -> Router {
    let tokens = AccessTokens::new(&parts.secret, config.access_token_lifetime);
    let (api, description) = api(parts, config, tokens.clone()).split_for_parts();
    let description = Bytes::from(json!(http::complete_description(description)).to_string());
    let describe = async || ([(header::CONTENT_TYPE, "application/json")], description);
    let pages =
        Pages { rules: parts.rules.clone(), assets: parts.assets, store: parts.store.clone() };
    let mut engine = api.route("/api/openapi.json", get(describe)).merge(pages::routes(pages));
    if config.is_private() {
        engine = engine.merge(node::metrics_route(&parts.node));
    }

    let authenticator = Authenticator { tokens, store: parts.store.clone(), proxies };
    let origins = Origins { site: parts.site.clone(), coordinator: parts.coordinator.clone() };
    let game = parts.game.routes(parts.rooms.clone());
    game.fallback_service(engine.method_not_allowed_fallback(wrong_method))
        .layer(Extension(Arc::new(authenticator)))
        .layer(from_fn(http::finish_writes))
        .layer(from_fn_with_state(Arc::new(origins), http::check_origin))
        .layer(from_fn_with_state(security, http::add_security_headers))
}

/// The routes of the separate address for metrics.
pub(super) fn metrics_router(node: &Node) -> Router {
    node::metrics_route(node)
        .method_not_allowed_fallback(wrong_method)
        .fallback(async || Error::not_found("this address serves only /metrics"))
}

fn api(parts: &Parts, config: &ServerConfig, tokens: AccessTokens) -> OpenApiRouter {
    let Parts { game, store, secret, coordinator, limits, mailer, revoker, rooms, node, .. } =
        parts;
    let accounts = Accounts {
        site: parts.site.clone(),
        store: store.clone(),
        secret: secret.clone(),
        tokens,
        hasher: Hasher::beside(config.host.shards.get()),
        limits: limits.clone(),
        mailer: mailer.clone(),
        revoker: revoker.clone(),
        hook: game.clone(),
    };
    let room_routes = RoomRoutes {
        game: parts.info.clone(),
        rooms: rooms.clone(),
        hooks: game.clone(),
        limits: limits.clone(),
    };
    let socket = SocketRoute {
        rules: parts.rules.clone(),
        host: game.host().clone(),
        coordinator: coordinator.clone(),
        secret: secret.clone(),
        limits: limits.clone(),
        is_cluster: config.is_cluster(),
        has_hooks: config.host.reviews_options,
    };
    let queue = QueueRoutes {
        queue: Queue(coordinator.clone()),
        rooms: rooms.clone(),
        hooks: game.clone(),
        limits: limits.clone(),
        has_bot: parts.info.has_bot,
    };
    node::routes(node.clone(), parts.info.clone())
        .merge(accounts::routes(accounts))
        .merge(rooms::routes(room_routes))
        .merge(rooms::socket_route(socket))
        .merge(results::routes(store.clone(), &parts.site))
        .merge(matchmaking::routes(queue))
        .merge(media::routes(store.clone()))
        .merge(admin::routes(node.clone(), store.clone(), mailer.clone(), revoker.clone()))
}

async fn wrong_method(method: Method) -> Error {
    Error::new(ErrorKind::MethodNotAllowed, format!("this path does not take {method}"))
}
