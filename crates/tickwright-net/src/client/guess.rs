use tickwright_core::internal::{Action, Change, Packed, PackedBuffer, push_control_changes};
use tickwright_core::{Game, Seat, Simulation, Tick};

use super::sender::Sender;

/// What the server will probably do with the local player's changes. Other seats are guessed to
/// go on holding what they hold, which takes no work.
#[derive(Clone, Debug)]
pub(super) struct Guess {
    seat: Seat,
    /// Stands in for the server's buffer, so that a late tap is guessed as it will be played.
    buffer: PackedBuffer,
    /// Changes addressed before this tick are in the buffer already.
    fed: Tick,
    controls: Packed,
}

impl Guess {
    /// Starts guessing from a confirmed state.
    pub(super) fn from<G: Game>(confirmed: &Simulation<G>, seat: Seat) -> Guess {
        let controls = confirmed.held(seat);
        Guess { seat, buffer: PackedBuffer::holding(controls), fed: Tick(0), controls }
    }

    pub(super) fn seat(&self) -> Seat {
        self.seat
    }

    /// Moves on to `tick`. A change that missed its tick lands on this one.
    #[inline]
    pub(super) fn advance(&mut self, tick: Tick, sender: &Sender) {
        for (_, controls) in sender.changes.iter().filter(|(at, _)| (self.fed..=tick).contains(at))
        {
            self.buffer.sample(*controls);
        }
        self.fed = tick + 1;
        self.controls = self.buffer.next_tick();
    }

    /// Appends the changes guessed for the tick last advanced to, which `simulation` runs next.
    #[inline]
    pub(super) fn push_changes<G: Game>(
        &self,
        simulation: &Simulation<G>,
        sender: &Sender,
        out: &mut Vec<Change>,
    ) {
        let (tick, seat) = (simulation.tick(), self.seat);
        push_control_changes(out, tick, seat, simulation.held(seat), self.controls);
        if let Some((_, command)) = sender.commands.iter().find(|(at, _)| *at == tick) {
            out.push(Change { tick, seat, action: Action::Command(command.clone()) });
        }
    }
}
