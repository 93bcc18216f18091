//! Who is in one seat, and whether they are there.

use std::time::Duration;

use tickwright_core::{Game, Presence};

use super::Player;
use crate::protocol::ABSENCE_LIMIT;

/// How long a seat is kept for a player who has a ticket and has never connected.
const RESERVATION_LIMIT: Duration = Duration::from_secs(60);

/// Who is in one seat.
pub(super) enum Occupant<G: Game> {
    Nobody,
    Bot { level: u8, options: G::Options },
    Player(Player<G>, Attendance),
}

/// Whether a seat's player is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attendance {
    /// The player has a ticket and has not come to this match yet, so will join it on connecting.
    Expected { expires_at: Duration },
    /// The player has a peer. A wish for a rematch lasts only as long as this does.
    Connected { wants_rematch: bool },
    /// The player has a peer in a match that is being played, and has not been heard from lately.
    Silent,
    /// The player is cut off, and may come back.
    Absent { expires_at: Duration },
    /// The player has gone for good, and a newcomer may have the seat.
    Left,
}

impl Attendance {
    pub(super) fn expected(now: Duration) -> Attendance {
        Attendance::Expected { expires_at: now + RESERVATION_LIMIT }
    }

    pub(super) fn absent(now: Duration) -> Attendance {
        Attendance::Absent { expires_at: now + ABSENCE_LIMIT }
    }

    /// Since when the player has been expected, or cut off.
    pub(super) fn missing_since(self) -> Option<Duration> {
        match self {
            Attendance::Expected { expires_at } => Some(expires_at - RESERVATION_LIMIT),
            Attendance::Absent { expires_at } => Some(expires_at - ABSENCE_LIMIT),
            _ => None,
        }
    }
}

impl<G: Game> Occupant<G> {
    /// The attendance of the seat's player, if it has or had one.
    pub(super) fn attendance(&self) -> Option<Attendance> {
        match self {
            Occupant::Player(_, attendance) => Some(*attendance),
            Occupant::Nobody | Occupant::Bot { .. } => None,
        }
    }

    /// The player who holds the seat, which one who has left does not.
    pub(super) fn holder(&self) -> Option<&Player<G>> {
        match self {
            Occupant::Player(player, attendance) if *attendance != Attendance::Left => Some(player),
            _ => None,
        }
    }

    pub(super) fn options(&self) -> Option<&G::Options> {
        match self {
            Occupant::Nobody => None,
            Occupant::Bot { options, .. } => Some(options),
            Occupant::Player(player, _) => Some(&player.options),
        }
    }

    /// The presence that clients are shown.
    pub(super) fn presence(&self) -> Presence {
        match self {
            Occupant::Nobody => Presence::Empty,
            Occupant::Bot { .. } => Presence::Present,
            Occupant::Player(_, attendance) => match attendance {
                Attendance::Connected { .. } => Presence::Present,
                Attendance::Expected { .. } | Attendance::Silent | Attendance::Absent { .. } => {
                    Presence::Absent
                }
                Attendance::Left => Presence::Left,
            },
        }
    }

    /// Whether this is a bot, or a player who has not left.
    pub(super) fn holds_seat(&self) -> bool {
        self.is_bot() || self.holder().is_some()
    }

    /// Whether this is a bot, or a player who is connected.
    pub(super) fn is_present(&self) -> bool {
        self.presence() == Presence::Present
    }

    pub(super) fn is_connected(&self) -> bool {
        matches!(self.attendance(), Some(Attendance::Connected { .. }))
    }

    pub(super) fn is_expected(&self) -> bool {
        matches!(self.attendance(), Some(Attendance::Expected { .. }))
    }

    pub(super) fn wants_rematch(&self) -> bool {
        self.attendance() == Some(Attendance::Connected { wants_rematch: true })
    }

    pub(super) fn is_bot(&self) -> bool {
        matches!(self, Occupant::Bot { .. })
    }
}
