//! Gives each feature its handles, and joins their routes. Those of the API also give its OpenAPI
//! description.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::uri::PathAndQuery;
use axum::http::{Method, Uri, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::Redirect;
use axum::routing::get;
use axum::{Extension, Router};
use serde_json::json;
use utoipa_axum::router::OpenApiRouter;

use super::config::ServerConfig;
use super::parts::Parts;
use crate::accounts::{self, AccessTokens, Accounts, AllSavedData, Authenticator, Hasher};
use crate::chat::{self, ChatRoutes};
use crate::events::{self, EventsRoute};
use crate::groups::Groups;
use crate::http::{
    self, AllowedOrigins, Networks, Origins, PolicySettings, Proxies, SecurityHeaders, Site,
};
use crate::lobbies::{self, Lobbies};
use crate::matchmaking::{self, Matchmaking};
use crate::model::{Error, ErrorKind, GroupKind};
use crate::node::{self, Node};
use crate::pages::{self, Pages};
use crate::rooms::{self, RoomRoutes, SocketRoute};
use crate::{admin, media, results};

/// What stands in front of every route of the main address.
pub(super) struct Guards {
    proxies: Proxies,
    allowed: AllowedOrigins,
    security: SecurityHeaders,
}

impl Guards {
    pub(super) fn new(
        config: &ServerConfig,
        site: &Site,
        proxies: Networks,
        webtransport_sources: Option<String>,
    ) -> Result<Guards, String> {
        let allowed = AllowedOrigins::parse(&config.allowed_origins)?;
        let policy = PolicySettings {
            replacement: config.content_security_policy.as_deref(),
            additions: &config.content_security_policy_additions,
            allowed: &allowed,
            is_cluster: config.is_cluster(),
            webtransport_sources,
        };
        let security = SecurityHeaders::new(site, policy)?;
        Ok(Guards { proxies: Proxies(proxies), allowed, security })
    }
}

/// The routes of the main address: the game's own, then the engine's, all behind the guards.
pub(super) fn main_router(parts: &Parts, config: &ServerConfig, guards: Guards) -> Router {
    let Guards { proxies, allowed, security } = guards;
    let tokens = AccessTokens::new(&parts.secret, config.access_token_lifetime);
    let (api, description) = api(parts, config, tokens.clone()).split_for_parts();
    let description = Bytes::from(json!(http::complete_description(description)).to_string());
    let describe = async || ([(header::CONTENT_TYPE, "application/json")], description);
    let pages = Pages {
        rules: parts.rules.clone(),
        assets: parts.assets,
        store: parts.store.clone(),
        site: parts.site.clone(),
        has_node_paths: parts.node.url.starts_with(&format!("{}/", parts.site.url())),
    };
    let mut engine = api.route("/api/openapi.json", get(describe)).merge(pages::routes(pages));
    if config.is_private() {
        engine = engine.merge(node::metrics_route(&parts.node));
    }

    let saved_data = AllSavedData::new(parts.store.clone(), parts.coordinator.clone());
    let authenticator = Authenticator { tokens, store: parts.store.clone(), saved_data, proxies };
    let origins =
        Origins { site: parts.site.clone(), coordinator: parts.coordinator.clone(), allowed };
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

/// The routes of the address for plain HTTP, which sends every request to the same path of `site`.
pub(super) fn redirect_router(site: &Site) -> Router {
    let origin = site.origin.clone();
    Router::new().fallback(async move |uri: Uri| {
        let path = uri.path_and_query().map(PathAndQuery::as_str);
        let path = path.filter(|path| path.starts_with('/')).unwrap_or("/");
        Redirect::permanent(&format!("{origin}{path}"))
    })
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
    let room_routes =
        RoomRoutes { rooms: rooms.clone(), hooks: game.clone(), limits: limits.clone() };
    let socket = SocketRoute {
        rules: parts.rules.clone(),
        host: game.host().clone(),
        coordinator: coordinator.clone(),
        secret: secret.clone(),
        limits: limits.clone(),
        is_cluster: config.is_cluster(),
        offers: parts.offers.clone(),
        has_hooks: config.host.reviews_options,
    };
    let groups = |kind| Groups {
        kind,
        store: store.clone(),
        coordinator: coordinator.clone(),
        secret: secret.clone(),
        hooks: game.clone(),
        limits: limits.clone(),
    };
    let matchmaking = Matchmaking {
        tickets: parts.tickets.clone(),
        parties: groups(GroupKind::Party),
        rooms: rooms.clone(),
    };
    let lobbies = Lobbies { groups: groups(GroupKind::Lobby), rooms: rooms.clone() };
    let chat = ChatRoutes { rooms: rooms.clone(), hook: game.clone(), limits: limits.clone() };
    let events = EventsRoute {
        coordinator: coordinator.clone(),
        store: store.clone(),
        tickets: parts.tickets.clone(),
        limits: limits.clone(),
    };
    node::routes(node.clone(), parts.info.clone())
        .merge(accounts::routes(accounts))
        .merge(rooms::routes(room_routes))
        .merge(rooms::socket_route(socket))
        .merge(results::routes(store.clone(), &parts.site))
        .merge(matchmaking::routes(matchmaking))
        .merge(lobbies::routes(lobbies))
        .merge(chat::routes(chat))
        .merge(events::routes(events))
        .merge(media::routes(store.clone()))
        .merge(admin::routes(node.clone(), store.clone(), mailer.clone(), revoker.clone()))
}

async fn wrong_method(method: Method) -> Error {
    Error::new(ErrorKind::MethodNotAllowed, format!("this path does not take {method}"))
}
