//! What a room does with its clients' messages.

use std::time::Duration;

use tickwright_core::internal::{Payload, Reader, WireError};
use tickwright_core::{Game, Setup, SetupError};

use super::input_queue::{InputError, check_window};
use super::{Outbox, Report, Room};
use crate::protocol::ClientPart;
use crate::{CloseReason, PeerId};

/// Why a message costs its sender the connection.
#[derive(Debug, thiserror::Error)]
enum MessageError {
    #[error("bad message: {0}")]
    Unreadable(#[from] WireError),
    #[error("bad message: {0}")]
    Input(#[from] InputError),
    #[error("bad message: it is not one of this game's commands")]
    NotACommand,
    #[error("bad message: they are not this game's options")]
    NotOptions,
    #[error(transparent)]
    RefusedOptions(#[from] SetupError),
    #[error("bad message: a spectator has no seat to play")]
    NoSeat,
}

impl<G: Game> Room<G> {
    /// Takes one message from a connection. A bad one closes that connection and no other.
    pub fn handle_message(&mut self, now: Duration, id: PeerId, bytes: &[u8], outbox: &mut Outbox) {
        if let Some(claim) = self.connections.remove_claim(id) {
            self.admit(now, id, Some(&claim.ticket), claim.feed, outbox);
        }
        // Messages may still arrive on a connection that the room has closed.
        let Some(index) = self.connections.peer_index(id) else { return };
        self.connections.peers_mut()[index].note_message(now, self.stage.playing_tick());
        self.mark_heard(index);
        if let Err(error) = self.handle_parts(index, bytes, outbox) {
            outbox.close(id, CloseReason::BadMessage, error.to_string());
            self.handle_disconnect(now, id);
        }
    }

    /// Acts on each part of a message from the peer at `index`. There must be at least one.
    fn handle_parts(
        &mut self,
        index: usize,
        bytes: &[u8],
        outbox: &mut Outbox,
    ) -> Result<(), MessageError> {
        let mut reader = Reader::new(bytes);
        loop {
            let sender = self.connections.peers()[index].capabilities();
            if let Some(part) = ClientPart::decode::<G::Controls>(&mut reader, sender)? {
                let is_leaving = matches!(part, ClientPart::Leave);
                self.handle_part(index, part, outbox)?;
                if is_leaving {
                    return Ok(());
                }
            }
            if reader.is_empty() {
                return Ok(());
            }
        }
    }

    /// Acts on one part. Input that comes while no ticks run is ignored, as it was sent in good
    /// faith before the client heard that the match had ended.
    fn handle_part(
        &mut self,
        index: usize,
        part: ClientPart,
        outbox: &mut Outbox,
    ) -> Result<(), MessageError> {
        let peer = &mut self.connections.peers_mut()[index];
        match (part, peer.seat) {
            (ClientPart::Heartbeat { ping_ms }, _) => peer.ping_ms = ping_ms,
            (ClientPart::Hello(capabilities), _) => {
                if peer.handle_hello(capabilities, outbox) {
                    self.send_missed_details(index, outbox);
                }
            }
            (ClientPart::Leave, seat) => {
                let id = peer.id;
                self.connections.remove_peer(id);
                outbox.close(id, CloseReason::Left, "you left the room");
                if let Some(seat) = seat {
                    self.release_seat(seat);
                }
            }
            (ClientPart::Lag(..), _) if G::MAX_LAG_TICKS == 0 => {
                return Err(WireError::Invalid("kind of message").into());
            }
            (_, None) => return Err(MessageError::NoSeat),
            (ClientPart::Controls(tick, controls), Some(_)) => {
                if let Some(room_tick) = self.stage.playing_tick() {
                    peer.progress.input_queue.push_controls::<G>(room_tick, tick, controls)?;
                    outbox.counters.inputs += 1;
                    if tick < room_tick {
                        outbox.counters.late_inputs += 1;
                        peer.late_inputs = peer.late_inputs.saturating_add(1);
                    }
                }
            }
            (ClientPart::Command(tick, command), Some(_)) => {
                if let Some(room_tick) = self.stage.playing_tick() {
                    command.decode::<G::Command>().map_err(|_| MessageError::NotACommand)?;
                    peer.progress.input_queue.push_command::<G>(room_tick, tick, command)?;
                }
            }
            (ClientPart::Lag(tick, lag_ticks), Some(_)) => {
                if let Some(room_tick) = self.stage.playing_tick() {
                    check_window::<G>(room_tick, tick)?;
                    peer.progress.lag_queue.push(tick, lag_ticks);
                }
            }
            (ClientPart::Resync, Some(_)) => peer.progress.wants_resync = true,
            (ClientPart::DesyncReport(tick, fields), Some(seat)) => {
                if peer.progress.may_report_desync {
                    peer.progress.may_report_desync = false;
                    outbox.report(Report::Desync { id: self.id, seat, tick, fields });
                }
            }
            (ClientPart::Rematch(options), Some(seat)) => {
                if let Some(options) = &options {
                    check_options::<G>(options)?;
                }
                self.ask_for_rematch(seat, options, outbox);
            }
        }
        Ok(())
    }
}

fn check_options<G: Game>(payload: &Payload) -> Result<(), MessageError> {
    let options = payload.decode().map_err(|_| MessageError::NotOptions)?;
    Ok(Setup::<G>::check_options(&options)?)
}
