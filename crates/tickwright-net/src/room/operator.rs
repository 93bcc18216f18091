//! What a room's operator may see and do.

use std::time::Duration;

use tickwright_core::{Game, Presence, Seat};

use super::admission::TAKEN_OVER;
use super::occupant::Attendance;
use super::{Outbox, Room};
use crate::{CloseReason, MatchId, Participant, PeerId, Phase, TicketHash};

/// A room, as its operator sees it.
#[derive(Clone, Debug)]
pub struct RoomReport {
    /// The match being waited for, played or just ended.
    pub id: MatchId,
    /// How far the match has got.
    pub phase: Phase,
    /// How many ticks the match has run.
    pub tick: u32,
    /// How many spectators are connected.
    pub spectators: usize,
    /// The seats that are not empty.
    pub seats: Vec<SeatReport>,
}

/// One seat of a [`RoomReport`].
#[derive(Clone, Debug)]
pub struct SeatReport {
    /// The seat's number.
    pub seat: Seat,
    /// Who is in the seat.
    pub participant: Participant,
    /// Whether the seat's player is connected.
    pub presence: Presence,
    /// The round trip that the player's client reports, while it is connected.
    pub ping_ms: Option<u32>,
    /// How many inputs have come late on the player's connection, while there is one.
    pub late_inputs: Option<u32>,
    /// The share of that connection's datagrams lost lately, while it uses them.
    pub loss: Option<f64>,
}

/// Passes a seat to another device of the person who holds it.
pub struct SeatTransfer {
    /// Says whether an [`account`](crate::Player::account) is that person's.
    pub is_theirs: Box<dyn Fn(&str) -> bool + Send>,
    /// The seat's account from now on.
    pub account: String,
    /// The hash of the only ticket that opens the seat from now on.
    pub ticket: TicketHash,
}

impl<G: Game> Room<G> {
    /// Describes the room for its operator. The host knows each connection's `loss`.
    #[doc(hidden)]
    pub fn report(&self, loss: impl Fn(PeerId) -> Option<f64>) -> RoomReport {
        let mut seats = Vec::new();
        for (seat, occupant) in self.seats.iter() {
            let Some(participant) = self.seats.participant(seat) else { continue };
            let peer = self.connections.peer_in(seat);
            seats.push(SeatReport {
                seat,
                participant,
                presence: occupant.presence(),
                ping_ms: peer.map(|peer| peer.ping_ms),
                late_inputs: peer.map(|peer| peer.late_inputs),
                loss: peer.and_then(|peer| loss(peer.id)),
            });
        }
        RoomReport {
            id: self.id,
            phase: self.phase(),
            tick: self.simulation().map_or(0, |simulation| simulation.tick().0),
            spectators: self.connections.spectator_count(),
            seats,
        }
    }

    /// Takes away each seat whose [`account`](crate::Player::account) is unwelcome, as if its
    /// player had left, and tells them `why`.
    pub fn evict(&mut self, is_unwelcome: impl Fn(&str) -> bool, why: &str, outbox: &mut Outbox) {
        for seat in Seat::all(self.seats.len()) {
            let Some(player) = self.seats.get(seat).holder() else { continue };
            if player.account.as_deref().is_some_and(&is_unwelcome) {
                if let Some(peer) = self.connections.remove_peer_in(seat) {
                    outbox.close(peer.id, CloseReason::SignedOut, why);
                }
                self.release_seat(seat);
            }
        }
    }

    /// Carries `transfer` out, and closes the seat's connection. Gives the seat, or `None` if the
    /// person holds none here. Of several, it is the first that they are not playing.
    #[doc(hidden)]
    pub fn transfer_seat(
        &mut self,
        now: Duration,
        transfer: SeatTransfer,
        outbox: &mut Outbox,
    ) -> Option<Seat> {
        let SeatTransfer { is_theirs, account, ticket } = transfer;
        let theirs = self.seats.iter().filter(|(_, occupant)| {
            occupant.holder().and_then(|player| player.account.as_deref()).is_some_and(&is_theirs)
        });
        let (seat, occupant) = theirs.min_by_key(|(_, occupant)| occupant.is_present())?;

        // The new device gets the whole time that a seat is kept for.
        if occupant.is_expected() {
            self.seats.set_attendance(seat, Attendance::expected(now));
        } else {
            self.change_attendance(seat, Attendance::absent(now));
        }
        if let Some(peer) = self.connections.remove_peer_in(seat) {
            outbox.close(peer.id, CloseReason::TakenOver, TAKEN_OVER);
        }
        let player = self.seats.player_mut(seat);
        player.account = Some(account);
        player.ticket = ticket;
        self.seats_unsaved = true;
        Some(seat)
    }

    /// Shows `name` for everyone, seated or gone, whose [`account`](crate::Player::account) is
    /// wanted.
    #[doc(hidden)]
    pub fn rename(&mut self, is_wanted: impl Fn(&str) -> bool, name: &str) {
        for player in self.seats.players_mut() {
            if player.account.as_deref().is_some_and(&is_wanted) {
                player.name = Some(name.into());
                self.status_changed = true;
            }
        }
        for participant in self.stage.participants_mut().iter_mut().flatten() {
            if participant.account.as_deref().is_some_and(&is_wanted) {
                participant.name = name.into();
                self.status_changed = true;
            }
        }
    }
}
