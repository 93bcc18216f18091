use std::collections::VecDeque;

use tickwright_core::internal::PackedBuffer;
use tickwright_core::{Bot, Controls, Game, InputTapeRecorder, Seat, Simulation, Viewer};

use super::named_controls;
use super::tape::TapePlayback;

/// Whatever may play one seat of a local match: a tape, or else a bot, or else the devices.
pub(super) struct LocalSeat<G: Game> {
    pub(super) tape: Option<TapePlayback<G>>,
    pub(super) bot: Option<Box<dyn Bot<G>>>,
    pub(super) devices: PackedBuffer,
    pub(super) commands: VecDeque<G::Command>,
    pub(super) recorder: Option<InputTapeRecorder>,
}

impl<G: Game> LocalSeat<G> {
    pub(super) fn new() -> Self {
        LocalSeat {
            tape: None,
            bot: None,
            devices: PackedBuffer::default(),
            commands: VecDeque::new(),
            recorder: None,
        }
    }

    /// Gives `simulation` this seat's input for its next tick.
    pub(super) fn play(&mut self, seat: Seat, simulation: &mut Simulation<G>) {
        // This is taken even when it is not used, so that taps made meanwhile are not played later.
        let from_devices = self.devices.next_tick();
        let mut command = self.commands.pop_front();
        let from_tape = self.tape.as_mut().and_then(TapePlayback::next_tick);
        let held = match (from_tape, &mut self.bot) {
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
            recorder.record(simulation.tick().0.into(), &named_controls::<G>(held)).ok();
        }
    }
}
