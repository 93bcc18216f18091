//! How players and connections come to a room, and how they go.

use std::time::Duration;

use tickwright_core::{Game, Presence, Seat, Setup};

use super::connections::{Claim, MAX_SPECTATORS};
use super::occupant::Attendance;
use super::peer::Peer;
use super::publish::send_status;
use super::stage::Stage;
use super::{JoinError, Outbox, Player, Room, Wait};
use crate::{CloseReason, Feed, PeerId, TicketHash};

pub(super) const TAKEN_OVER: &str = "the seat was opened elsewhere";
const SILENT: &str = "nothing was heard for 8 seconds";

impl<G: Game> Room<G> {
    /// Reserves a seat for `player`, who then has a minute to [`connect`](Room::connect) with the
    /// ticket.
    ///
    /// # Errors
    ///
    /// - [`JoinError::Setup`] if the game refuses the player's options.
    /// - [`JoinError::Full`] if no seat is free, or the room takes no newcomers at this stage.
    pub fn join(&mut self, now: Duration, player: Player<G>) -> Result<Seat, JoinError> {
        Setup::<G>::check_options(&player.options)?;
        if !self.takes_newcomers() {
            return Err(JoinError::Full);
        }
        if self.seats.vacancies() == 0
            && let Some(seat) = self.seats.longest_abandoned(now)
        {
            self.release_seat(seat);
        }
        let seat = self.seats.reserve(now, player)?;
        self.status_changed = true;
        self.free_seats = self.count_free_seats(now);
        Ok(seat)
    }

    /// Adds a connection to the seat that `ticket` is for, or as a spectator if there is no ticket.
    ///
    /// A connection that is refused is closed through `outbox`, with the reason. If the seat has a
    /// connection already, that one is closed when this one sends its first message.
    pub fn connect(
        &mut self,
        now: Duration,
        id: PeerId,
        ticket: Option<&TicketHash>,
        feed: Feed,
        outbox: &mut Outbox,
    ) {
        if let Some(&ticket) = ticket
            && let Some(seat) = self.seats.find(&ticket)
            && self.connections.peer_in(seat).is_some()
        {
            let claim = Claim { id, ticket, feed, opened_at: now };
            if let Some(displaced) = self.connections.add_claim(claim) {
                outbox.close(displaced.id, CloseReason::TakenOver, TAKEN_OVER);
            }
            send_status(id, self.status(Some(seat)), outbox);
        } else {
            self.admit(now, id, ticket, feed, outbox);
        }
    }

    /// Forgets a connection that has closed. One that the room has already forgotten, such as a
    /// socket whose seat was resumed on another, changes nothing.
    pub fn handle_disconnect(&mut self, now: Duration, id: PeerId) {
        self.connections.remove_claim(id);
        if let Some(peer) = self.connections.remove_peer(id)
            && let Some(seat) = peer.seat
        {
            self.change_attendance(seat, Attendance::absent(now));
        }
    }

    /// The seat that `ticket` is for, unless its player has given it up.
    pub(crate) fn seat_of(&self, ticket: &TicketHash) -> Option<Seat> {
        self.seats.find(ticket)
    }

    /// Makes a connection a peer, or closes it with the reason why it cannot be one.
    pub(super) fn admit(
        &mut self,
        now: Duration,
        id: PeerId,
        ticket: Option<&TicketHash>,
        feed: Feed,
        outbox: &mut Outbox,
    ) {
        let seat = match self.check_admission(ticket) {
            Ok(seat) => seat,
            Err((reason, text)) => return outbox.close(id, reason, text),
        };
        if let Some(seat) = seat {
            if let Some(replaced) = self.connections.remove_peer_in(seat) {
                outbox.close(replaced.id, CloseReason::TakenOver, TAKEN_OVER);
            }
            // Whoever comes between matches has come to play.
            let is_newcomer = self.seats.get(seat).is_expected();
            let wants_rematch = is_newcomer && matches!(self.stage, Stage::Ended(_));
            self.change_attendance(seat, Attendance::Connected { wants_rematch });
        }
        let mut peer =
            Peer::new(id, seat, feed.granted::<G>(seat.is_some(), &self.spec.settings), now);
        // A status that has changed goes to every peer on the next update.
        if !self.status_changed {
            send_status(id, self.status(seat), outbox);
            peer.has_status = true;
        }
        self.connections.add_peer(peer);
    }

    /// Gives the player who holds `seat` a new attendance, and tells whoever must know.
    pub(super) fn change_attendance(&mut self, seat: Seat, attendance: Attendance) {
        let occupant = self.seats.get(seat);
        if occupant.attendance() == Some(attendance) {
            return;
        }
        let is_newcomer = occupant.is_expected();
        let old_presence = occupant.presence();
        self.seats.set_attendance(seat, attendance);
        self.status_changed = true;

        // In a countdown, the rules are told who is there only when it ends.
        let Stage::Playing(running) = &mut self.stage else { return };
        let presence = self.seats.get(seat).presence();
        if is_newcomer {
            running.queue_join(seat, &self.seats);
        } else if presence != old_presence {
            running.queue_presence(seat, presence);
        }
    }

    /// Takes a seat from its player for good. The player's peer must have been removed.
    pub(super) fn release_seat(&mut self, seat: Seat) {
        self.status_changed = true;
        // No trace is kept of a player whom the rules never met, unless the others were waiting for
        // that very one.
        let is_forgotten = match self.stage {
            Stage::Waiting { .. } => self.wait != Wait::ForEveryone,
            _ => self.seats.get(seat).is_expected(),
        };
        if is_forgotten {
            self.seats.vacate(seat);
            return;
        }
        self.seats.set_attendance(seat, Attendance::Left);
        // The rules are told even in a countdown, as a newcomer may have the seat by its end.
        if let Some(running) = self.stage.running_mut() {
            running.queue_presence(seat, Presence::Left);
        }
    }

    pub(super) fn close_silent_connections(&mut self, now: Duration, outbox: &mut Outbox) {
        for claim in self.connections.remove_silent_claims(now) {
            outbox.close(claim.id, CloseReason::Silent, SILENT);
        }
        while let Some(id) = self.connections.find_silent_peer(now) {
            outbox.close(id, CloseReason::Silent, SILENT);
            self.handle_disconnect(now, id);
        }
    }

    /// How many players could join now. Time alone can change it, as a player stays away.
    pub(super) fn count_free_seats(&self, now: Duration) -> u8 {
        if !self.takes_newcomers() {
            return 0;
        }
        (self.seats.vacancies() + self.seats.abandoned(now).count()) as u8
    }

    fn takes_newcomers(&self) -> bool {
        match self.stage {
            Stage::Waiting { .. } => true,
            _ if self.wait == Wait::ForInvited => false,
            Stage::Playing(_) | Stage::Countdown(..) => self.seats.is_drop_in(),
            Stage::Ended(_) => self.seats.is_drop_in() && self.spec.rematch,
            Stage::Starting(_) | Stage::Closed => false,
        }
    }

    /// Gives the seat that a connection is to have, which is `None` for a spectator, or else the
    /// reason and the text to close it with.
    fn check_admission(
        &self,
        ticket: Option<&TicketHash>,
    ) -> Result<Option<Seat>, (CloseReason, String)> {
        if self.is_closed() {
            return Err((CloseReason::NoSuchRoom, "the room is over".into()));
        }
        match ticket {
            Some(ticket) => match self.seats.find(ticket) {
                Some(seat) => Ok(Some(seat)),
                None => Err((CloseReason::BadTicket, "the ticket is for no seat here".into())),
            },
            None if self.connections.spectator_count() >= MAX_SPECTATORS => {
                Err((CloseReason::RoomFull, format!("a room takes {MAX_SPECTATORS} spectators")))
            }
            None => Ok(None),
        }
    }
}
