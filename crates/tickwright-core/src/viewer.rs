use crate::Seat;
use crate::seat_set::SeatSet;

/// Who is looking at a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// The player in this seat.
    Seat(Seat),
    /// Anyone without a seat.
    Spectator,
}

/// Who is to hear of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Every player and spectator.
    Everyone,
    /// The player in this seat, and nobody else.
    Seat(Seat),
    /// These players, and perhaps spectators.
    Some {
        /// The players' seats.
        seats: SeatSet,
        /// Whether spectators hear of it.
        has_spectators: bool,
    },
}

impl Audience {
    /// Whether `viewer` is one of the audience.
    pub fn includes(self, viewer: Viewer) -> bool {
        match (self, viewer) {
            (Audience::Everyone, _) => true,
            (Audience::Seat(seat), _) => viewer == Viewer::Seat(seat),
            (Audience::Some { seats, .. }, Viewer::Seat(seat)) => seats.contains(seat),
            (Audience::Some { has_spectators, .. }, Viewer::Spectator) => has_spectators,
        }
    }

    pub(crate) fn of(viewers: impl IntoIterator<Item = Viewer>) -> Audience {
        let mut seats = SeatSet::default();
        let mut has_spectators = false;
        for viewer in viewers {
            match viewer {
                Viewer::Seat(seat) => seats.insert(seat),
                Viewer::Spectator => has_spectators = true,
            }
        }
        Audience::Some { seats, has_spectators }
    }
}
