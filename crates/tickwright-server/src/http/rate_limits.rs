//! How often something may be asked for.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::model::{Error, ErrorKind};

/// What is counted.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Guests,
    Registrations,
    Passwords,
    PasswordsOfAccount,
    PasswordsOfAccountFromAddress,
    Refreshes,
    Mail,
    MailToAddress,
    Rooms,
    Seats,
    Desyncs,
    GroupChanges,
    Messages,
    Reports,
    SocketMessages,
}

/// How much of something one key is allowed.
struct Allowance {
    /// How many may come at once.
    burst: u32,
    /// The time until one more may.
    seconds: u64,
    /// What is counted, in words.
    what: &'static str,
}

/// The allowances, in the order of [`Limit`]. Those of an address let four classes start together.
const ALLOWANCES: [Allowance; 15] = [
    Allowance { burst: 240, seconds: 5, what: "new guests from this address" },
    Allowance { burst: 120, seconds: 20, what: "registrations from this address" },
    Allowance { burst: 120, seconds: 6, what: "passwords tried from this address" },
    Allowance { burst: 40, seconds: 2, what: "passwords tried for this account" },
    // Too slow for a few addresses to spend an account's allowance, and so lock its owner out.
    Allowance { burst: 20, seconds: 6, what: "passwords tried for this account from this address" },
    Allowance { burst: 600, seconds: 1, what: "refreshes and sign-outs from this address" },
    Allowance { burst: 120, seconds: 300, what: "mails asked for from this address" },
    Allowance { burst: 5, seconds: 900, what: "mails to that address" },
    Allowance { burst: 120, seconds: 2, what: "new rooms from this address" },
    Allowance { burst: 600, seconds: 1, what: "seats asked for from this address" },
    Allowance { burst: 20, seconds: 1, what: "desync reports" },
    Allowance { burst: 120, seconds: 1, what: "changes to a party, a lobby or mutes" },
    Allowance { burst: 10, seconds: 2, what: "messages" },
    Allowance { burst: 10, seconds: 60, what: "reports" },
    Allowance { burst: 60, seconds: 1, what: "messages on events sockets" },
];

/// For each allowance, when each bucket that has been used will be full again.
#[derive(Default)]
pub(super) struct Buckets([Mutex<HashMap<u64, Instant>>; ALLOWANCES.len()]);

impl Allowance {
    /// Takes one from a bucket that will be full at `full_at`, or gives the time until it has one.
    /// The bucket holds `scale` times as many as usual, and fills as many times as fast.
    fn take(&self, scale: u32, full_at: &mut Instant, now: Instant) -> Result<(), Duration> {
        let period = Duration::from_secs(self.seconds) / scale;
        let debt = full_at.saturating_duration_since(now) + period;
        let wait = debt.saturating_sub(period * scale * self.burst);
        if !wait.is_zero() {
            return Err(wait);
        }
        *full_at = now + debt;
        Ok(())
    }
}

impl Buckets {
    /// Counts one against `bucket`, which has `scale` times the usual allowance.
    pub(super) fn take(&self, limit: Limit, bucket: u64, scale: u32) -> Result<(), Error> {
        let allowance = &ALLOWANCES[limit as usize];
        let mut buckets = self.0[limit as usize].lock();
        let now = Instant::now();
        let Err(wait) = allowance.take(scale, buckets.entry(bucket).or_insert(now), now) else {
            return Ok(());
        };

        let Allowance { burst, seconds, what } = allowance;
        let burst = burst.saturating_mul(scale);
        let wait = wait.as_secs() + 1;
        let limit = format!("the limit is {burst}, then {scale} every {seconds} s");
        let message = format!("too many {what}: {limit}; try again in {wait} s");
        Err(Error { kind: ErrorKind::RateLimited, message, retry_seconds: Some(wait) })
    }

    /// Forgets the buckets that are full again.
    pub(super) fn forget_idle(&self) {
        let now = Instant::now();
        for buckets in &self.0 {
            let mut buckets = buckets.lock();
            buckets.retain(|_, full_at| *full_at > now);
            buckets.shrink_to_fit();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_one_each_period_and_idle_time_is_not_saved_up() {
        let allowance = Allowance { burst: 3, seconds: 10, what: "" };
        let start = Instant::now();
        let mut full_at = start;
        let mut wait_at = |seconds| {
            let taken = allowance.take(1, &mut full_at, start + Duration::from_secs(seconds));
            taken.err().map_or(0, |wait| wait.as_secs())
        };
        assert_eq!([0, 0, 0, 0, 4, 10, 10].map(&mut wait_at), [0, 0, 0, 10, 6, 0, 10]);
        assert_eq!([1000; 4].map(&mut wait_at), [0, 0, 0, 10]);
    }
}
