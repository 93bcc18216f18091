//! What a room tells its clients and its host about itself.

use std::time::Duration;

use tickwright_core::{Game, Seat};

use super::feeds::Flush;
use super::peer::Peer;
use super::stage::Stage;
use super::{Outbox, Report, Room, RoomSummary};
use crate::protocol::{MAX_STATE_BYTES, OptionalMessage, RoomMessage, SeatChanges, StatusDetails};
use crate::{CloseReason, PeerId, Phase, RoomStatus};

impl<G: Game> Room<G> {
    /// Who is in the room and how far they have got, as a list of rooms would show it.
    pub fn summary(&self) -> RoomSummary {
        let players = self
            .seats
            .iter()
            .filter(|(_, occupant)| occupant.holds_seat())
            .map(|(seat, _)| self.seats.name(seat))
            .collect();
        let holders = self.seats.iter().filter_map(|(_, occupant)| occupant.holder());
        RoomSummary {
            id: self.id.room,
            phase: self.phase(),
            players,
            seats: self.seats.len() as u8,
            free_seats: self.free_seats,
            accounts: holders.filter_map(|player| player.account.clone()).collect(),
        }
    }

    /// Sends the status if it has changed, and then whatever each feed has to say.
    #[inline]
    pub(super) fn publish(&mut self, now: Duration, flush: Flush, outbox: &mut Outbox) {
        if self.status_changed {
            self.publish_status(now, outbox);
        }
        let (feeds, simulation) = match &mut self.stage {
            Stage::Playing(running) | Stage::Countdown(running, _) => {
                (&mut running.feeds, &running.simulation)
            }
            Stage::Ended(ended) => (&mut ended.feeds, &ended.simulation),
            Stage::Waiting { .. } | Stage::Starting(_) | Stage::Closed => return,
        };
        feeds.send(simulation, self.connections.peers_mut(), self.pacing, flush, outbox);
        while let Some((id, bytes)) = outbox.oversized.pop() {
            let why =
                format!("the state takes {bytes} bytes to send; the limit is {MAX_STATE_BYTES}");
            outbox.close(id, CloseReason::TooLarge, why);
            self.handle_disconnect(now, id);
        }
    }

    /// Sends the status again to the peer at `index`, if there was more to it than the peer could be
    /// sent before its hello.
    pub(super) fn send_missed_details(&mut self, index: usize, outbox: &mut Outbox) {
        let peer = &self.connections.peers()[index];
        if StatusDetails::of(&self.status(peer.seat)).is_none() {
            return;
        }
        if self.status_changed {
            self.connections.peers_mut()[index].has_status = false;
        } else {
            self.send_whole_status(peer, outbox);
        }
    }

    /// The status for a new connection, whose own seat is `seat`.
    pub(super) fn status(&self, seat: Option<Seat>) -> RoomStatus {
        RoomStatus {
            match_id: self.id.to_string(),
            epoch: self.epoch,
            seat,
            phase: self.phase(),
            countdown_seconds: self.stage.countdown().map_or(0, |it| it.shown_seconds),
            seats: self.seats.statuses(),
            can_rematch: self.can_rematch(),
            result: match &self.stage {
                Stage::Ended(ended) => {
                    Some(ended.result(self.wait.is_ranked(), self.seats.teams()))
                }
                _ => None,
            },
            ranked: self.wait.is_ranked(),
            rematch_refusal: None,
            delay_seconds: if seat.is_none() { self.spectator_delay_seconds() } else { 0 },
            teams: self.seats.teams(),
        }
    }

    /// How far behind the play spectators are kept, now or once the match has begun.
    pub(crate) fn spectator_delay_seconds(&self) -> u32 {
        let is_delayed = G::has_secrets(&self.spec.settings) && self.phase() != Phase::Ended;
        if is_delayed { G::SPECTATOR_DELAY_SECONDS } else { 0 }
    }

    /// Sends `peer` its status, with the details too if it can take them.
    fn send_whole_status(&self, peer: &Peer, outbox: &mut Outbox) {
        let rematch_refusal = peer.rematch_refusal().map(String::from);
        let status = RoomStatus { rematch_refusal, ..self.status(peer.seat) };
        if let Some(details) = StatusDetails::of(&status) {
            peer.send_optional(OptionalMessage::Details(details), outbox);
        }
        send_status(peer.id, status, outbox);
    }

    /// What has changed since this was last called, if the room is large and that can say it all.
    fn take_seat_changes(&mut self) -> Option<SeatChanges> {
        if !self.seats.is_large() {
            self.published = None;
            return None;
        }
        let status = self.status(None);
        let changes = self.published.take().and_then(|old| SeatChanges::between(*old, &status));
        self.published = Some(Box::new(status));
        changes
    }

    /// Tells every peer, the journal and the host of the present status.
    #[cold]
    fn publish_status(&mut self, now: Duration, outbox: &mut Outbox) {
        // Every change of stage or seat comes through here, and no ordinary tick does.
        if cfg!(debug_assertions) {
            self.assert_invariants();
        }
        self.status_changed = false;
        let changes = self.take_seat_changes().map(|changes| {
            outbox.write_shared(|out, _| RoomMessage::SeatChanges(Box::new(changes)).encode(out))
        });
        for peer in self.connections.peers() {
            match changes.clone() {
                Some(changes) if peer.has_status => {
                    outbox.send(peer.id, |out| out.extend_from_within(changes));
                }
                _ => self.send_whole_status(peer, outbox),
            }
        }
        for peer in self.connections.peers_mut() {
            peer.has_status = true;
        }
        if !self.is_closed() {
            self.save_seats(outbox);
        }
        self.free_seats = self.count_free_seats(now);
        outbox.report(Report::Summary(self.summary()));
    }
}

/// Sends connection `id` as much of `status` as every client understands.
pub(super) fn send_status(id: PeerId, status: RoomStatus, outbox: &mut Outbox) {
    outbox.send(id, |out| RoomMessage::Status(Box::new(status)).encode(out));
}
