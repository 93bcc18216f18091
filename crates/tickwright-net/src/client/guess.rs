use tickwright_core::internal::{
    Action, Change, Packed, PackedBuffer, Payload, push_control_changes,
};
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
    /// Commands addressed before this tick have had their turn.
    next_command: Tick,
    controls: Packed,
    command: Option<Payload>,
}

impl Guess {
    /// Starts guessing from a confirmed state.
    pub(super) fn from<G: Game>(confirmed: &Simulation<G>, seat: Seat) -> Guess {
        let controls = confirmed.held(seat);
        let buffer = PackedBuffer::holding(controls);
        Guess { seat, buffer, fed: Tick(0), next_command: Tick(0), controls, command: None }
    }

    pub(super) fn seat(&self) -> Seat {
        self.seat
    }

    /// Moves on to `tick`. A change or command that missed its tick lands on this one.
    #[inline]
    pub(super) fn advance(&mut self, tick: Tick, sender: &Sender) {
        for (_, controls) in sender.changes.iter().filter(|(at, _)| (self.fed..=tick).contains(at))
        {
            self.buffer.sample(*controls);
        }
        self.fed = tick + 1;
        self.controls = self.buffer.next_tick();
        let due = sender.commands.iter().find(|(at, _)| (self.next_command..=tick).contains(at));
        self.next_command = due.map_or(self.next_command, |(at, _)| *at + 1);
        self.command = due.map(|(_, command)| command.clone());
    }

    /// Appends the changes guessed for the tick last advanced to, which `simulation` runs next.
    #[inline]
    pub(super) fn push_changes<G: Game>(&self, simulation: &Simulation<G>, out: &mut Vec<Change>) {
        let (tick, seat) = (simulation.tick(), self.seat);
        push_control_changes(out, tick, seat, simulation.held(seat), self.controls);
        if let Some(command) = &self.command {
            out.push(Change { tick, seat, action: Action::Command(command.clone()) });
        }
    }
}
