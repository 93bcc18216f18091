//! Calls to the game's hooks that neither hang nor panic.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use axum::http::StatusCode;
use futures_util::FutureExt;

use super::Refusal;
use crate::problem::Problem;

pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the game's hook panicked")]
    Panicked,
    #[error("the game's hook took over {} seconds", TIME_LIMIT.as_secs())]
    TooSlow,
}

/// A hook that fails lets nobody in.
pub(crate) async fn decide<T>(
    hook: &'static str,
    call: impl Future<Output = Result<T, Refusal>>,
) -> Result<T, Problem> {
    let answer = guard(call).await.map_err(|fault| {
        tracing::error!(hook, %fault, "a request was refused");
        match fault {
            Fault::Panicked => Problem::new(StatusCode::INTERNAL_SERVER_ERROR, fault),
            Fault::TooSlow => Problem::unavailable(fault),
        }
    });
    answer?.map_err(|Refusal(problem)| problem)
}

pub(crate) async fn guard<T>(call: impl Future<Output = T>) -> Result<T, Fault> {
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
