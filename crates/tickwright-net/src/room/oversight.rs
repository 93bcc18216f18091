//! What a room's operator may see and do.

use tickwright_core::{Game, Presence, Seat};

use super::seats::{Occupant, SeatLink};
use super::{Outbox, Room};
use crate::{CloseReason, MatchId, Participant, Phase};

/// A room, as its operator sees it.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct RoomReport {
    pub id: MatchId,
    pub phase: Phase,
    pub tick: u32,
    pub spectators: usize,
    /// Those that someone has.
    pub seats: Vec<SeatReport>,
}

/// One seat of a [`RoomReport`].
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct SeatReport {
    pub seat: Seat,
    pub participant: Participant,
    pub presence: Presence,
    /// While it has a socket: the round trip that its client reports, and its late inputs there.
    pub ping_ms: Option<u32>,
    pub late_inputs: Option<u32>,
}

impl<G: Game> Room<G> {
    #[doc(hidden)]
    pub fn report(&self) -> RoomReport {
        let report = |(seat, occupant): (Seat, &Occupant<G>)| {
            let peer = self.peers.iter().find(|peer| peer.seat == Some(seat));
            let (ping_ms, late_inputs) = peer.map(|it| (it.ping_ms, it.late_inputs)).unzip();
            let (participant, presence) = (self.seats.participant(seat)?, occupant.presence());
            Some(SeatReport { seat, participant, presence, ping_ms, late_inputs })
        };
        RoomReport {
            id: self.id,
            phase: self.phase(),
            tick: self.simulation().map_or(0, |simulation| simulation.tick().0),
            spectators: self.peers.iter().filter(|peer| peer.seat.is_none()).count(),
            seats: self.seats.iter().filter_map(report).collect(),
        }
    }

    /// Takes away each seat whose [`account`](crate::Player::account) is unwelcome, as if its
    /// player had left, and tells them `why`.
    pub fn evict(&mut self, is_unwelcome: impl Fn(&str) -> bool, why: &str, outbox: &mut Outbox) {
        for seat in Seat::all(self.seats.len()) {
            let Occupant::Human { player, link, .. } = self.seats.get(seat) else { continue };
            if *link != SeatLink::Left && player.account.as_deref().is_some_and(&is_unwelcome) {
                for peer in self.peers.drain_filter(|peer| peer.seat == Some(seat)) {
                    outbox.close(peer.id, CloseReason::SignedOut, why);
                }
                self.give_up(seat);
            }
        }
    }
}
