use std::num::NonZeroUsize;

use tickwright_net::Pacing;

/// How many threads run rooms, and the limits that they keep to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HostConfig {
    /// Threads that run rooms. By default half the processors, at least 1 and at most 4.
    pub shards: NonZeroUsize,
    /// The most rooms at once; 5,000 by default.
    pub max_rooms: usize,
    /// The most sockets that have no seat; 4,096 by default.
    pub max_spectators: usize,
    /// The snapshot rate and the catch-up cap.
    pub pacing: Pacing,
    /// Whether clients are held to their limits, such as 240 messages a second. They are by default.
    pub rate_limit: bool,
    /// Whether other options for a rematch wait for [`Host::answer_rematch`](crate::Host).
    #[doc(hidden)]
    pub reviews_options: bool,
}

impl Default for HostConfig {
    fn default() -> HostConfig {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let shards = default_shards(processors);
        HostConfig {
            shards,
            max_rooms: 5000,
            max_spectators: 4096,
            pacing: Pacing::default(),
            rate_limit: true,
            reviews_options: false,
        }
    }
}

/// Half the processors are left for HTTP, verification and the kernel's side of the sockets.
fn default_shards(processors: usize) -> NonZeroUsize {
    NonZeroUsize::new((processors / 2).min(4)).unwrap_or(NonZeroUsize::MIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_default_to_half_the_processors_from_one_to_four() {
        assert_eq!([1, 2, 3, 4, 8, 64].map(|n| default_shards(n).get()), [1, 1, 1, 2, 4, 4]);
    }
}
