//! All the axes that move on one tick, as one record. In a crowd that takes a third of the bytes of
//! a change for each.

use crate::change::{Action, Change, Head, STICKS};
use crate::input::Packed;
use crate::seat_set::SeatSet;
use crate::wire::{Reader, WireError, put_varint};
use crate::{Seat, Tick};

/// The axes of every seat that move on one tick.
pub(super) struct Sticks {
    seats: SeatSet,
    axes: [[Option<i8>; Packed::MAX_AXES]; Seat::LIMIT],
}

impl Sticks {
    pub(super) fn new() -> Sticks {
        Sticks { seats: SeatSet::default(), axes: [[None; Packed::MAX_AXES]; Seat::LIMIT] }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.seats.is_empty()
    }

    pub(super) fn set(&mut self, seat: Seat, index: u8, value: i8) {
        self.seats.insert(seat);
        self.axes[seat.index()][usize::from(index)] = Some(value);
    }

    /// Appends the set of seats, and for each a bit for every axis that moves and then their values.
    pub(super) fn encode(&self, tick: Tick, since: Tick, out: &mut Vec<u8>) {
        Head { tick, seat: Seat(0), code: STICKS }.encode(since, out);
        put_varint(out, self.seats.0);
        for seat in self.seats.iter() {
            let mask_at = out.len();
            out.push(0);
            for (index, value) in self.axes[seat.index()].into_iter().enumerate() {
                if let Some(value) = value {
                    out[mask_at] |= 1 << index;
                    out.push(value as u8);
                }
            }
        }
    }

    /// Reads what follows the head of a record for `tick`, as a change for each axis.
    pub(super) fn decode(
        tick: Tick,
        reader: &mut Reader<'_>,
        changes: &mut Vec<Change>,
    ) -> Result<(), WireError> {
        for seat in SeatSet(reader.varint()?).iter() {
            let mask = reader.byte()?;
            for index in (0..Packed::MAX_AXES as u8).filter(|index| mask >> index & 1 == 1) {
                changes.push(Change { tick, seat, action: Action::Axis(index, reader.axis()?) });
            }
        }
        Ok(())
    }
}
