use std::collections::VecDeque;

use smallvec::SmallVec;
use tickwright_core::internal::{Packed, PackedBuffer, Payload};
use tickwright_core::{Game, Tick};

use crate::protocol::{command_spacing_ticks, window_ticks};

/// This is more commands than an honest client can send in the longest stall that a connection
/// survives.
const MAX_WAITING_COMMANDS: usize = 128;

/// What one peer has asked its seat to do, waiting for the ticks that it is addressed to.
#[derive(Debug, Default)]
pub(super) struct InputQueue {
    /// Changes for ticks still to come. Ticks rise and stay within the window, which bounds it.
    early: SmallVec<[(Tick, Packed); 4]>,
    /// Changes whose tick has come.
    due: PackedBuffer,
    commands: VecDeque<(Tick, Payload)>,
    /// The earliest tick that the next change may be addressed to.
    earliest_change: Tick,
    /// The earliest tick that the next command may be addressed to.
    earliest_command: Tick,
    /// The buttons of the newest change. A change that flips none may be replaced on its tick.
    newest_buttons: u32,
    /// The tick of the newest change in `due`, until it has been applied in full.
    being_applied: Option<Tick>,
    /// The tick of the newest change applied in full, until the client is told.
    unsent_ack: Option<Tick>,
    /// Whether a change has come late since the last was applied in full.
    has_late_change: bool,
}

/// What a seat does on one tick.
pub(super) struct TickInput {
    pub(super) controls: Packed,
    pub(super) command: Option<Payload>,
    /// Whether there is a change or a command, and all of it falls on the tick that the client
    /// addressed it to.
    pub(super) is_as_predicted: bool,
}

/// Input that no honest client sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum InputError {
    #[error("an input is addressed more than a second ahead")]
    TooFarAhead,
    #[error("an input is not addressed after the one before")]
    OutOfOrder,
    #[error("there are more than 10 commands a second")]
    TooManyCommands,
}

impl InputQueue {
    /// Takes a change of controls for `tick`, while the room's next tick is `room_tick`.
    pub(super) fn push_controls<G: Game>(
        &mut self,
        room_tick: Tick,
        tick: Tick,
        controls: Packed,
    ) -> Result<(), InputError> {
        check_window::<G>(room_tick, tick)?;
        if tick < self.earliest_change {
            return Err(InputError::OutOfOrder);
        }
        let flips_a_button = controls.buttons != self.newest_buttons;
        self.newest_buttons = controls.buttons;
        self.earliest_change = if flips_a_button { tick + 1 } else { tick };
        self.has_late_change |= tick < room_tick;
        match self.early.last_mut() {
            Some((last_tick, last_controls)) if *last_tick == tick => *last_controls = controls,
            _ => self.early.push((tick, controls)),
        }
        self.move_due_changes(room_tick);
        Ok(())
    }

    /// Takes a command for `tick`, while the room's next tick is `room_tick`.
    pub(super) fn push_command<G: Game>(
        &mut self,
        room_tick: Tick,
        tick: Tick,
        command: Payload,
    ) -> Result<(), InputError> {
        check_window::<G>(room_tick, tick)?;
        if tick < self.earliest_command || self.commands.len() == MAX_WAITING_COMMANDS {
            return Err(InputError::TooManyCommands);
        }
        self.earliest_command = tick + command_spacing_ticks::<G>();
        self.commands.push_back((tick, command));
        Ok(())
    }

    /// Takes what the seat does on `tick`.
    #[inline]
    pub(super) fn take(&mut self, tick: Tick) -> TickInput {
        self.move_due_changes(tick);
        let controls = self.due.next_tick();
        let command = self.commands.pop_front_if(|(addressed, _)| *addressed <= tick);

        let is_command_on_time = command.as_ref().is_none_or(|(addressed, _)| *addressed == tick);
        let is_as_predicted = match self.being_applied {
            None => command.is_some() && is_command_on_time,
            Some(addressed) if self.due.is_settled() => {
                let is_change_on_time = addressed == tick && !self.has_late_change;
                self.unsent_ack = self.being_applied.take();
                self.has_late_change = false;
                is_change_on_time && is_command_on_time
            }
            // Several flips of one button take a tick each, so part of the change is still to come.
            Some(_) => false,
        };
        TickInput { controls, command: command.map(|(_, payload)| payload), is_as_predicted }
    }

    /// Takes the tick of the newest change applied in full, if the client has not been told of it.
    pub(super) fn take_ack(&mut self) -> Option<Tick> {
        self.unsent_ack.take()
    }

    #[inline]
    fn move_due_changes(&mut self, room_tick: Tick) {
        while self.early.first().is_some_and(|(tick, _)| *tick <= room_tick) {
            let (tick, controls) = self.early.remove(0);
            self.due.sample(controls);
            self.being_applied = Some(tick);
        }
    }
}

pub(super) fn check_window<G: Game>(room_tick: Tick, tick: Tick) -> Result<(), InputError> {
    if tick.since(room_tick) > window_ticks::<G>() { Err(InputError::TooFarAhead) } else { Ok(()) }
}
