//! What a client is told of its player: controls, commands, rematches and leaving.

use tickwright_core::internal::{Packed, Payload};
use tickwright_core::{Controls, Game, InputFrame, Setup};

use super::client_match::ClientMatch;
use super::{Client, ClientError};
use crate::protocol::ClientPart;

impl<G: Game> Client<G> {
    /// Takes what the player is holding now. A press shorter than a tick is not lost. One
    /// made while the client is cut off is played if the client is back within a second of it.
    pub fn hold(&mut self, controls: G::Controls) {
        let before = std::mem::replace(&mut self.held, controls.pack());
        if self.is_cut_off_from_play() {
            self.held_back.push(self.now, before.buttons, self.held.buttons);
        }
        self.sample_held_controls();
    }

    /// Takes what the player is holding now, as a frame of named buttons and axes.
    ///
    /// # Errors
    ///
    /// [`ClientError::UnknownControl`] if the frame names a control that the game does not declare.
    /// Nothing of that frame is held.
    pub fn sample(&mut self, frame: &InputFrame) -> Result<(), ClientError> {
        let packed = Packed::from_frame::<G::Controls>(frame)
            .map_err(|name| ClientError::UnknownControl(name.into()))?;
        self.hold(G::Controls::unpack(packed));
        Ok(())
    }

    /// Lets go of every control and forgets the presses that have not been sent, as when the window
    /// loses focus. Commands are kept.
    pub fn clear_input(&mut self) {
        self.held = Packed::default();
        self.held_back.drop_all();
        if let Some(current) = &mut self.current_match {
            current.sender.clear_controls();
        }
    }

    /// Queues a one-off command. Up to ten are sent a second.
    ///
    /// # Errors
    ///
    /// - [`ClientError::BadCommand`] if the command cannot be packed into 255 bytes.
    /// - [`ClientError::NotPlaying`] if the client has no seat in a running match.
    /// - [`ClientError::TooManyCommands`] if 16 are already waiting.
    pub fn command(&mut self, command: &G::Command) -> Result<(), ClientError> {
        let payload = Payload::of(command)?;
        let current = self.playing_match().ok_or(ClientError::NotPlaying)?;
        current.sender.queue_command(payload)
    }

    /// Asks to play again: with other `options` from now on, or with the same. It does nothing
    /// until the match has ended.
    ///
    /// The server may refuse other options, and then says why in the room's
    /// [`rematch_refusal`](crate::RoomStatus::rematch_refusal).
    ///
    /// # Errors
    ///
    /// [`ClientError::BadOptions`] if the game does not allow the options, whether or not the match
    /// has ended.
    pub fn rematch(&mut self, options: Option<G::Options>) -> Result<(), ClientError> {
        if let Some(options) = &options {
            Setup::<G>::check_options(options)?;
        }
        let has_ended = self.room.as_ref().is_some_and(|room| room.result.is_some());
        if has_ended && self.seat().is_some() {
            let options = options.as_ref().map(Payload::of).transpose()?;
            self.outgoing.push::<G>(&ClientPart::Rematch(options));
        }
        Ok(())
    }

    /// Gives the seat up for good.
    pub fn leave(&mut self) {
        // An owner may drop the connection straight after this, and a lost datagram would stay lost.
        self.carrier.stop_datagrams();
        if self.dialer.is_open() {
            self.outgoing.push::<G>(&ClientPart::Leave);
        }
        self.dialer.leave();
    }

    /// Sets how many ticks pass from a press to its effect. More than a quarter of a second counts
    /// as a quarter of a second. `None`, the default, picks 0 to 3 from the latency, or more on a
    /// [slow device](Client::note_work).
    pub fn set_input_delay(&mut self, ticks: Option<u32>) {
        self.input_delay = ticks;
    }

    /// Passes on what the player holds, if ticks are running. Taps made while none do, as in a
    /// countdown, are not saved up.
    pub(super) fn sample_held_controls(&mut self) {
        let held = self.held;
        if let Some(current) = self.playing_match() {
            current.sender.sample(held);
        }
    }

    /// Whether this client had a seat in a running match when it last heard, and is yet to rejoin.
    fn is_cut_off_from_play(&self) -> bool {
        !self.is_match_live
            && self.is_room_playing()
            && self.seat().is_some()
            && self.current_match.is_some()
    }

    fn playing_match(&mut self) -> Option<&mut ClientMatch<G>> {
        if self.is_playing() { self.current_match.as_mut() } else { None }
    }
}
