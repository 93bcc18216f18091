//! Where a game's own server code joins in.

mod caller;
mod guarded;

use std::error::Error;
use std::sync::Arc;

use axum::Router;
use axum::response::{IntoResponse, Response};
use tickwright_core::Game;

pub use caller::{Caller, Identity, SignedIn};
pub(crate) use guarded::{TIME_LIMIT, decide, guard};

use crate::problem::Problem;
use crate::{FinishedMatch, NewPlayer, NewRoom, RoomInfo, Rooms};

/// A game's own server code. Every method has a default, and may be written as an `async fn`.
///
/// Hooks run beside the HTTP routes and never on a shard, so a slow one delays no tick. One that
/// panics, or takes over 10 seconds, has failed.
#[allow(unused_variables)]
pub trait Hooks<G: Game>: Send + Sync + 'static {
    /// Whether players may register here with a name and a password. A game that has accounts of
    /// its own turns this off, and gives [`identify`](Hooks::identify).
    fn passwords(&self) -> bool {
        true
    }

    /// Routes to serve on the game's address. They are tried first, so a route that a later
    /// release adds cannot clash with one. Every other path is the engine's, whatever fallback
    /// the router has.
    fn routes(self: Arc<Self>, rooms: Rooms<G>) -> Router {
        Router::new()
    }

    /// Says whom the game's own accounts take the caller for, by a cookie or a header. With `None`
    /// they are a guest. It is asked at a one-click sign-in, and at each refresh of that: another
    /// answer or a [refusal](Refusal::new) then signs them out.
    fn identify(
        &self,
        caller: &Caller,
    ) -> impl Future<Output = Result<Option<Identity>, Refusal>> + Send {
        async { Ok(None) }
    }

    /// Allows, changes or refuses a room that a player asks for. [`join`](Hooks::join) is then
    /// asked about that player.
    fn create(
        &self,
        caller: &Caller,
        room: &mut NewRoom<G>,
    ) -> impl Future<Output = Result<(), Refusal>> + Send {
        async { Ok(()) }
    }

    /// Allows or refuses a seat, or a place in the queue for one, and may name the player or change
    /// their options. The room can still turn out to be full. A player who returns with a ticket is
    /// not asked about again.
    fn join(
        &self,
        caller: &Caller,
        room: &RoomInfo,
        player: &mut NewPlayer<G>,
    ) -> impl Future<Output = Result<(), Refusal>> + Send {
        async { Ok(()) }
    }

    /// Hears of a match once it is verified and stored.
    ///
    /// It is called until it succeeds, across restarts. A crash can repeat a call that succeeded,
    /// so use the match's id to act once.
    fn finished(
        &self,
        finished: &FinishedMatch,
        rooms: &Rooms<G>,
    ) -> impl Future<Output = Result<(), Box<dyn Error + Send + Sync>>> + Send {
        async { Ok(()) }
    }
}

/// The hooks of a game that has none.
pub(crate) struct NoHooks;

impl<G: Game> Hooks<G> for NoHooks {}

/// A no, with a reason that the player is shown. A route can answer with one too.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.detail())]
pub struct Refusal(pub(crate) Problem);

impl Refusal {
    /// Answers 403 with `reason`.
    pub fn new(reason: impl Into<String>) -> Refusal {
        Refusal(Problem::forbidden(reason.into()))
    }

    /// Answers 503 with `reason`, for when asking again later may work.
    pub fn unavailable(reason: impl Into<String>) -> Refusal {
        Refusal(Problem::unavailable(reason.into()))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        self.0.into_response()
    }
}
