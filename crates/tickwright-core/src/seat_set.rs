use crate::Seat;

/// Some of a match's seats, as a bit for each. A seat past [`Seat::LIMIT`] is never in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatSet(pub(crate) u64);

const _: () = assert!(Seat::LIMIT == u64::BITS as usize, "a `SeatSet` has a bit for each seat");

impl SeatSet {
    /// Adds `seat`.
    #[inline]
    pub fn insert(&mut self, seat: Seat) {
        self.0 |= bit(seat);
    }

    /// Takes `seat` out.
    #[inline]
    pub fn remove(&mut self, seat: Seat) {
        self.0 &= !bit(seat);
    }

    /// Whether `seat` is in the set.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 & bit(seat) != 0
    }

    /// Whether no seat is in the set.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats, in order.
    pub(crate) fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all(Seat::LIMIT).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> SeatSet {
        SeatSet(seats.into_iter().fold(0, |bits, seat| bits | bit(seat)))
    }
}

#[inline]
fn bit(seat: Seat) -> u64 {
    1u64.checked_shl(seat.0.into()).unwrap_or(0)
}
