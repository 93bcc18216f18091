//! A room's connections: how they come, what they may say, and how they go.

use std::time::Duration;

use tickwright_core::internal::{Action, Payload, Reader, WireError};
use tickwright_core::{Game, Presence, Seat, Setup, SetupError};

use super::inbox::Refusal;
use super::peer::Peer;
use super::seats::SeatLink;
use super::{Outbox, Report, Room, Stage};
use crate::protocol::{LINK_TIMEOUT, Up};
use crate::{CloseReason, Feed, PeerId, TicketHash};

const MAX_SPECTATORS: usize = 256;
const MAX_CLAIMS_PER_SEAT: usize = 4;

const TAKEN_OVER: &str = "the seat was opened elsewhere";
const SILENT: &str = "nothing was heard for 8 seconds";

/// A connection to a seat that another still has. It takes the seat over when it first speaks: the
/// request of a socket that its page has given up can arrive after that of the one it now uses.
pub(super) struct Claim {
    pub(super) id: PeerId,
    ticket: TicketHash,
    feed: Feed,
    since: Duration,
}

/// Why a message costs its sender the connection.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("bad message: {0}")]
    Unreadable(#[from] WireError),
    #[error("bad message: {0}")]
    Refused(#[from] Refusal),
    #[error("bad message: it is not one of this game's commands")]
    NotACommand,
    #[error("bad message: they are not this game's options")]
    NotOptions,
    #[error(transparent)]
    Options(#[from] SetupError),
    #[error("bad message: a spectator has no seat to play")]
    NoSeat,
}

impl<G: Game> Room<G> {
    /// Adds a connection: to the seat that `ticket` is for, or without one as a spectator. It
    /// is closed if it is refused. Another that has the seat is closed when this one first speaks.
    pub fn connect(
        &mut self,
        now: Duration,
        id: PeerId,
        ticket: Option<&TicketHash>,
        feed: Feed,
        outbox: &mut Outbox,
    ) {
        let seat = ticket.and_then(|ticket| self.seats.find(ticket));
        let is_taken = self.peers.iter().any(|peer| peer.seat == seat);
        let (Some(&ticket), Some(_), true) = (ticket, seat, is_taken) else {
            return self.admit(now, id, ticket, feed, outbox);
        };
        let mut rivals = self.claims.iter().enumerate().filter(|(_, it)| it.ticket == ticket);
        if let Some((oldest, _)) = rivals.nth_back(MAX_CLAIMS_PER_SEAT - 1) {
            outbox.close(self.claims.remove(oldest).id, CloseReason::TakenOver, TAKEN_OVER);
        }
        self.claims.push(Claim { id, ticket, feed, since: now });
        self.send_status(id, seat, outbox);
    }

    /// Takes one message from a connection. A bad one closes that connection and no other.
    pub fn handle_message(&mut self, now: Duration, id: PeerId, bytes: &[u8], outbox: &mut Outbox) {
        if let Some(index) = self.claims.iter().position(|claim| claim.id == id) {
            let claim = self.claims.remove(index);
            self.admit(now, id, Some(&claim.ticket), claim.feed, outbox);
        }
        let Some(index) = self.peers.iter().position(|peer| peer.id == id) else { return };
        let running = self.contest.as_ref().filter(|_| matches!(self.stage, Stage::Playing));
        self.peers[index].heard(now, running.map(|contest| contest.tick()));
        if let Err(fault) = self.read_parts(index, bytes, outbox) {
            outbox.close(id, CloseReason::BadMessage, fault.to_string());
            self.handle_disconnect(now, id);
        }
    }

    /// Forgets a connection that has closed. One that the room has already forgotten, such as a
    /// socket whose seat was resumed on another, changes nothing.
    pub fn handle_disconnect(&mut self, now: Duration, id: PeerId) {
        self.claims.retain(|claim| claim.id != id);
        let Some(index) = self.peers.iter().position(|peer| peer.id == id) else { return };
        if let Some(seat) = self.peers.remove(index).seat {
            self.seats.cut_off(now, seat);
            self.announce(seat, Action::Presence(Presence::Absent));
        }
    }

    pub(crate) fn seat_of(&self, ticket: &TicketHash) -> Option<Seat> {
        self.seats.find(ticket)
    }

    pub(super) fn drop_silent_peers(&mut self, now: Duration, outbox: &mut Outbox) {
        for claim in self.claims.extract_if(.., |claim| now > claim.since + LINK_TIMEOUT) {
            outbox.close(claim.id, CloseReason::Silent, SILENT);
        }
        while let Some(peer) = self.peers.iter().find(|peer| now > peer.last_heard + LINK_TIMEOUT) {
            outbox.close(peer.id, CloseReason::Silent, SILENT);
            self.handle_disconnect(now, peer.id);
        }
    }

    /// Takes a seat from its player for good.
    pub(super) fn give_up(&mut self, seat: Seat) {
        let never_sat = matches!(self.seats.get(seat).link(), Some(SeatLink::Expected { .. }));
        if never_sat || matches!(self.stage, Stage::Waiting { .. }) {
            self.seats.vacate(seat);
            self.status_changed = true;
        } else {
            self.seats.set_link(seat, SeatLink::Left);
            self.announce(seat, Action::Presence(Presence::Left));
        }
    }

    fn admit(
        &mut self,
        now: Duration,
        id: PeerId,
        ticket: Option<&TicketHash>,
        feed: Feed,
        outbox: &mut Outbox,
    ) {
        let seat = ticket.and_then(|ticket| self.seats.find(ticket));
        let spectators = self.peers.iter().filter(|peer| peer.seat.is_none()).count();
        match seat {
            _ if self.is_closed() => {
                return outbox.close(id, CloseReason::NoSuchRoom, "the room is over");
            }
            Some(seat) => self.sit(seat, outbox),
            None if ticket.is_some() => {
                return outbox.close(id, CloseReason::BadTicket, "the ticket is for no seat here");
            }
            None if spectators >= MAX_SPECTATORS => {
                let limit = format!("a room takes {MAX_SPECTATORS} spectators");
                return outbox.close(id, CloseReason::RoomFull, limit);
            }
            None => {}
        }
        let peer = Peer::new(id, seat, feed.allowed::<G>(seat.is_some()), now);
        if !self.status_changed {
            self.send_status(id, seat, outbox);
        }
        self.peers.push(peer);
    }

    fn sit(&mut self, seat: Seat, outbox: &mut Outbox) {
        let occupant = self.seats.get(seat);
        if let Some(index) = self.peers.iter().position(|peer| peer.seat == Some(seat)) {
            let old = self.peers.remove(index);
            return outbox.close(old.id, CloseReason::TakenOver, TAKEN_OVER);
        }
        let action = match (occupant.link(), occupant.options().map(Payload::of)) {
            (Some(SeatLink::Expected { .. }), Some(Ok(options))) => Action::Join(options),
            _ => Action::Presence(Presence::Present),
        };
        self.seats.set_link(seat, SeatLink::Connected);
        if matches!(action, Action::Join(_)) {
            // Whoever comes between matches has come to play.
            self.ask_for_rematch(seat, None);
        }
        self.announce(seat, action);
    }

    /// Tells the clients that a seat changed, and the rules too if they are running. Of a countdown
    /// they hear only who left, and at its end who is there.
    fn announce(&mut self, seat: Seat, action: Action) {
        self.status_changed = true;
        if let (Stage::Playing, _) | (Stage::Countdown(_), Action::Presence(Presence::Left)) =
            (&self.stage, &action)
        {
            self.tell_rules(seat, action);
        }
    }

    pub(super) fn tell_rules(&mut self, seat: Seat, action: Action) {
        if let (Action::Join(_), Some(player)) = (&action, self.players.get_mut(seat.index())) {
            *player = self.seats.participant(seat);
        }
        if let Some(contest) = &mut self.contest {
            contest.note(seat, action);
        }
    }

    fn read_parts(&mut self, index: usize, bytes: &[u8], outbox: &mut Outbox) -> Result<(), Fault> {
        let mut reader = Reader::new(bytes);
        loop {
            match Up::decode::<G::Controls>(&mut reader)? {
                Up::Leave => {
                    self.leave(index, outbox);
                    return Ok(());
                }
                part => self.handle_part(index, part, outbox)?,
            }
            if reader.is_empty() {
                return Ok(());
            }
        }
    }

    fn leave(&mut self, index: usize, outbox: &mut Outbox) {
        let peer = self.peers.remove(index);
        outbox.close(peer.id, CloseReason::Left, "you left the room");
        if let Some(seat) = peer.seat {
            self.give_up(seat);
        }
    }

    fn handle_part(&mut self, index: usize, part: Up, outbox: &mut Outbox) -> Result<(), Fault> {
        let peer = &mut self.peers[index];
        if let Up::Heartbeat { ping_ms } = part {
            peer.ping_ms = ping_ms;
            return Ok(());
        }
        let (seat, progress) = (peer.seat.ok_or(Fault::NoSeat)?, &mut peer.progress);
        let running = self.contest.as_ref().filter(|_| matches!(self.stage, Stage::Playing));
        match (part, running.map(|contest| contest.tick())) {
            (Up::Controls(tick, controls), Some(now)) => {
                let late = progress.inbox.push_controls::<G>(now, tick, controls)?;
                peer.late_inputs = peer.late_inputs.saturating_add(late.into());
                outbox.counters.inputs += 1;
                outbox.counters.late_inputs += u64::from(late);
            }
            (Up::Command(tick, payload), Some(now)) => {
                payload.decode::<G::Command>().map_err(|_| Fault::NotACommand)?;
                progress.inbox.push_command::<G>(now, tick, payload)?;
            }
            (Up::Resync, _) => progress.wants_resync = true,
            (Up::Desync(tick, fields), _) if std::mem::take(&mut progress.may_report) => {
                outbox.report(Report::Desync { id: self.id, seat, tick, fields });
            }
            (Up::Rematch(options), _) => {
                let options = options.map(|it| it.decode().map_err(|_| Fault::NotOptions));
                let options = options.transpose()?;
                options.iter().try_for_each(Setup::<G>::check_options)?;
                self.ask_for_rematch(seat, options);
            }
            // Sent in good faith before the client heard that the match had ended or begun.
            _ => {}
        }
        Ok(())
    }
}
