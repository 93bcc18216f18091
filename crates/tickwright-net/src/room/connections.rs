//! The connections that a room has open.

use std::time::Duration;

use smallvec::SmallVec;
use tickwright_core::Seat;

use super::peer::Peer;
use crate::protocol::SILENCE_LIMIT;
use crate::{Feed, PeerId, TicketHash};

pub(super) const MAX_SPECTATORS: usize = 256;
pub(super) const MAX_CLAIMS_PER_SEAT: usize = 4;

/// Every open connection of a room. Each is either a peer or a claim.
#[derive(Default)]
pub(super) struct Connections {
    /// The connections that have been admitted, oldest first. A duel's two lie in the room itself.
    peers: SmallVec<[Peer; 2]>,
    /// The connections that wait to take a seat over, oldest first.
    claims: Vec<Claim>,
}

/// A connection to a seat that another connection still has. It takes the seat over only when it
/// first speaks, because a socket that its page has given up can arrive after the one in use.
pub(super) struct Claim {
    pub(super) id: PeerId,
    pub(super) ticket: TicketHash,
    pub(super) feed: Feed,
    pub(super) opened_at: Duration,
}

impl Connections {
    #[inline]
    pub(super) fn peers(&self) -> &[Peer] {
        &self.peers
    }

    #[inline]
    pub(super) fn peers_mut(&mut self) -> &mut [Peer] {
        &mut self.peers
    }

    pub(super) fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// Where the connection `id` is in [`peers`](Connections::peers), if it is a peer.
    #[inline]
    pub(super) fn peer_index(&self, id: PeerId) -> Option<usize> {
        self.peers.iter().position(|peer| peer.id == id)
    }

    pub(super) fn peer_in(&self, seat: Seat) -> Option<&Peer> {
        self.peers.iter().find(|peer| peer.seat == Some(seat))
    }

    pub(super) fn peer_in_mut(&mut self, seat: Seat) -> Option<&mut Peer> {
        self.peers.iter_mut().find(|peer| peer.seat == Some(seat))
    }

    pub(super) fn spectator_count(&self) -> usize {
        self.peers.iter().filter(|peer| peer.seat.is_none()).count()
    }

    pub(super) fn claim_count(&self, ticket: &TicketHash) -> usize {
        self.claims.iter().filter(|claim| claim.ticket == *ticket).count()
    }

    /// A peer that has been silent for too long, if there is one.
    pub(super) fn find_silent_peer(&self, now: Duration) -> Option<PeerId> {
        let silent = self.peers.iter().find(|peer| now > peer.last_heard + SILENCE_LIMIT)?;
        Some(silent.id)
    }

    /// Adds a peer, whose seat no other peer may have.
    pub(super) fn add_peer(&mut self, peer: Peer) {
        if let Some(seat) = peer.seat {
            assert!(self.peer_in(seat).is_none(), "seat {seat} already has a peer");
        }
        self.peers.push(peer);
    }

    /// Adds a claim. If its seat has too many, the oldest is removed and returned.
    pub(super) fn add_claim(&mut self, claim: Claim) -> Option<Claim> {
        let mut displaced = None;
        if self.claim_count(&claim.ticket) == MAX_CLAIMS_PER_SEAT {
            displaced = self.claims.extract_if(.., |other| other.ticket == claim.ticket).next();
        }
        self.claims.push(claim);
        displaced
    }

    pub(super) fn remove_peer(&mut self, id: PeerId) -> Option<Peer> {
        let index = self.peer_index(id)?;
        Some(self.peers.remove(index))
    }

    pub(super) fn remove_peer_in(&mut self, seat: Seat) -> Option<Peer> {
        let index = self.peers.iter().position(|peer| peer.seat == Some(seat))?;
        Some(self.peers.remove(index))
    }

    #[inline]
    pub(super) fn remove_claim(&mut self, id: PeerId) -> Option<Claim> {
        let index = self.claims.iter().position(|claim| claim.id == id)?;
        Some(self.claims.remove(index))
    }

    /// Removes the claims that have not spoken for too long, as the iterator is consumed.
    pub(super) fn remove_silent_claims(&mut self, now: Duration) -> impl Iterator<Item = Claim> {
        self.claims.extract_if(.., move |claim| now > claim.opened_at + SILENCE_LIMIT)
    }

    /// Removes every connection, and gives their ids.
    pub(super) fn remove_all(&mut self) -> impl Iterator<Item = PeerId> {
        let peers = self.peers.drain(..).map(|peer| peer.id);
        let claims = self.claims.drain(..).map(|claim| claim.id);
        peers.chain(claims)
    }

    /// Moves each player's peer to its seat's new number. `kept` lists the old numbers of the seats
    /// that remain, in order.
    pub(super) fn renumber_seats(&mut self, kept: &[Seat]) {
        for seat in self.peers.iter_mut().filter_map(|peer| peer.seat.as_mut()) {
            let index = kept.binary_search(seat).expect("a seat that has a peer is kept");
            *seat = Seat(index as u8);
        }
    }
}
