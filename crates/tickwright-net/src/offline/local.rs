use std::collections::VecDeque;
use std::time::Duration;

use tickwright_core::internal::{Packed, PackedBuffer, Payload};
use tickwright_core::{
    Blend, Bot, Controls, Ending, FixedStepper, Game, InputFrame, Seat, Simulation, Tick, Viewer,
};

use crate::client::{Ledger, MAX_UNSENT_COMMANDS};
use crate::{ClientError, Frame, MatchResult, Notice};

/// A match run on this machine alone, by people at the same screen and by bots.
pub struct LocalMatch<G: Game> {
    simulation: Simulation<G>,
    /// The state a tick ago, which the picture blends from.
    previous: G,
    seats: Vec<LocalSeat<G>>,
    stepper: FixedStepper,
    last_advance: Option<Duration>,
    ledger: Ledger<G::Event>,
}

struct LocalSeat<G: Game> {
    buffer: PackedBuffer,
    commands: VecDeque<G::Command>,
    bot: Option<Box<dyn Bot<G>>>,
}

impl<G: Game> LocalMatch<G> {
    /// Goes on from `simulation`, with every seat played from [`sample`](LocalMatch::sample).
    pub fn new(simulation: Simulation<G>) -> Self {
        let seat =
            |_| LocalSeat { buffer: PackedBuffer::default(), commands: VecDeque::new(), bot: None };
        LocalMatch {
            previous: simulation.state().clone(),
            seats: simulation.seats().map(seat).collect(),
            simulation,
            stepper: FixedStepper::new(G::TICK_RATE.into())
                .expect("a game's tick rate is positive"),
            last_advance: None,
            ledger: Ledger::new(0),
        }
    }

    /// Has `bot` play `seat` from now on.
    pub fn set_bot(&mut self, seat: Seat, bot: Box<dyn Bot<G>>) -> Result<(), ClientError> {
        self.seat(seat)?.bot = Some(bot);
        Ok(())
    }

    /// Takes what the player in `seat` is holding now.
    pub fn sample(&mut self, seat: Seat, frame: &InputFrame) -> Result<(), ClientError> {
        let packed = Packed::from_frame::<G::Controls>(frame);
        self.seat(seat)?
            .buffer
            .sample(packed.map_err(|name| ClientError::UnknownControl(name.into()))?);
        Ok(())
    }

    /// Gives a command from `seat`. One is run each tick.
    pub fn command(&mut self, seat: Seat, command: &G::Command) -> Result<(), ClientError> {
        Payload::of(command)?;
        let commands = &mut self.seat(seat)?.commands;
        if commands.len() == MAX_UNSENT_COMMANDS {
            return Err(ClientError::TooManyCommands);
        }
        commands.push_back(command.clone());
        Ok(())
    }

    /// Stops or restarts time. What passes meanwhile is never made up.
    pub fn set_paused(&mut self, paused: bool) {
        if paused {
            self.stepper.pause()
        } else {
            self.stepper.resume()
        }
        self.last_advance = None;
    }

    /// Runs the ticks that are due, at most five.
    pub fn advance(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.last_advance.replace(now).unwrap_or(now));
        let due = self.stepper.advance(elapsed.as_secs_f64(), |_, _| {});
        for _ in 0..due.expect("a duration is finite and not negative").ticks {
            self.step();
        }
    }

    /// What to draw.
    pub fn frame(&self) -> Frame<G> {
        let (tick, state) = (self.simulation.tick(), self.simulation.state());
        let from = Tick(tick.0.saturating_sub(1));
        if self.simulation.is_over() {
            return Frame { tick: tick.0.into(), view: state.clone() };
        }
        let blend = Blend::between(from, tick, f64::from(from.0) + self.stepper.alpha());
        Frame { tick: blend.render, view: self.previous.blend(state, blend) }
    }

    /// The next event for the scene.
    pub fn poll_event(&mut self) -> Option<Notice<G::Event>> {
        self.ledger.poll()
    }

    /// How the match ended, once it has.
    pub fn result(&self) -> Option<MatchResult> {
        self.simulation.state().outcome().map(|it| MatchResult::new(Ending::Result, Some(&it)))
    }

    fn seat(&mut self, seat: Seat) -> Result<&mut LocalSeat<G>, ClientError> {
        self.seats.get_mut(seat.index()).ok_or(ClientError::NoSuchSeat(seat))
    }

    fn step(&mut self) {
        let (tick, simulation) = (self.simulation.tick(), &mut self.simulation);
        if simulation.is_over() {
            return;
        }
        for (seat, player) in simulation.seats().zip(&mut self.seats) {
            let (controls, command) = match &mut player.bot {
                Some(bot) => (
                    simulation.view(Viewer::Seat(seat), |view| bot.play(view, seat)),
                    bot.command(),
                ),
                None => {
                    (G::Controls::unpack(player.buffer.next_tick()), player.commands.pop_front())
                }
            };
            simulation.hold(seat, controls);
            command.inspect(|command| simulation.command(seat, command));
        }
        self.previous.clone_from(simulation.state());
        simulation.step().into_iter().for_each(|event| self.ledger.announce(tick, event));
    }
}
