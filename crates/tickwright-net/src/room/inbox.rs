use std::collections::VecDeque;

use smallvec::SmallVec;
use tickwright_core::internal::{Packed, PackedBuffer, Payload};
use tickwright_core::{Game, Tick};

use crate::protocol::{command_spacing_ticks, window_ticks};

/// More than an honest client can send in the longest stall that a link survives.
const MAX_WAITING_COMMANDS: usize = 128;

/// What one socket has asked its seat to do, waiting for the ticks it is addressed to.
#[derive(Debug, Default)]
pub(super) struct Inbox {
    /// Changes for ticks still to come. Ticks rise and stay within the window, which bounds it.
    early: SmallVec<[(Tick, Packed); 4]>,
    /// Changes whose tick has come.
    due: PackedBuffer,
    commands: VecDeque<(Tick, Payload)>,
    /// The earliest ticks that the next change and the next command may be addressed to.
    next_change: Tick,
    next_command: Tick,
    /// The buttons of the newest change. One that flips none of them leaves its tick open.
    buttons: u32,
    /// The tick of the newest change in `due`, until it has been applied in full.
    unsettled: Option<Tick>,
    /// The tick of the newest change applied in full, until the client is told.
    settled: Option<Tick>,
    late: bool,
}

/// One tick's worth of a seat's requests.
pub(super) struct Taken {
    pub(super) controls: Packed,
    pub(super) command: Option<Payload>,
    /// Whether a change in it, if any, falls on the tick that the client expects.
    pub(super) as_asked: bool,
}

/// A request that no honest client makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("an input is addressed more than a second ahead")]
    TooFarAhead,
    #[error("an input is not addressed after the one before")]
    OutOfOrder,
    #[error("there are more than 10 commands a second")]
    TooManyCommands,
}

impl Inbox {
    /// Takes a change while the room's next tick is `now`, and says whether it is late.
    pub(super) fn push_controls<G: Game>(
        &mut self,
        now: Tick,
        tick: Tick,
        controls: Packed,
    ) -> Result<bool, Refusal> {
        check_window::<G>(now, tick)?;
        if tick < self.next_change {
            return Err(Refusal::OutOfOrder);
        }
        let flips = std::mem::replace(&mut self.buttons, controls.buttons) != controls.buttons;
        self.next_change = tick + u32::from(flips);
        self.late |= tick < now;
        match self.early.last_mut() {
            Some(last) if last.0 == tick => last.1 = controls,
            _ => self.early.push((tick, controls)),
        }
        self.release(now);
        Ok(tick < now)
    }

    pub(super) fn push_command<G: Game>(
        &mut self,
        now: Tick,
        tick: Tick,
        command: Payload,
    ) -> Result<(), Refusal> {
        check_window::<G>(now, tick)?;
        if tick < self.next_command || self.commands.len() == MAX_WAITING_COMMANDS {
            return Err(Refusal::TooManyCommands);
        }
        self.next_command = tick + command_spacing_ticks::<G>();
        self.commands.push_back((tick, command));
        Ok(())
    }

    /// What the seat does on `tick`.
    #[inline]
    pub(super) fn take(&mut self, tick: Tick) -> Taken {
        self.release(tick);
        let controls = self.due.next_tick();
        let command = self.commands.pop_front_if(|(due, _)| *due <= tick);
        let on_time = match self.unsettled {
            Some(asked) => asked == tick && !self.late && self.due.is_settled(),
            None => command.is_some(),
        };
        let as_asked = on_time && command.as_ref().is_none_or(|(due, _)| *due == tick);
        if self.unsettled.is_some() && self.due.is_settled() {
            (self.settled, self.late) = (self.unsettled.take(), false);
        }
        Taken { controls, command: command.map(|(_, payload)| payload), as_asked }
    }

    pub(super) fn take_settled(&mut self) -> Option<Tick> {
        self.settled.take()
    }

    #[inline]
    fn release(&mut self, now: Tick) {
        while self.early.first().is_some_and(|(tick, _)| *tick <= now) {
            let (tick, controls) = self.early.remove(0);
            self.due.sample(controls);
            self.unsettled = Some(tick);
        }
    }
}

fn check_window<G: Game>(now: Tick, tick: Tick) -> Result<(), Refusal> {
    if tick.since(now) > window_ticks::<G>() { Err(Refusal::TooFarAhead) } else { Ok(()) }
}
