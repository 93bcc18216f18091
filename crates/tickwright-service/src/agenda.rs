use std::time::Duration;

use tokio::sync::Notify;

use crate::clock::{millis, now_ms};
use crate::store::StoreError;

/// How soon work is noticed that another node queued and did not live to do.
const LONGEST_REST: Duration = Duration::from_secs(30);
const REST_AFTER_ERROR: Duration = Duration::from_secs(2);

/// Drives work whose queue is a table, so that it outlasts restarts and is shared between nodes.
#[derive(Default)]
pub(crate) struct Agenda(Notify);

impl Agenda {
    /// Says that something new is due.
    pub(crate) fn wake(&self) {
        self.0.notify_one();
    }

    /// Works until this future is dropped. `next_at` tells when the next item is due, and `work`
    /// claims and does one.
    pub(crate) async fn run<N, W>(&self, what: &str, next_at: impl Fn() -> N, work: impl Fn() -> W)
    where
        N: Future<Output = Result<Option<i64>, StoreError>>,
        W: Future<Output = Result<(), StoreError>>,
    {
        let mut was_failing = false;
        loop {
            let rest = match next_at().await.map(|at| at.map_or(i64::MAX, |at| at - now_ms())) {
                Ok(..=0) => work().await.map(|()| Duration::ZERO),
                Ok(wait) => Ok(Duration::from_millis(wait as u64).min(LONGEST_REST)),
                Err(error) => Err(error),
            };
            if let (false, Err(error)) = (std::mem::replace(&mut was_failing, rest.is_err()), &rest)
            {
                tracing::warn!(%error, "{what} must wait");
            }
            tokio::time::timeout(rest.unwrap_or(REST_AFTER_ERROR), self.0.notified()).await.ok();
        }
    }
}

/// When to try again after this many attempts: in a second, and twice as long each time.
pub(crate) fn retry_at(attempts: u32, longest: Duration) -> i64 {
    now_ms() + millis(longest.min(Duration::from_secs(1 << attempts.saturating_sub(1).min(20))))
}
