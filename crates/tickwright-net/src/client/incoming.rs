//! What a client does with the room's messages.

use std::time::Duration;

use tickwright_core::Game;
use tickwright_core::internal::{Reader, WireError};

use super::client_match::ClientMatch;
use super::{Client, in_ticks};
use crate::protocol::{
    ABSENCE_LIMIT, ClientPart, HOST_SEAT, OptionalMessage, RoomMessage, UpdateHeader,
    WAITING_LIMIT, is_piece, tick_of_age,
};
use crate::{CloseReason, Feed, Phase, RoomStatus};

const OUT_OF_ORDER: WireError = WireError::Invalid("order of messages");

impl<G: Game> Client<G> {
    /// Takes one message from the socket.
    ///
    /// A message that a later release has added for those who understand it is skipped. Any other
    /// that makes no sense stops the client, with [`CloseReason::BadMessage`] in its status.
    pub fn handle_message(&mut self, now: Duration, message: &[u8]) {
        match self.carrier.handle_socket_message(message) {
            Ok(true) => self.deliver(now, message),
            Ok(false) => {}
            Err(error) => self.stop_at_bad_message(error),
        }
        self.deliver_carried(now);
    }

    /// Acts on the messages that came in datagrams, and whose turn it is.
    pub(super) fn deliver_carried(&mut self, now: Duration) {
        while let Some(message) = self.carrier.poll_received() {
            self.deliver(now, &message);
        }
    }

    pub(super) fn stop_at_bad_message(&mut self, error: WireError) {
        self.is_match_live = false;
        let text = format!("the server sent a bad message: {error}");
        self.dialer.stop(CloseReason::BadMessage, text);
    }

    fn deliver(&mut self, now: Duration, message: &[u8]) {
        if !self.dialer.note_message(now) {
            return;
        }
        self.set_time(now);
        self.stats.messages_down += 1;
        self.stats.bytes_down += message.len() as u64;
        if let Err(error) = self.read_piece_or_message(message) {
            self.stop_at_bad_message(error);
        }
    }

    fn read_piece_or_message(&mut self, message: &[u8]) -> Result<(), WireError> {
        if !is_piece(message) {
            return self.read_message(message);
        }
        self.pieces.add(message)?.map_or(Ok(()), |whole| self.read_message(&whole))
    }

    fn read_message(&mut self, message: &[u8]) -> Result<(), WireError> {
        let mut body = Reader::new(message);
        match RoomMessage::decode(&mut body)? {
            None => {
                if let Some(OptionalMessage::Details(details)) = OptionalMessage::decode(message)? {
                    self.next_details = details;
                }
            }
            Some(RoomMessage::Idle) => {}
            Some(RoomMessage::Status(mut status)) => {
                std::mem::take(&mut self.next_details).add_to(&mut status);
                self.handle_status(*status);
            }
            Some(RoomMessage::SeatChanges(changes)) => {
                changes.apply_to(self.room.as_mut().ok_or(OUT_OF_ORDER)?)?;
                self.room_changed = true;
            }
            Some(RoomMessage::Update(header)) => self.handle_update(&header, &mut body)?,
            Some(RoomMessage::Simulation) => self.handle_simulation(&mut body)?,
            Some(RoomMessage::View { .. }) if self.is_match_live => return Err(OUT_OF_ORDER),
            Some(RoomMessage::View { tick, interval_ticks }) => {
                let new_match =
                    ClientMatch::interpolated(self.seat(), tick, interval_ticks, &mut body)?;
                self.begin_match(Feed::Snapshots, new_match);
            }
        }
        body.finish()
    }

    fn handle_status(&mut self, status: RoomStatus) {
        let is_hosting = status.phase == Phase::Waiting && status.seat == Some(HOST_SEAT);
        self.dialer.keep_trying_for(if is_hosting { WAITING_LIMIT } else { ABSENCE_LIMIT });

        // A new epoch can take back ticks that were final, so nothing from before it is kept.
        let is_same_match = self
            .room
            .as_ref()
            .is_some_and(|old| old.match_id == status.match_id && old.epoch == status.epoch);
        if !is_same_match {
            self.is_match_live = false;
        }
        if !is_same_match || status.phase != Phase::Playing {
            self.held_back.drop_all();
        }
        if !is_same_match || status.phase == Phase::Ended {
            self.event_tracker.cancel_all();
        }
        self.room = Some(status);
        self.room_changed = true;
        self.sample_held_controls();
    }

    /// Takes a whole simulation, which either mends a desync or begins a match.
    fn handle_simulation(&mut self, body: &mut Reader) -> Result<(), WireError> {
        if self.is_match_live
            && let Some(current) = &mut self.current_match
        {
            let desync = current.resync(body)?;
            self.outgoing.push::<G>(&ClientPart::DesyncReport(desync.tick, desync.fields.clone()));
            self.desync = Some(desync);
        } else {
            let seat = self.seat().ok_or(OUT_OF_ORDER)?;
            self.begin_match(Feed::Inputs, ClientMatch::predicted(seat, body)?);
        }
        Ok(())
    }

    fn handle_update(&mut self, header: &UpdateHeader, body: &mut Reader) -> Result<(), WireError> {
        let current = match &mut self.current_match {
            Some(current) if self.is_match_live => current,
            _ => return Err(OUT_OF_ORDER),
        };
        let now = in_ticks::<G>(self.now);
        let was_desynced = current.is_desynced();
        current.handle_update(now, header, body, &mut self.event_tracker, &mut self.stats)?;
        let match_seconds = f64::from(current.confirmed_tick.0) / f64::from(G::TICK_RATE);
        self.stalls.note_update(self.now, match_seconds);
        if current.is_desynced() && !was_desynced {
            self.stats.desyncs += 1;
            self.outgoing.push::<G>(&ClientPart::Resync);
        }
        if let Some(timing) = header.timing {
            let sent = in_ticks::<G>(self.outgoing.note_timing(timing.message));
            let arrival = tick_of_age(current.confirmed_tick, timing.age)?;
            let extra_ticks = current.clock.extra_delay(sent, arrival);
            self.stalls.note_arrival(self.now, extra_ticks / f64::from(G::TICK_RATE));
            current.clock.sample(now, sent, arrival, timing.age);
        }
        Ok(())
    }

    fn begin_match(&mut self, feed: Feed, mut new_match: ClientMatch<G>) {
        // Only a match that was played on this connection says anything about its jitter.
        if self.outgoing.has_been_timed()
            && let Some(earlier) = &self.current_match
        {
            new_match.clock.learn_from(&earlier.clock);
        }
        for controls in self.held_back.take_recent(self.now) {
            new_match.sender.sample(controls);
        }
        self.stalls.begin_match();
        self.event_tracker.roll_back();
        self.outgoing.restart_timing();
        self.stats.feed = feed;
        self.current_match = Some(new_match);
        self.is_match_live = true;
        self.sample_held_controls();
    }
}
