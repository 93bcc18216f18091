//! What befalls a packet between a page and the server.

use std::time::Duration;

use tickwright_core::Rng;

/// What the path between a page and the server is like. The default is perfect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Conditions {
    /// The average round trip, half of it each way.
    pub rtt_ms: u32,
    /// Each one-way trip is up to this much longer or shorter. Order is kept.
    pub jitter_ms: u32,
    /// The share of packets lost, each way. On a socket, a lost one arrives 200 ms and a round trip
    /// late, and those sent meanwhile wait behind it. A lost datagram never arrives.
    pub loss_pct: f64,
    /// Loss comes in bursts of this length, in which every packet is lost. With 0, each packet is
    /// lost on its own. The share lost is the same either way.
    pub burst_ms: u32,
    /// The share of datagrams that are held up for as much as 50 ms, while others pass them.
    pub reorder_pct: f64,
    /// The share of datagrams that arrive twice.
    pub duplicate_pct: f64,
}

impl Conditions {
    /// A path with this round trip, jitter and loss.
    pub const fn new(rtt_ms: u32, jitter_ms: u32, loss_pct: f64) -> Conditions {
        Conditions {
            rtt_ms,
            jitter_ms,
            loss_pct,
            burst_ms: 0,
            reorder_pct: 0.0,
            duplicate_pct: 0.0,
        }
    }

    pub(super) fn round_trip(&self) -> Duration {
        Duration::from_millis(self.rtt_ms.into())
    }
}

/// Draws the fate of the packets that go one way.
pub(super) struct Dice {
    seed: u64,
    pub(super) rng: Rng,
}

impl Dice {
    pub(super) fn new(seed: u64) -> Dice {
        Dice { seed, rng: Rng::new(seed) }
    }

    /// How long a packet takes, if nothing holds it up.
    pub(super) fn trip(&mut self, conditions: &Conditions) -> Duration {
        let jitter = Duration::from_millis(conditions.jitter_ms.into());
        let longest = conditions.round_trip() / 2 + jitter;
        longest.saturating_sub(jitter * self.rng.below(2001) / 1000)
    }

    /// Whether a packet sent `now` is lost.
    pub(super) fn is_lost(&mut self, now: Duration, conditions: &Conditions) -> bool {
        match now.as_millis().checked_div(conditions.burst_ms.into()) {
            None => self.chance(conditions.loss_pct),
            // Time is cut into slices, and all the packets of one draw the same.
            Some(slice) => Dice::new(self.seed ^ slice as u64).chance(conditions.loss_pct),
        }
    }

    pub(super) fn chance(&mut self, percent: f64) -> bool {
        f64::from(self.rng.below(1_000_000)) < percent * 10_000.0
    }
}
