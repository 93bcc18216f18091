//! What a room tells its clients and its host about itself.

use tickwright_core::{Game, Seat};

use super::{Outbox, Report, Room, RoomSummary, Stage};
use crate::protocol::Down;
use crate::{PeerId, RoomStatus};

impl<G: Game> Room<G> {
    /// Sends the status if it changed, and then whatever each feed has to say.
    #[inline]
    pub(super) fn publish(&mut self, flush: bool, outbox: &mut Outbox) {
        if std::mem::take(&mut self.status_changed) {
            for peer in &self.peers {
                self.send_status(peer.id, peer.seat, outbox);
            }
            if !self.is_closed() {
                self.save_seats(outbox);
            }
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
                Stage::Countdown { seconds, .. } => seconds,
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

    fn summary(&self) -> RoomSummary {
        RoomSummary {
            id: self.id.room,
            phase: self.phase(),
            players: self.seats.iter().filter_map(|(seat, occupant)| occupant.name(seat)).collect(),
            seats: self.seats.len() as u8,
        }
    }
}
