use std::collections::VecDeque;

use tickwright_core::internal::{Packed, PackedBuffer, Payload};
use tickwright_core::{Game, Tick};

use super::ClientError;
use super::outgoing::Outgoing;
use crate::Stats;
use crate::protocol::{ClientPart, axis_spacing_ticks, command_spacing_ticks};

pub(crate) const MAX_UNSENT_COMMANDS: usize = 16;

/// This is more changes than a connection's longest stall can leave unanswered. Past it the oldest
/// is forgotten, which can only make a prediction wrong.
const MAX_UNACKED_CHANGES: usize = 2048;

/// Addresses the local player's changes to ticks, and remembers those that are not yet final.
#[derive(Debug, Default)]
pub(super) struct InputSender {
    buffer: PackedBuffer,
    unsent_commands: VecDeque<Payload>,
    /// The earliest tick for a change of buttons. A moving stick uses each tick as soon as it can,
    /// so a button may follow it to the same tick, or every press would wait for the next.
    earliest_buttons: Tick,
    /// The earliest tick for a change of axes alone.
    earliest_axes: Tick,
    earliest_command: Tick,
    /// The newest controls that the server has applied in full.
    pub(super) acked_controls: Packed,
    /// The changes that the server is yet to apply in full, and the ticks they are addressed to.
    pub(super) unacked_changes: VecDeque<(Tick, Packed)>,
    /// The commands that the server is yet to run, and the ticks they are addressed to.
    pub(super) unacked_commands: VecDeque<(Tick, Payload)>,
}

impl InputSender {
    /// Takes what the player is holding now.
    pub(super) fn sample(&mut self, controls: Packed) {
        self.buffer.sample(controls);
    }

    /// Lets go of every control, and forgets the changes that have not been sent.
    pub(super) fn clear_controls(&mut self) {
        self.buffer.clear();
    }

    pub(super) fn queue_command(&mut self, command: Payload) -> Result<(), ClientError> {
        if self.unsent_commands.len() == MAX_UNSENT_COMMANDS {
            return Err(ClientError::TooManyCommands);
        }
        self.unsent_commands.push_back(command);
        Ok(())
    }

    /// Gives up on the connection. Gives the buttons that the room last said it had applied, and then
    /// those of each later change, sent or not.
    pub(super) fn take_unanswered(&mut self) -> (u32, impl Iterator<Item = u32>) {
        let sent = self.unacked_changes.iter().map(|(_, controls)| *controls);
        let buffer = &mut self.buffer;
        let unsent = std::iter::from_fn(|| buffer.has_button_changes().then(|| buffer.next_tick()));
        (self.acked_controls.buttons, sent.chain(unsent).map(|controls| controls.buttons))
    }

    pub(super) fn has_unsent(&self) -> bool {
        !self.buffer.is_settled() || !self.unsent_commands.is_empty()
    }

    /// Sends what is waiting, addressed to `tick`, if that tick is free. Says whether a button or a
    /// command went.
    pub(super) fn send<G: Game>(
        &mut self,
        tick: Tick,
        outgoing: &mut Outgoing,
        stats: &mut Stats,
    ) -> bool {
        let mut has_pressed = false;
        let flips_a_button = self.buffer.has_button_changes();
        let earliest = if flips_a_button { self.earliest_buttons } else { self.earliest_axes };
        if tick >= earliest && !self.buffer.is_settled() {
            let controls = self.buffer.next_tick();
            outgoing.push::<G>(&ClientPart::Controls(tick, controls));
            stats.inputs += 1;
            self.earliest_buttons = if flips_a_button { tick + 1 } else { tick };
            self.earliest_axes = tick + axis_spacing_ticks::<G>();
            if self.unacked_changes.len() == MAX_UNACKED_CHANGES {
                self.unacked_changes.pop_front();
            }
            self.unacked_changes.push_back((tick, controls));
            has_pressed = flips_a_button;
        }
        if tick >= self.earliest_command
            && let Some(command) = self.unsent_commands.pop_front()
        {
            outgoing.push::<G>(&ClientPart::Command(tick, command.clone()));
            self.earliest_command = tick + command_spacing_ticks::<G>();
            self.unacked_commands.push_back((tick, command));
            has_pressed = true;
        }
        has_pressed
    }

    /// Forgets the changes addressed to `applied` or earlier.
    pub(super) fn ack_changes(&mut self, applied: Tick) {
        while let Some((_, controls)) =
            self.unacked_changes.pop_front_if(|(tick, _)| *tick <= applied)
        {
            self.acked_controls = controls;
        }
    }

    /// Whether a change that the server applied on `tick` had been addressed to an earlier one.
    pub(super) fn was_applied_late(&self, tick: Tick) -> bool {
        let is_one_waiting = self.unacked_changes.front().is_some_and(|(first, _)| *first < tick);
        is_one_waiting && !self.unacked_changes.iter().any(|(addressed, _)| *addressed == tick)
    }
}
