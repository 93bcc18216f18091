use super::Replay;
use crate::{Game, Seat, Setup};

/// The version of the format that one replay is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Version(pub(super) u16);

impl Version {
    /// The lowest version that can hold a match with this setup.
    pub(super) fn of<G: Game>(setup: &Setup<G>) -> Version {
        let is_large = setup.seats.len() > Seat::MAX_COUNT;
        let records_lag = G::MAX_LAG_TICKS > 0 && G::has_secrets(&setup.settings);
        Version(if is_large || records_lag { 2 } else { 1 })
    }

    /// Whether it has more than 16 seats, changes of lag, and records of sticks.
    pub(super) fn has_crowds(self) -> bool {
        self.0 >= 2
    }

    pub(super) fn max_seats(self) -> usize {
        if self.has_crowds() { Seat::LIMIT } else { Seat::MAX_COUNT }
    }

    pub(super) fn max_bytes(self) -> usize {
        if self.has_crowds() { Replay::MAX_LARGE_BYTES } else { Replay::MAX_BYTES }
    }
}
