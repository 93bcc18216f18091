//! Finished matches: how they are verified, rated and stored, and the routes that show them.

mod hook_deliveries;
mod matches;
mod standings;
mod verified;
mod writer;

use std::sync::Arc;

use utoipa_axum::router::OpenApiRouter;

pub(crate) use hook_deliveries::{FinishedHook, HookDeliveries};
pub use hook_deliveries::{FinishedMatch, MatchPlayer};
pub(crate) use matches::find_match;
pub(crate) use writer::{ResultWriter, Verifier};

use crate::http::Site;
use crate::store::Store;

/// The routes of matches, replays, profiles and the leaderboard.
pub(crate) fn routes(store: Arc<Store>, site: &Site) -> OpenApiRouter {
    matches::routes(store.clone(), site.game).merge(standings::routes(store))
}
