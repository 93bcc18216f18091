use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use tickwright_core::internal::{Packed, Payload};
use tickwright_core::{
    Blend, Ending, FixedStepper, Game, InputFrame, InputTape, InputTapeRecorder, Presence, Rng,
    Seat, Setup, SetupError, Simulation, Tick, Viewer,
};

use super::seat::LocalSeat;
use super::tape::Deck;
use super::{GameTape, named};
use crate::client::{Ledger, MAX_UNSENT_COMMANDS};
use crate::{ClientError, Frame, MatchResult, Notice};

/// Ticks that nobody has polled; past this the oldest go.
const MAX_UNPOLLED_TICKS: usize = 256;

/// A match run on this machine alone, by people at the same screen, by bots and by tapes.
///
/// A seat is played by its tape if one is playing, or else by its bot, or else from
/// [`sample`](LocalMatch::sample).
pub struct LocalMatch<G: Game> {
    simulation: Simulation<G>,
    /// The tick and state that the picture blends from.
    previous: (Tick, G),
    seats: Vec<LocalSeat<G>>,
    bot_seeds: Rng,
    stepper: FixedStepper,
    last_advance: Option<Duration>,
    ledger: Ledger<G::Event>,
    applied: VecDeque<(Tick, Vec<Packed>)>,
}

/// A tick that a [`LocalMatch`] has run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AppliedTick {
    /// Its number.
    pub tick: Tick,
    /// What each seat held on it.
    pub inputs: Vec<InputFrame>,
}

impl<G: Game> LocalMatch<G> {
    /// A new match, if the game accepts `setup`. The same seed and inputs give the same match.
    pub fn start(seed: u64, setup: &Setup<G>) -> Result<Self, SetupError> {
        setup.check()?;
        Ok(LocalMatch::resume(Simulation::new(seed, setup), seed))
    }

    /// Goes on from `simulation`. `seed` is for the bots.
    pub fn resume(simulation: Simulation<G>, seed: u64) -> Self {
        LocalMatch {
            previous: (simulation.tick(), simulation.state().clone()),
            seats: simulation.seats().map(|_| LocalSeat::new()).collect(),
            simulation,
            bot_seeds: Rng::new(seed),
            stepper: FixedStepper::new(G::TICK_RATE.into())
                .expect("a game's tick rate is positive"),
            last_advance: None,
            ledger: Ledger::new(0),
            applied: VecDeque::new(),
        }
    }

    /// Has the game's bot of this level play `seat` from now on, or with `None` no bot.
    pub fn set_bot(&mut self, seat: Seat, level: Option<u8>) -> Result<(), ClientError> {
        let seed = self.bot_seeds.next_u64();
        let bot = level.map(|level| G::bot(level, seed).ok_or(ClientError::NoSuchBot(level)));
        self.seat(seat)?.bot = bot.transpose()?;
        Ok(())
    }

    /// Takes what the player in `seat` is holding now.
    pub fn sample(&mut self, seat: Seat, frame: &InputFrame) -> Result<(), ClientError> {
        let packed = Packed::from_frame::<G::Controls>(frame);
        self.seat(seat)?
            .devices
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

    /// Records what `seat` holds from the next tick on, in place of any recording of it under way.
    pub fn start_recording(&mut self, seat: Seat) -> Result<(), ClientError> {
        self.seat(seat)?.recorder = InputTapeRecorder::new(G::TICK_RATE.into()).ok();
        Ok(())
    }

    /// Ends the recording of `seat`, if there is one. A tape holds no commands, and stops by itself
    /// at [`InputTape::MAX_BYTES`].
    pub fn stop_recording(&mut self, seat: Seat) -> Option<InputTape> {
        Some(self.seat(seat).ok()?.recorder.take()?.snapshot().clone())
    }

    /// Has `tape` play `seat` from the next tick on, once or over and over.
    pub fn play_tape(
        &mut self,
        seat: Seat,
        tape: GameTape<G>,
        looping: bool,
    ) -> Result<(), ClientError> {
        self.seat(seat)?.deck = Some(Deck::new(tape, looping));
        Ok(())
    }

    /// Takes `seat` back from its tape.
    pub fn stop_tape(&mut self, seat: Seat) {
        if let Ok(seat) = self.seat(seat) {
            seat.deck = None;
        }
    }

    /// Whether a tape plays `seat` on the next tick.
    pub fn is_playing_tape(&self, seat: Seat) -> bool {
        self.seats.get(seat.index()).and_then(|it| it.deck.as_ref()).is_some_and(Deck::is_playing)
    }

    /// Stops or restarts time. What passes meanwhile is never made up. A paused picture is of the
    /// newest state, with no blending.
    pub fn set_paused(&mut self, paused: bool) {
        if paused {
            self.stepper.pause();
            self.keep_as_previous();
            self.last_advance = None;
        } else if self.stepper.paused() {
            self.stepper.resume();
            self.last_advance = None;
        }
    }

    /// Runs one tick, and pauses.
    pub fn step(&mut self) {
        self.run_tick();
        self.set_paused(true);
    }

    /// Runs the ticks that are due, at most five.
    pub fn advance(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.last_advance.replace(now).unwrap_or(now));
        let due = self.stepper.advance(elapsed.as_secs_f64(), |_, _| {});
        for _ in 0..due.expect("a duration is finite and not negative").ticks {
            self.run_tick();
        }
    }

    /// What to draw. A person alone among bots sees what that seat may; people who share the
    /// screen see everything.
    pub fn frame(&self) -> Frame<G> {
        let (tick, state) = (self.simulation.tick(), self.simulation.state());
        let (from, previous) = &self.previous;
        let blend = Blend::between(*from, tick, f64::from(from.0) + self.stepper.alpha());
        let mut frame = Frame { tick: blend.render, view: previous.blend(state, blend) };
        if let (Some(conceal), Some(seat)) = (G::CONCEAL, self.only_person()) {
            conceal(&mut frame.view, Viewer::Seat(seat));
        }
        frame
    }

    /// The next event for the scene.
    pub fn poll_event(&mut self) -> Option<Notice<G::Event>> {
        self.ledger.poll()
    }

    /// The next tick that has run, for a history of inputs.
    pub fn poll_tick(&mut self) -> Option<AppliedTick> {
        let (tick, held) = self.applied.pop_front()?;
        Some(AppliedTick { tick, inputs: held.into_iter().map(named::<G>).collect() })
    }

    /// How the match ended, once it has.
    pub fn result(&self) -> Option<MatchResult> {
        self.simulation.state().outcome().map(|it| MatchResult::new(Ending::Result, Some(&it)))
    }

    fn seat(&mut self, seat: Seat) -> Result<&mut LocalSeat<G>, ClientError> {
        self.seats.get_mut(seat.index()).ok_or(ClientError::NoSuchSeat(seat))
    }

    fn only_person(&self) -> Option<Seat> {
        let mut people = self.simulation.seats().filter(|&seat| {
            self.seats[seat.index()].bot.is_none()
                && self.simulation.presence(seat) == Presence::Present
        });
        people.next().filter(|_| people.next().is_none())
    }

    fn keep_as_previous(&mut self) {
        self.previous.0 = self.simulation.tick();
        self.previous.1.clone_from(self.simulation.state());
    }

    fn run_tick(&mut self) {
        if self.simulation.is_over() {
            return;
        }
        self.keep_as_previous();
        let (tick, simulation) = (self.simulation.tick(), &mut self.simulation);
        for (seat, player) in simulation.seats().zip(&mut self.seats) {
            player.play(seat, simulation);
        }
        simulation.step().into_iter().for_each(|event| self.ledger.announce(tick, event));

        if self.applied.len() == MAX_UNPOLLED_TICKS {
            self.applied.pop_front();
        }
        self.applied.push_back((tick, simulation.seats().map(|it| simulation.held(it)).collect()));
        if simulation.is_over() {
            self.keep_as_previous();
        }
    }
}
