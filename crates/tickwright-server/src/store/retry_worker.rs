use std::time::Duration;

use tickwright_host::Outage;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::error::StoreError;
use crate::clock::{millis, now_ms};

/// How soon work is noticed that another node queued and did not live to do.
const LONGEST_SLEEP: Duration = Duration::from_secs(30);
const SLEEP_AFTER_ERROR: Duration = Duration::from_secs(2);

/// Drives work whose queue is a table, so that it outlasts restarts and is shared between nodes.
#[derive(Default)]
pub(crate) struct RetryWorker {
    woken: Notify,
    outage: Outage,
}

impl RetryWorker {
    /// Says that something new is due.
    pub(crate) fn wake(&self) {
        self.woken.notify_one();
    }

    /// Works until this future is dropped. `next_at` tells when the next item is due, and `work`
    /// claims and does one. The log calls the work `what`.
    pub(crate) async fn run<N, W>(&self, what: &str, next_at: impl Fn() -> N, work: impl Fn() -> W)
    where
        N: Future<Output = Result<Option<i64>, StoreError>>,
        W: Future<Output = Result<(), StoreError>>,
    {
        loop {
            let step = match next_at().await.map(time_until) {
                Ok(Duration::ZERO) => work().await.map(|()| Duration::ZERO),
                not_due => not_due,
            };
            let sleep = match step {
                Ok(sleep) => {
                    self.outage.end();
                    sleep
                }
                Err(error) => {
                    if self.outage.begin(&error) {
                        tracing::warn!(%error, "{what} must wait");
                    }
                    SLEEP_AFTER_ERROR
                }
            };
            timeout(sleep, self.woken.notified()).await.ok();
        }
    }
}

/// When to try again after this many attempts: in a second, and twice as long each time.
pub(crate) fn retry_at(attempts: u32, longest: Duration) -> i64 {
    let doublings = attempts.saturating_sub(1).min(20);
    let wait = Duration::from_secs(1 << doublings).min(longest);
    now_ms() + millis(wait)
}

fn time_until(due_at: Option<i64>) -> Duration {
    let Some(due_at) = due_at else { return LONGEST_SLEEP };
    let wait_ms = u64::try_from(due_at - now_ms()).unwrap_or(0);
    Duration::from_millis(wait_ms).min(LONGEST_SLEEP)
}
