use std::error::Error;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tickwright_core::Game;

use super::{Caller, Hooks, Refusal};
use crate::problem::Problem;
use crate::{FinishedMatch, NewPlayer, NewRoom, RoomInfo, Rooms};

const TIME_LIMIT: Duration = Duration::from_secs(10);

type Verdict<'a> = BoxFuture<'a, Result<(), Problem>>;

/// [`Hooks`] as a trait object, whose calls neither hang nor panic.
pub(crate) trait GuardedHooks<G: Game>: Send + Sync {
    fn routes(self: Arc<Self>, rooms: Rooms<G>) -> Router;

    fn create<'a>(&'a self, caller: &'a Caller, room: &'a mut NewRoom<G>) -> Verdict<'a>;

    fn join<'a>(
        &'a self,
        caller: &'a Caller,
        room: &'a RoomInfo,
        player: &'a mut NewPlayer<G>,
    ) -> Verdict<'a>;

    fn finished<'a>(
        &'a self,
        finished: &'a FinishedMatch,
        rooms: &'a Rooms<G>,
    ) -> BoxFuture<'a, Result<(), Box<dyn Error + Send + Sync>>>;
}

#[derive(Debug, PartialEq, thiserror::Error)]
enum Fault {
    #[error("the game's hook panicked")]
    Panicked,
    #[error("the game's hook took over {} seconds", TIME_LIMIT.as_secs())]
    TooSlow,
}

impl<G: Game, H: Hooks<G>> GuardedHooks<G> for H {
    fn routes(self: Arc<Self>, rooms: Rooms<G>) -> Router {
        Hooks::routes(self, rooms)
    }

    fn create<'a>(&'a self, caller: &'a Caller, room: &'a mut NewRoom<G>) -> Verdict<'a> {
        decide("create", async move { Hooks::create(self, caller, room).await }).boxed()
    }

    fn join<'a>(
        &'a self,
        caller: &'a Caller,
        room: &'a RoomInfo,
        player: &'a mut NewPlayer<G>,
    ) -> Verdict<'a> {
        decide("join", async move { Hooks::join(self, caller, room, player).await }).boxed()
    }

    fn finished<'a>(
        &'a self,
        finished: &'a FinishedMatch,
        rooms: &'a Rooms<G>,
    ) -> BoxFuture<'a, Result<(), Box<dyn Error + Send + Sync>>> {
        let call = async move { Hooks::finished(self, finished, rooms).await };
        async move { guard(call).await? }.boxed()
    }
}

/// A hook that fails lets nobody in.
async fn decide(
    hook: &'static str,
    call: impl Future<Output = Result<(), Refusal>>,
) -> Result<(), Problem> {
    let answer = guard(call).await.map_err(|fault| {
        tracing::error!(hook, %fault, "a request was refused");
        match fault {
            Fault::Panicked => Problem::new(StatusCode::INTERNAL_SERVER_ERROR, fault),
            Fault::TooSlow => Problem::new(StatusCode::SERVICE_UNAVAILABLE, fault),
        }
    });
    answer?.map_err(|Refusal(problem)| problem)
}

async fn guard<T>(call: impl Future<Output = T>) -> Result<T, Fault> {
    let answer = tokio::time::timeout(TIME_LIMIT, AssertUnwindSafe(call).catch_unwind()).await;
    answer.map_err(|_| Fault::TooSlow)?.map_err(|_| Fault::Panicked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_hook_has_ten_seconds() {
        let after = |millis| guard(tokio::time::sleep(Duration::from_millis(millis)));
        assert_eq!((after(9_999).await, after(10_001).await), (Ok(()), Err(Fault::TooSlow)));
    }
}
