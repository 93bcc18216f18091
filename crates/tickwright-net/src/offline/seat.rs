use std::collections::VecDeque;

use tickwright_core::internal::PackedBuffer;
use tickwright_core::{Bot, Controls, Game, InputTapeRecorder, Seat, Simulation, Viewer};

use super::named;
use super::tape::Deck;

/// Whatever may play one seat of a local match: a tape, or else a bot, or else the devices.
pub(super) struct LocalSeat<G: Game> {
    pub(super) deck: Option<Deck<G>>,
    pub(super) bot: Option<Box<dyn Bot<G>>>,
    pub(super) devices: PackedBuffer,
    pub(super) commands: VecDeque<G::Command>,
    pub(super) recorder: Option<InputTapeRecorder>,
}

impl<G: Game> LocalSeat<G> {
    pub(super) fn new() -> Self {
        let (devices, commands) = (PackedBuffer::default(), VecDeque::new());
        LocalSeat { deck: None, bot: None, devices, commands, recorder: None }
    }

    /// Gives `simulation` this seat's input for its next tick.
    pub(super) fn play(&mut self, seat: Seat, simulation: &mut Simulation<G>) {
        // Taken even when it is not used, so that taps made meanwhile are not played later.
        let from_devices = self.devices.next_tick();
        let mut command = self.commands.pop_front();
        let held = match (self.deck.as_mut().and_then(Deck::next_tick), &mut self.bot) {
            (Some(from_tape), _) => from_tape,
            (None, Some(bot)) => {
                let controls = simulation.view(Viewer::Seat(seat), |view| bot.play(view, seat));
                command = command.or_else(|| bot.command());
                controls.pack()
            }
            (None, None) => from_devices,
        };
        simulation.hold(seat, G::Controls::unpack(held));
        if let Some(command) = command {
            simulation.command(seat, &command);
        }
        if let Some(recorder) = &mut self.recorder {
            // A full tape refuses this tick, and so every later one. It keeps what it has.
            recorder.record(simulation.tick().0.into(), &named::<G>(held)).ok();
        }
    }
}
