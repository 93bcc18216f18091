//! Each client's fair share of a node: how often it may ask for something, and how much it may hold.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use parking_lot::Mutex;

use super::networks::Networks;
use super::rate_limits::{Buckets, Limit};
use crate::model::{Error, ErrorKind, Permit};

/// Keys are hashed into this many buckets for each limit, which bounds the memory that a flood of
/// addresses can take. The hash is keyed, so nobody can aim at another's.
const BUCKETS: u64 = 1 << 18;

const ROOMS_OF_AN_ADDRESS: usize = 120;
/// An address may hold this many rooms even if that is over half of all that there may be.
const FEWEST_ROOMS_OF_AN_ADDRESS: usize = 4;
const SOCKETS_OF_AN_ADDRESS: usize = 1024;
const SPECTATORS_OF_AN_ADDRESS: usize = 300;
const CONNECTIONS_OF_AN_ADDRESS: usize = 512;

/// What an operator has chosen for a node's [`Limits`].
#[derive(Default)]
pub(crate) struct LimitSettings {
    pub(crate) are_on: bool,
    /// Multiplies all that an address is allowed. It is at least 1.
    pub(crate) scale: u32,
    /// These addresses have no limits of their own.
    pub(crate) exempt: Networks,
    /// These addresses speak for many others.
    pub(crate) proxies: Networks,
    pub(crate) max_rooms: usize,
    pub(crate) max_spectators: usize,
}

/// What an address may hold only so many of at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Share {
    Rooms,
    Sockets,
    Spectators,
    EventsSockets,
    #[cfg(feature = "webtransport")]
    Handshakes,
}

/// The limits of one node.
pub(crate) struct Limits {
    settings: LimitSettings,
    hasher: RandomState,
    rates: Buckets,
    /// Each permit that is out is a clone of one of these.
    shares: Mutex<HashMap<(Share, u64), Permit>>,
    spectators: Mutex<Permit>,
}

impl Limits {
    pub(crate) fn new(settings: LimitSettings) -> Limits {
        Limits {
            settings,
            hasher: RandomState::new(),
            rates: Buckets::default(),
            shares: Mutex::default(),
            spectators: Mutex::default(),
        }
    }

    /// Counts one against `key`, which is not an address.
    pub(crate) fn count(&self, limit: Limit, key: impl Hash) -> Result<(), Error> {
        if !self.settings.are_on {
            return Ok(());
        }
        self.rates.take(limit, self.bucket(key), 1)
    }

    /// Counts one against a client.
    pub(crate) fn count_from(&self, limit: Limit, address: IpAddr) -> Result<(), Error> {
        let Some(bucket) = self.bucket_of(address) else { return Ok(()) };
        self.rates.take(limit, bucket, self.settings.scale)
    }

    /// Counts a password that a client tries for `account`. An operator cannot raise these limits.
    pub(crate) fn count_guess(&self, account: &str, address: IpAddr) -> Result<(), Error> {
        self.count(Limit::PasswordsOfAccountFromAddress, (account, subscriber(address)))?;
        self.count(Limit::PasswordsOfAccount, account)
    }

    /// Takes one of a client's places.
    pub(crate) fn hold(&self, share: Share, address: IpAddr) -> Result<Permit, Error> {
        let Some(bucket) = self.bucket_of(address) else { return Ok(Permit::default()) };
        let half_the_rooms = (self.settings.max_rooms / 2).max(FEWEST_ROOMS_OF_AN_ADDRESS);
        let (usual, what) = match share {
            Share::Rooms => (ROOMS_OF_AN_ADDRESS.min(half_the_rooms), "rooms"),
            Share::Sockets => (SOCKETS_OF_AN_ADDRESS, "sockets"),
            Share::Spectators => (SPECTATORS_OF_AN_ADDRESS, "spectators"),
            Share::EventsSockets => (SOCKETS_OF_AN_ADDRESS, "events sockets"),
            #[cfg(feature = "webtransport")]
            Share::Handshakes => (256, "WebTransport handshakes"),
        };
        let limit = self.scaled(usual);
        // A server that is full says so itself.
        if share == Share::Rooms && limit >= self.settings.max_rooms {
            return Ok(Permit::default());
        }
        take(self.shares.lock().entry((share, bucket)).or_default(), limit).ok_or_else(|| {
            Error::new(
                ErrorKind::RateLimited,
                format!("one address may have {limit} {what} at once"),
            )
        })
    }

    /// Takes one of the node's places for spectators.
    pub(crate) fn hold_spectator(&self) -> Result<Permit, Error> {
        let limit = self.settings.max_spectators;
        take(&self.spectators.lock(), limit).ok_or_else(|| {
            Error::new(ErrorKind::ServerFull, format!("the server takes {limit} spectators"))
        })
    }

    /// Forgets the clients that hold nothing and have their whole allowance.
    pub(crate) fn forget_idle(&self) {
        self.rates.forget_idle();
        let mut shares = self.shares.lock();
        shares.retain(|_, permit| Arc::strong_count(permit) > 1);
        shares.shrink_to_fit();
    }

    pub(super) fn is_proxy(&self, peer: IpAddr) -> bool {
        self.settings.proxies.contains(peer)
    }

    /// The bucket that the HTTP connections of `peer` are counted in and how many it may have,
    /// unless it has no limit.
    pub(super) fn connection_share(&self, peer: IpAddr) -> Option<(u64, usize)> {
        let bucket = self.bucket_of(peer).filter(|_| !self.is_proxy(peer))?;
        Some((bucket, self.scaled(CONNECTIONS_OF_AN_ADDRESS)))
    }

    fn scaled(&self, usual: usize) -> usize {
        usual.saturating_mul(self.settings.scale as usize)
    }

    /// The bucket of a client, unless it has no limits.
    fn bucket_of(&self, address: IpAddr) -> Option<u64> {
        if !self.settings.are_on || self.settings.exempt.contains(address) {
            return None;
        }
        Some(self.bucket(subscriber(address)))
    }

    fn bucket(&self, key: impl Hash) -> u64 {
        self.hasher.hash_one(key) % BUCKETS
    }
}

/// The part of an address that stands for one client. An IPv6 subscriber has a whole /64.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

/// Gives a clone of `original`, unless `limit` of them are out.
fn take(original: &Permit, limit: usize) -> Option<Permit> {
    (Arc::strong_count(original) <= limit).then(|| original.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_one_ipv6_network_shares_an_allowance() {
        let limits = Limits::new(LimitSettings { are_on: true, scale: 1, ..Default::default() });
        let is_allowed =
            |address: String| limits.count_from(Limit::Mail, address.parse().unwrap()).is_ok();
        assert_eq!((0..500).filter(|host| is_allowed(format!("2001:db8::{host}"))).count(), 120);
        assert!((1..4).any(|network| is_allowed(format!("2001:db8:0:{network}::1"))));
    }
}
