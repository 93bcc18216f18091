use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::model::{Error, ErrorKind};

/// Keys are hashed into this many buckets for each limit, which bounds the memory that a flood of
/// addresses can take. The hash is keyed, so nobody can aim at another's.
const BUCKETS: u64 = 1 << 18;

/// What is counted.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Guests,
    Registrations,
    Passwords,
    PasswordsOfAccount,
    Refreshes,
    Mail,
    MailToAddress,
    Rooms,
    Seats,
    Desyncs,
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

/// The allowances, in the order of [`Limit`].
const ALLOWANCES: [Allowance; 10] = [
    Allowance { burst: 30, seconds: 10, what: "new guests from this address" },
    Allowance { burst: 10, seconds: 120, what: "registrations from this address" },
    Allowance { burst: 20, seconds: 6, what: "passwords tried from this address" },
    // Faster than a few addresses can spend it, or they could lock its owner out.
    Allowance { burst: 40, seconds: 2, what: "passwords tried for this account" },
    Allowance { burst: 240, seconds: 1, what: "refreshes and sign-outs from this address" },
    Allowance { burst: 10, seconds: 300, what: "mails asked for from this address" },
    Allowance { burst: 5, seconds: 900, what: "mails to that address" },
    Allowance { burst: 30, seconds: 2, what: "new rooms from this address" },
    Allowance { burst: 120, seconds: 1, what: "seats asked for from this address" },
    Allowance { burst: 20, seconds: 1, what: "desync reports" },
];

/// The rate limits of one node.
pub(crate) struct RateLimits {
    are_on: bool,
    /// For each allowance, when each bucket that has been used will be full again.
    full_at: [Mutex<HashMap<u64, Instant>>; ALLOWANCES.len()],
    hasher: RandomState,
}

impl Allowance {
    /// Takes one from a bucket that will be full at `full_at`, or gives the time until it has one.
    fn take(&self, full_at: &mut Instant, now: Instant) -> Result<(), Duration> {
        let period = Duration::from_secs(self.seconds);
        let debt = full_at.saturating_duration_since(now) + period;
        let wait = debt.saturating_sub(period * self.burst);
        if !wait.is_zero() {
            return Err(wait);
        }
        *full_at = now + debt;
        Ok(())
    }
}

impl RateLimits {
    pub(crate) fn new(are_on: bool) -> RateLimits {
        RateLimits { are_on, full_at: Default::default(), hasher: RandomState::new() }
    }

    /// Counts one against `key`.
    pub(crate) fn count(&self, limit: Limit, key: impl Hash) -> Result<(), Error> {
        if !self.are_on {
            return Ok(());
        }
        let allowance = &ALLOWANCES[limit as usize];
        let bucket = self.hasher.hash_one(key) % BUCKETS;
        let mut buckets = self.full_at[limit as usize].lock();
        let now = Instant::now();
        let Err(wait) = allowance.take(buckets.entry(bucket).or_insert(now), now) else {
            return Ok(());
        };

        let Allowance { burst, seconds, what } = allowance;
        let wait = wait.as_secs() + 1;
        let limit = format!("the limit is {burst}, then one every {seconds} s");
        let message = format!("too many {what}: {limit}; try again in {wait} s");
        Err(Error { kind: ErrorKind::RateLimited, message, retry_seconds: Some(wait) })
    }

    /// Counts one against a client. An IPv6 subscriber has a whole /64.
    pub(crate) fn count_from(&self, limit: Limit, address: IpAddr) -> Result<(), Error> {
        match address {
            IpAddr::V4(address) => self.count(limit, address),
            IpAddr::V6(address) => self.count(limit, &address.segments()[..4]),
        }
    }

    /// Forgets the buckets that are full again.
    pub(crate) fn forget_idle(&self) {
        let now = Instant::now();
        for buckets in &self.full_at {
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
            let taken = allowance.take(&mut full_at, start + Duration::from_secs(seconds));
            taken.err().map_or(0, |wait| wait.as_secs())
        };
        assert_eq!([0, 0, 0, 0, 4, 10, 10].map(&mut wait_at), [0, 0, 0, 10, 6, 0, 10]);
        assert_eq!([1000; 4].map(&mut wait_at), [0, 0, 0, 10]);
    }

    #[test]
    fn all_of_one_ipv6_network_shares_an_allowance() {
        let limits = RateLimits::new(true);
        let is_allowed =
            |address: String| limits.count_from(Limit::Mail, address.parse().unwrap()).is_ok();
        assert_eq!((0..50).filter(|host| is_allowed(format!("2001:db8::{host}"))).count(), 10);
        assert!((1..4).any(|network| is_allowed(format!("2001:db8:0:{network}::1"))));
    }
}
