//! What differs from a large room's last status. Sending all of it to everyone, whenever anyone came
//! or went, would cost the square of the room's size.

use serde::{Deserialize, Serialize};
use tickwright_core::internal::WireError;

use super::RoomStatus;
use super::wire::WireSeat;

/// The seats that have changed, and what else may change with them. It is packed as it stands, so the
/// order of its fields is the protocol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeatChanges {
    countdown_seconds: u32,
    can_rematch: bool,
    seats: Vec<(u8, WireSeat)>,
}

impl SeatChanges {
    /// The changes that turn `old` into `new`, unless more differs than they can say.
    pub(crate) fn between(mut old: RoomStatus, new: &RoomStatus) -> Option<SeatChanges> {
        let mut seats = Vec::new();
        for (number, (was, is)) in (0..).zip(old.seats.iter().zip(&new.seats)) {
            if was != is {
                seats.push((number, is.clone().into()));
            }
        }
        let RoomStatus { countdown_seconds, can_rematch, .. } = *new;
        let changes = SeatChanges { countdown_seconds, can_rematch, seats };
        changes.clone().apply_to(&mut old).ok()?;
        (old == *new).then_some(changes)
    }

    pub(crate) fn apply_to(self, status: &mut RoomStatus) -> Result<(), WireError> {
        status.countdown_seconds = self.countdown_seconds;
        status.can_rematch = self.can_rematch;
        for (number, seat) in self.seats {
            let place = status.seats.get_mut(usize::from(number));
            *place.ok_or(WireError::Invalid("seat"))? = seat.into();
        }
        Ok(())
    }
}
