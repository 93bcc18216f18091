use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// A seeded generator (SplitMix64) small enough to live inside a game's state.
///
/// A seed gives the same numbers on every target and in every release. It is not cryptographic.
///
/// Make one from the seed in [`Game::new`](crate::Game::new), and keep it in the state.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// use tickwright::Rng;
///
/// let mut rng = Rng::new(7);
/// let die = rng.range(1..=6);
/// let is_critical = rng.chance(5);
/// let prize = rng.pick(&["sword", "shield"]);
///
/// // The same seed always gives the same numbers.
/// assert_eq!(Rng::new(7).range(1..=6), die);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rng(u64);

impl Rng {
    /// The generator for `seed`.
    pub const fn new(seed: u64) -> Rng {
        Rng(seed)
    }

    /// The next 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A number from 0 up to but not including `bound`; 0 when `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.scaled(bound.into()) as u32
    }

    /// A number in `range`, ends included; its start when it is empty.
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let start = i64::from(*range.start());
        let end = i64::from(*range.end());
        let count = (end - start + 1).max(0) as u64;
        (start + self.scaled(count) as i64) as i32
    }

    /// Returns true `percent` times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.scaled(items.len() as u64) as usize)
    }

    /// A number below `bound`. It always draws once, so that no outcome shifts the numbers after
    /// it.
    fn scaled(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_splitmix64_sequence() {
        let mut rng = Rng::new(0);
        assert_eq!(rng.next_u64(), 0xe220_a839_7b1d_cdaf);
        assert_eq!(rng.next_u64(), 0x6e78_9e6a_a1b9_65f4);
        assert_eq!(rng.next_u64(), 0x06c4_5d18_8009_454f);
    }

    #[test]
    fn a_range_gives_every_value_in_it_and_no_other() {
        let mut rng = Rng::new(1);
        let seen: std::collections::BTreeSet<i32> = (0..200).map(|_| rng.range(-2..=2)).collect();
        assert_eq!(Vec::from_iter(seen), [-2, -1, 0, 1, 2]);
    }

    #[test]
    fn empty_and_extreme_bounds_are_safe() {
        let mut rng = Rng::new(0);
        assert_eq!(rng.range(i32::MIN..=i32::MAX), 0x6220_a839);
        assert_eq!(rng.range(RangeInclusive::new(5, 1)), 5);
        assert_eq!(rng.below(0), 0);
        assert_eq!(rng.pick::<u8>(&[]), None);
        assert!(!rng.chance(0) && rng.chance(100));
    }
}
