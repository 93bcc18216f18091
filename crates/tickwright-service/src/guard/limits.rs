use std::hash::{BuildHasher, Hash, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::problem::Problem;

/// Keys are hashed into this many allowances for each limit, which bounds the memory that a flood of
/// addresses can take. The hash is keyed, so nobody can aim at another's.
const ALLOWANCES: u64 = 1 << 18;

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

/// In the order of [`Limit`]: how many at once, the seconds until one more, and what they are.
const QUOTAS: [(u32, u64, &str); 10] = [
    (30, 10, "new guests from this address"),
    (10, 120, "registrations from this address"),
    (20, 6, "passwords tried from this address"),
    // Faster than a few addresses can spend it, or they could lock its owner out.
    (40, 2, "passwords tried for this account"),
    (240, 1, "refreshes and sign-outs from this address"),
    (10, 300, "mails asked for from this address"),
    (5, 900, "mails to that address"),
    (30, 2, "new rooms from this address"),
    (120, 1, "seats asked for from this address"),
    (20, 1, "desync reports"),
];

/// The rate limits of one node.
pub(crate) struct Limits {
    limiters: Option<[DefaultKeyedRateLimiter<u64>; QUOTAS.len()]>,
    hasher: RandomState,
}

impl Limits {
    pub(crate) fn new(are_on: bool) -> Limits {
        let limiter = |(burst, seconds, _)| {
            let quota =
                Quota::with_period(Duration::from_secs(seconds)).zip(NonZeroU32::new(burst));
            let (quota, burst) = quota.expect("no quota above is zero");
            RateLimiter::keyed(quota.allow_burst(burst))
        };
        Limits { limiters: are_on.then(|| QUOTAS.map(limiter)), hasher: RandomState::new() }
    }

    /// Counts one against `key`.
    pub(crate) fn count(&self, limit: Limit, key: impl Hash) -> Result<(), Problem> {
        let Some(limiter) = self.limiters.as_ref().map(|all| &all[limit as usize]) else {
            return Ok(());
        };
        limiter.check_key(&(self.hasher.hash_one(key) % ALLOWANCES)).map_err(|refusal| {
            let (burst, period, what) = QUOTAS[limit as usize];
            let wait = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
            let limit = format!("the limit is {burst}, then one every {period} s");
            Problem::too_many(format!("too many {what}: {limit}; try again in {wait} s"), wait)
        })
    }

    /// Counts one against a client. An IPv6 subscriber has a whole /64.
    pub(crate) fn count_from(&self, limit: Limit, address: IpAddr) -> Result<(), Problem> {
        match address {
            IpAddr::V4(address) => self.count(limit, address),
            IpAddr::V6(address) => self.count(limit, Ipv6Addr::from(address.to_bits() >> 64 << 64)),
        }
    }

    /// Forgets the allowances that are full again.
    pub(crate) fn tidy(&self) {
        for limiter in self.limiters.iter().flatten() {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_one_ipv6_network_shares_an_allowance() {
        let limits = Limits::new(true);
        let is_allowed =
            |address: String| limits.count_from(Limit::Mail, address.parse().unwrap()).is_ok();
        assert_eq!((0..50).filter(|host| is_allowed(format!("2001:db8::{host}"))).count(), 10);
        assert!((1..4).any(|network| is_allowed(format!("2001:db8:0:{network}::1"))));
    }
}
