use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The wall clock, in milliseconds since 1970, UTC. No tick depends on it.
pub(crate) fn now_ms() -> i64 {
    millis(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
}

pub(crate) const fn millis(time: Duration) -> i64 {
    time.as_millis() as i64
}

pub(crate) const fn days(count: u64) -> Duration {
    Duration::from_hours(24 * count)
}
