use std::collections::VecDeque;

use tickwright_core::internal::{Packed, PackedBuffer, Payload};
use tickwright_core::{Game, Tick};

use crate::protocol::{Up, axis_spacing_ticks, command_spacing_ticks};

pub(crate) const MAX_UNSENT_COMMANDS: usize = 16;

/// More changes than a link's longest stall can leave unanswered. Past it the oldest is forgotten,
/// which can only make a guess wrong.
const MAX_UNSETTLED: usize = 2048;

/// Addresses the local player's changes to ticks, and remembers those that are not yet final.
#[derive(Debug, Default)]
pub(super) struct Sender {
    buffer: PackedBuffer,
    unsent_commands: VecDeque<Payload>,
    /// The earliest ticks that are still free. A moving stick uses each tick as soon as it can, so
    /// a button may follow it to the same tick, or every press would wait for the next.
    next_buttons: Tick,
    next_axes: Tick,
    next_command: Tick,
    pub(super) changes: VecDeque<(Tick, Packed)>,
    pub(super) commands: VecDeque<(Tick, Payload)>,
}

impl Sender {
    pub(super) fn sample(&mut self, controls: Packed) {
        self.buffer.sample(controls);
    }

    /// Queues a command, unless too many are waiting.
    pub(super) fn command(&mut self, command: Payload) -> bool {
        let has_room = self.unsent_commands.len() < MAX_UNSENT_COMMANDS;
        if has_room {
            self.unsent_commands.push_back(command);
        }
        has_room
    }

    /// Appends what is waiting to `message`, addressed to `tick`, if that tick is free.
    pub(super) fn send<G: Game>(&mut self, tick: Tick, message: &mut Vec<u8>) {
        let flips = self.buffer.has_button_changes();
        let free = if flips { self.next_buttons } else { self.next_axes };
        if tick >= free && !self.buffer.is_settled() {
            let controls = self.buffer.next_tick();
            Up::Controls(tick, controls).encode::<G::Controls>(message);
            self.next_buttons = tick + u32::from(flips);
            self.next_axes = tick + axis_spacing_ticks::<G>();
            if self.changes.len() == MAX_UNSETTLED {
                self.changes.pop_front();
            }
            self.changes.push_back((tick, controls));
        }
        if let Some(command) = self.unsent_commands.pop_front_if(|_| tick >= self.next_command) {
            Up::Command(tick, command.clone()).encode::<G::Controls>(message);
            self.next_command = tick + command_spacing_ticks::<G>();
            self.commands.push_back((tick, command));
        }
    }

    /// Forgets the changes up to `settled`, and this many of the oldest commands.
    pub(super) fn settle(&mut self, settled: Option<Tick>, commands: usize) {
        while self.changes.pop_front_if(|(tick, _)| Some(*tick) <= settled).is_some() {}
        self.commands.drain(..commands.min(self.commands.len()));
    }
}
