//! `/api/admin`: what administrators see and do.

mod administrator;
mod assets;
mod nodes;
mod players;
mod records;
mod rooms;

use std::sync::Arc;

use axum::middleware::from_fn;
use utoipa_axum::router::OpenApiRouter;

use crate::accounts::Revoker;
use crate::mail::Mailer;
use crate::node::Node;
use crate::store::Store;

/// Every route under `/api/admin`, behind one check of the caller so that none can forget it.
pub(crate) fn routes(
    node: Arc<Node>,
    store: Arc<Store>,
    mailer: Arc<Mailer>,
    revoker: Revoker,
) -> OpenApiRouter {
    rooms::routes(node.rooms.clone(), store.clone())
        .merge(nodes::routes(node, store.clone()))
        .merge(players::routes(store.clone(), revoker))
        .merge(records::routes(store.clone(), mailer))
        .merge(assets::routes(store))
        .route_layer(from_fn(administrator::require_administrator))
}
