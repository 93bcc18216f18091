//! Calls to the game's hooks that neither hang nor panic.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_util::FutureExt;

use crate::model::{Error, ErrorKind, Refusal};

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Why a hook gave no answer.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum HookError {
    #[error("the game's hook panicked")]
    Panicked,
    #[error("the game's hook took over {} seconds", TIME_LIMIT.as_secs())]
    TooSlow,
}

/// Calls a hook that allows or refuses a request. One that fails lets nobody in.
pub(super) async fn decide<T>(
    hook: &'static str,
    call: impl Future<Output = Result<T, Refusal>>,
) -> Result<T, Error> {
    let answer = guard(call).await.map_err(|error| {
        tracing::error!(hook, %error, "a request was refused");
        match error {
            HookError::Panicked => Error::new(ErrorKind::Internal, error),
            HookError::TooSlow => Error::unavailable(error),
        }
    });
    answer?.map_err(|Refusal(error)| error)
}

/// Calls a hook, and turns its panicking or taking too long into an error.
pub(super) async fn guard<T>(call: impl Future<Output = T>) -> Result<T, HookError> {
    let answer = tokio::time::timeout(TIME_LIMIT, AssertUnwindSafe(call).catch_unwind()).await;
    answer.map_err(|_| HookError::TooSlow)?.map_err(|_| HookError::Panicked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_hook_has_ten_seconds() {
        let after = |millis| guard(tokio::time::sleep(Duration::from_millis(millis)));
        assert_eq!((after(9_999).await, after(10_001).await), (Ok(()), Err(HookError::TooSlow)));
    }
}
