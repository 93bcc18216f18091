//! Who sits where, whether or not a match is running.

use std::time::Duration;

use tickwright_core::{Game, Presence, Seat, Setup};

use super::{JoinError, Player, RoomSpec, Wait};
use crate::protocol::ABSENCE_LIMIT;
use crate::{Participant, SeatStatus, TicketHash};

/// How long a seat is kept for a player who has a ticket and has never connected.
const RESERVATION: Duration = Duration::from_secs(60);

/// After this long away, a player's seat in a full drop-in room goes to a newcomer who wants it.
const YIELD_AFTER: Duration = Duration::from_secs(30);

const MAX_NAME_CHARS: usize = 64;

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

    pub(super) fn participant(&self, seat: Seat) -> Option<Participant> {
        match self.get(seat) {
            Occupant::Nobody => None,
            Occupant::Bot { .. } => {
                Some(Participant::bot(seat.index(), self.0.iter().filter(|it| it.is_bot()).count()))
            }
            Occupant::Human { player, .. } => {
                Some(Participant::human(seat.index(), &player.name, &player.account))
            }
        }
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

    /// How many seats nobody holds.
    pub(super) fn vacancies(&self) -> usize {
        self.len() - self.taken()
    }

    /// When each seat that a newcomer could take from an absent player would be given up anyway.
    pub(super) fn forsaken(&self, now: Duration) -> impl Iterator<Item = (Duration, Seat)> {
        self.iter().filter_map(move |(seat, occupant)| match occupant.link()? {
            SeatLink::Absent { until } if G::DROP_IN => {
                (now + ABSENCE_LIMIT >= until + YIELD_AFTER).then_some((until, seat))
            }
            _ => None,
        })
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

    /// Whether enough players are here, one of them a person, for the first match to start.
    pub(super) fn are_ready(&self, wait: Wait) -> bool {
        let starts_early = G::DROP_IN && wait != Wait::ForEveryone;
        self.are_here(if starts_early { usize::from(*G::SEATS.start()) } else { self.len() })
    }

    /// The same for a rematch, which does without those who have left.
    pub(super) fn are_ready_again(&self) -> bool {
        if G::DROP_IN {
            self.are_ready(Wait::ForEnough)
        } else {
            self.could_play_again() && self.are_here(self.taken())
        }
    }

    /// Whether enough players remain that they could all come back and start a match. A contest
    /// between players does not shrink to a game for one.
    pub(super) fn could_play_again(&self) -> bool {
        let is_alone = !G::DROP_IN && self.taken() == 1 && self.len() > 1;
        self.taken() >= usize::from(*G::SEATS.start()) && !is_alone
    }

    /// Notes a wish for a rematch, and says whether it is news.
    pub(super) fn ask_for_rematch(&mut self, seat: Seat, options: Option<G::Options>) -> bool {
        let Occupant::Human { player, wants_rematch, .. } = &mut self.0[seat.index()] else {
            return false;
        };
        if let Some(options) = options {
            player.options = options;
        }
        !std::mem::replace(wants_rematch, true)
    }

    /// How many people have asked for a rematch, and how many are connected.
    pub(super) fn rematch_votes(&self) -> (usize, usize) {
        let here = self.0.iter().filter(|it| it.link() == Some(SeatLink::Connected));
        (here.clone().filter(|it| it.wants_rematch()).count(), here.count())
    }

    /// Does away with the seats that nobody holds, and returns the old numbers of the rest.
    pub(super) fn remove_unheld(&mut self) -> Vec<Seat> {
        let kept = self.iter().filter(|(_, it)| it.is_taken()).map(|(seat, _)| seat).collect();
        self.0.retain(Occupant::is_taken);
        kept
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
            name: self.participant(seat).map(|it| it.name).unwrap_or_default(),
            bot: occupant.is_bot(),
            presence: occupant.presence(),
            wants_rematch: occupant.wants_rematch(),
        };
        self.iter().map(status).collect()
    }

    fn taken(&self) -> usize {
        self.0.iter().filter(|occupant| occupant.is_taken()).count()
    }

    fn are_here(&self, needed: usize) -> bool {
        let present = self.0.iter().filter(|seat| seat.presence() == Presence::Present);
        present.clone().count() >= needed && present.clone().any(|seat| !seat.is_bot())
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

    pub(super) fn is_taken(&self) -> bool {
        self.is_bot() || self.is_held()
    }

    fn wants_rematch(&self) -> bool {
        matches!(self, Occupant::Human { wants_rematch: true, .. })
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
