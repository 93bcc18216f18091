use std::fmt;
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

/// The number of one fixed step, counted from 0 with no gaps.
///
/// A state "at" tick `n` has run ticks `0..n`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Tick(pub u32);

impl Tick {
    /// How many ticks this one comes after `earlier`; 0 if it does not.
    pub const fn since(self, earlier: Tick) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<u32> for Tick {
    type Output = Tick;

    fn add(self, ticks: u32) -> Tick {
        Tick(self.0.saturating_add(ticks))
    }
}

impl AddAssign<u32> for Tick {
    fn add_assign(&mut self, ticks: u32) {
        *self = *self + ticks;
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One player's place in a match, counted from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    /// This seat's team in a match of this many `teams`, if that is not 0.
    #[doc(hidden)]
    pub fn team(self, teams: u8) -> Option<u8> {
        self.0.checked_rem(teams)
    }

    /// The most seats that a match can have.
    pub const LIMIT: usize = 64;

    /// The most seats of a match that is not *large*. An array of this length has a place for each
    /// seat only if [`Game::SEATS`](crate::Game::SEATS) ends at 16 or less.
    pub const MAX_COUNT: usize = 16;

    /// The seat's number, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The first `count` seats, in order.
    #[inline]
    pub fn all(count: usize) -> impl Iterator<Item = Seat> + Clone {
        (0..count.min(Self::LIMIT) as u8).map(Seat)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
