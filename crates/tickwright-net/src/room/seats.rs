//! Who sits where, whether or not a match is running.

use std::time::Duration;

use tickwright_core::{Game, Presence, Seat, Setup};

use super::{JoinError, Player, RoomSpec};
use crate::protocol::ABSENCE_LIMIT;
use crate::{SeatStatus, TicketHash};

/// How long a seat is kept for a player who has a ticket and has never connected.
const RESERVATION: Duration = Duration::from_secs(60);

const MAX_NAME_CHARS: usize = 64;

pub(crate) const BOT_NAME: &str = "Computer";

pub(super) struct Seats<G: Game>(Vec<Occupant<G>>);

pub(super) enum Occupant<G: Game> {
    Nobody,
    Bot { level: u8, options: G::Options },
    Human { player: Player<G>, link: SeatLink, wants_rematch: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SeatLink {
    /// Has a ticket, and has not connected yet.
    Expected {
        until: Duration,
    },
    Connected,
    Absent {
        until: Duration,
    },
    Left,
}

impl SeatLink {
    pub(super) fn expected(now: Duration) -> SeatLink {
        SeatLink::Expected { until: now + RESERVATION }
    }

    pub(super) fn absent(now: Duration) -> SeatLink {
        SeatLink::Absent { until: now + ABSENCE_LIMIT }
    }
}

impl<G: Game> Seats<G> {
    pub(super) fn of(occupants: Vec<Occupant<G>>) -> Self {
        Seats(occupants)
    }

    pub(super) fn new(spec: &RoomSpec<G>) -> Self {
        let empty = (spec.bots.len()..spec.seats.into()).map(|_| Occupant::Nobody);
        let bots =
            spec.bots.iter().cloned().map(|(level, options)| Occupant::Bot { level, options });
        Seats(empty.chain(bots).collect())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Seat, &Occupant<G>)> {
        Seat::all(self.0.len()).zip(&self.0)
    }

    pub(super) fn get(&self, seat: Seat) -> &Occupant<G> {
        &self.0[seat.index()]
    }

    /// Keeps a seat for `player`: one that nobody has had, or else one that was given up.
    pub(super) fn reserve(
        &mut self,
        now: Duration,
        mut player: Player<G>,
    ) -> Result<Seat, JoinError> {
        let first = |wanted| {
            self.iter().find(|(_, occupant)| occupant.link() == wanted && !occupant.is_bot())
        };
        let (seat, _) = first(None).or(first(Some(SeatLink::Left))).ok_or(JoinError::Full)?;
        player.name = player.name.map(|name| name.chars().take(MAX_NAME_CHARS).collect());
        let link = SeatLink::expected(now);
        self.0[seat.index()] = Occupant::Human { player, link, wants_rematch: false };
        Ok(seat)
    }

    pub(super) fn find(&self, ticket: &TicketHash) -> Option<Seat> {
        self.iter().find_map(|(seat, occupant)| match occupant {
            Occupant::Human { player, link, .. } if *link != SeatLink::Left => {
                (player.ticket == *ticket).then_some(seat)
            }
            _ => None,
        })
    }

    pub(super) fn set_link(&mut self, seat: Seat, to: SeatLink) {
        if let Occupant::Human { link, wants_rematch, .. } = &mut self.0[seat.index()] {
            *link = to;
            *wants_rematch &= to == SeatLink::Connected;
        }
    }

    pub(super) fn cut_off(&mut self, now: Duration, seat: Seat) {
        self.set_link(seat, SeatLink::absent(now));
    }

    pub(super) fn vacate(&mut self, seat: Seat) {
        self.0[seat.index()] = Occupant::Nobody;
    }

    /// A seat that has been kept long enough for a player who is not there.
    pub(super) fn overdue(&self, now: Duration) -> Option<Seat> {
        self.iter().find_map(|(seat, occupant)| match occupant.link()? {
            SeatLink::Expected { until } | SeatLink::Absent { until } => {
                (now >= until).then_some(seat)
            }
            _ => None,
        })
    }

    /// Whether any person still holds a seat.
    pub(super) fn are_held(&self) -> bool {
        self.0.iter().any(Occupant::is_held)
    }

    /// Whether enough players are here, one of them a person, for a match to start.
    pub(super) fn are_ready(&self) -> bool {
        let present = self.0.iter().filter(|seat| seat.presence() == Presence::Present);
        present.clone().count() >= self.needed() && present.clone().any(|seat| !seat.is_bot())
    }

    /// Whether enough players remain that they could all come back and start a match.
    pub(super) fn could_be_ready(&self) -> bool {
        self.0.iter().filter(|seat| seat.is_bot() || seat.is_held()).count() >= self.needed()
    }

    /// Notes a wish for a rematch, and says whether it is news.
    pub(super) fn ask_for_rematch(&mut self, seat: Seat) -> bool {
        match &mut self.0[seat.index()] {
            Occupant::Human { wants_rematch, .. } => !std::mem::replace(wants_rematch, true),
            _ => false,
        }
    }

    pub(super) fn all_want_rematch(&self) -> bool {
        self.0.iter().all(|occupant| match occupant {
            Occupant::Human { link: SeatLink::Connected, wants_rematch, .. } => *wants_rematch,
            _ => true,
        })
    }

    /// The setup of a match between those present. Anyone else joins it when they connect.
    pub(super) fn begin_match(&mut self, now: Duration, settings: &G::Settings) -> Setup<G> {
        let mut setup = Setup::new(settings.clone(), []);
        for occupant in &mut self.0 {
            let present = occupant.presence() == Presence::Present;
            setup.seats.push(occupant.options().filter(|_| present).cloned());
            match occupant {
                Occupant::Human { link: SeatLink::Left, .. } => *occupant = Occupant::Nobody,
                Occupant::Human { wants_rematch, .. } if present => *wants_rematch = false,
                Occupant::Human { link, .. } => *link = SeatLink::expected(now),
                _ => {}
            }
        }
        setup
    }

    pub(super) fn statuses(&self) -> Vec<SeatStatus> {
        let status = |(seat, occupant): (Seat, &Occupant<G>)| SeatStatus {
            name: occupant.name(seat).unwrap_or_default(),
            bot: occupant.is_bot(),
            presence: occupant.presence(),
            wants_rematch: matches!(occupant, Occupant::Human { wants_rematch: true, .. }),
        };
        self.iter().map(status).collect()
    }

    fn needed(&self) -> usize {
        if G::DROP_IN { usize::from(*G::SEATS.start()) } else { self.0.len() }
    }
}

impl<G: Game> Occupant<G> {
    pub(super) fn link(&self) -> Option<SeatLink> {
        if let Occupant::Human { link, .. } = self { Some(*link) } else { None }
    }

    pub(super) fn options(&self) -> Option<&G::Options> {
        match self {
            Occupant::Nobody => None,
            Occupant::Bot { options, .. } => Some(options),
            Occupant::Human { player, .. } => Some(&player.options),
        }
    }

    pub(super) fn name(&self, seat: Seat) -> Option<String> {
        match self {
            Occupant::Nobody => None,
            Occupant::Bot { .. } => Some(BOT_NAME.into()),
            Occupant::Human { player, .. } => {
                Some(shown_name(player.name.as_deref(), seat.index()))
            }
        }
    }

    fn is_bot(&self) -> bool {
        matches!(self, Occupant::Bot { .. })
    }

    fn is_held(&self) -> bool {
        self.link().is_some_and(|link| link != SeatLink::Left)
    }

    pub(super) fn presence(&self) -> Presence {
        match self {
            Occupant::Nobody => Presence::Empty,
            Occupant::Bot { .. } => Presence::Present,
            Occupant::Human { link: SeatLink::Connected, .. } => Presence::Present,
            Occupant::Human { link: SeatLink::Left, .. } => Presence::Left,
            Occupant::Human { .. } => Presence::Absent,
        }
    }
}

/// A player with no name is called after the seat.
pub(crate) fn shown_name(name: Option<&str>, seat: usize) -> String {
    name.map_or_else(|| format!("Player {}", seat + 1), str::to_owned)
}
