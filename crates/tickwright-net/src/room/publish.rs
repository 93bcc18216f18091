//! What a room tells its clients and its host about itself.

use std::time::Duration;

use tickwright_core::{Game, Seat};

use super::{Outbox, Report, Room, RoomSummary, Stage};
use crate::protocol::Down;
use crate::{PeerId, RoomStatus};

impl<G: Game> Room<G> {
    /// Sends the status if it changed, and then whatever each feed has to say.
    #[inline]
    pub(super) fn publish(&mut self, now: Duration, flush: bool, outbox: &mut Outbox) {
        if std::mem::take(&mut self.status_changed) {
            for peer in &self.peers {
                self.send_status(peer.id, peer.seat, outbox);
            }
            if !self.is_closed() {
                self.save_seats(outbox);
            }
            self.free_seats = self.count_free_seats(now);
            outbox.report(Report::Summary(self.summary()));
        }
        if let Some(contest) = &mut self.contest {
            contest.relay(&mut self.peers, flush, outbox);
            let interval = self.pacing.snapshot_interval(G::TICK_RATE);
            contest.snapshot(&mut self.peers, interval, flush, outbox);
        }
    }

    pub(super) fn send_status(&self, peer: PeerId, seat: Option<Seat>, outbox: &mut Outbox) {
        let status = RoomStatus {
            match_id: self.id.to_string(),
            epoch: self.epoch,
            seat,
            phase: self.phase(),
            countdown_seconds: match self.stage {
                Stage::Countdown(it) | Stage::Ended { countdown: Some(it), .. } => it.seconds,
                _ => 0,
            },
            seats: self.seats.statuses(),
            can_rematch: self.can_rematch(),
            result: match &self.stage {
                Stage::Ended { result, .. } => Some(result.clone()),
                _ => None,
            },
        };
        outbox.send(peer, |out| Down::Status(Box::new(status)).encode(out));
    }

    /// Who is in it, and how far they have got.
    pub fn summary(&self) -> RoomSummary {
        let seated = self.seats.iter().filter(|(_, occupant)| occupant.is_taken());
        RoomSummary {
            id: self.id.room,
            phase: self.phase(),
            players: seated
                .filter_map(|(seat, _)| Some(self.seats.participant(seat)?.name))
                .collect(),
            seats: self.seats.len() as u8,
            free_seats: self.free_seats,
        }
    }
}
