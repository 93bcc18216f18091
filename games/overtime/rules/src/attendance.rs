//! Players who are cut off or leave: the pause, and the forfeit.

use serde::{Deserialize, Serialize};
use tickwright::{Context, Presence, Seat};

use crate::game::TICKS_PER_SECOND;
use crate::round::Phase;
use crate::{Event, Overtime};

/// How long each player may keep a match waiting, in all.
pub(crate) const GRACE_TICKS: u16 = 30 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attendance {
    pub(crate) absent: bool,
    /// What is left of [`GRACE_TICKS`].
    pub(crate) grace_ticks: u16,
}

impl Attendance {
    pub(crate) const FULL: Attendance = Attendance { absent: false, grace_ticks: GRACE_TICKS };

    pub(crate) fn has_forfeited(self) -> bool {
        self.grace_ticks == 0
    }

    fn note(&mut self, presence: Presence) {
        self.absent = presence == Presence::Absent;
        match presence {
            Presence::Absent => self.grace_ticks = self.grace_ticks.saturating_sub(1),
            Presence::Left => self.grace_ticks = 0,
            Presence::Present | Presence::Empty => {}
        }
    }
}

impl Overtime {
    /// Notes who is here, and returns whether play goes on this tick.
    pub(crate) fn update_attendance(&mut self, context: &mut Context<'_, Overtime>) -> bool {
        // Whoever has won may leave during the last knockout and still have won.
        if self.is_decided() {
            return true;
        }
        for (seat, attendance) in Seat::all(2).zip(&mut self.attendance) {
            attendance.note(context.presence(seat));
            if attendance.has_forfeited() {
                self.phase = Phase::Over;
                Event::Forfeit { seat }.emit(context);
            }
        }
        self.phase != Phase::Over && self.attendance.iter().all(|player| !player.absent)
    }
}
