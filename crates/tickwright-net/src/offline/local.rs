use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use tickwright_core::internal::{Emitted, Packed, Payload};
use tickwright_core::{
    Blend, Ending, FixedStepper, Game, InputFrame, InputTape, InputTapeRecorder, Presence, Rng,
    Seat, Setup, SetupError, Simulation, Tick, Viewer,
};

use super::seat::LocalSeat;
use super::tape::TapePlayback;
use super::{GameTape, named_controls};
use crate::client::{EventTracker, MAX_UNSENT_COMMANDS};
use crate::{ClientError, Frame, MatchResult, Notice};

/// The most ticks that wait to be polled. Past it the oldest are dropped.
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
    event_tracker: EventTracker<G::Event>,
    /// What each seat held on each tick that has not been polled.
    applied: VecDeque<(Tick, Vec<Packed>)>,
}

/// A tick that a [`LocalMatch`] has run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AppliedTick {
    /// The tick's number.
    pub tick: Tick,
    /// What each seat held on the tick.
    pub inputs: Vec<InputFrame>,
}

impl<G: Game> LocalMatch<G> {
    /// Starts a new match. The same seed and inputs give the same match.
    ///
    /// # Errors
    ///
    /// Fails if the game refuses `setup`.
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
            event_tracker: EventTracker::new(0),
            applied: VecDeque::new(),
        }
    }

    /// Has the game's bot of this level play `seat` from now on, or with `None` no bot.
    ///
    /// # Errors
    ///
    /// Fails if the game has no bot of that level, or the match has no such seat.
    pub fn set_bot(&mut self, seat: Seat, level: Option<u8>) -> Result<(), ClientError> {
        let seed = self.bot_seeds.next_u64();
        let bot = match level {
            Some(level) => Some(G::bot(level, seed).ok_or(ClientError::NoSuchBot(level))?),
            None => None,
        };
        self.seat(seat)?.bot = bot;
        Ok(())
    }

    /// Takes what the player in `seat` is holding now.
    ///
    /// # Errors
    ///
    /// Fails if the match has no such seat, or the game does not declare a control in the frame.
    pub fn sample(&mut self, seat: Seat, frame: &InputFrame) -> Result<(), ClientError> {
        let seat = self.seat(seat)?;
        let packed = Packed::from_frame::<G::Controls>(frame)
            .map_err(|name| ClientError::UnknownControl(name.into()))?;
        seat.devices.sample(packed);
        Ok(())
    }

    /// Lets go of every control of `seat` and forgets the presses that no tick has taken, as when
    /// the window loses focus. Its commands, tape and bot go on.
    ///
    /// # Errors
    ///
    /// Fails if the match has no such seat.
    pub fn clear_input(&mut self, seat: Seat) -> Result<(), ClientError> {
        self.seat(seat)?.devices.clear();
        Ok(())
    }

    /// Gives a command from `seat`. One is run each tick.
    ///
    /// # Errors
    ///
    /// Fails if the command is too large, the match has no such seat, or 16 commands are waiting.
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
    ///
    /// # Errors
    ///
    /// Fails if the match has no such seat.
    pub fn start_recording(&mut self, seat: Seat) -> Result<(), ClientError> {
        let recorder = InputTapeRecorder::new(G::TICK_RATE.into());
        self.seat(seat)?.recorder = Some(recorder.expect("a game's tick rate is positive"));
        Ok(())
    }

    /// Ends the recording of `seat`, if there is one. A tape holds no commands, and stops by itself
    /// at [`InputTape::MAX_BYTES`].
    pub fn stop_recording(&mut self, seat: Seat) -> Option<InputTape> {
        let recorder = self.seat(seat).ok()?.recorder.take()?;
        Some(recorder.snapshot().clone())
    }

    /// Has `tape` play `seat` from the next tick on, once or over and over.
    ///
    /// # Errors
    ///
    /// Fails if the match has no such seat.
    pub fn play_tape(
        &mut self,
        seat: Seat,
        tape: GameTape<G>,
        looping: bool,
    ) -> Result<(), ClientError> {
        self.seat(seat)?.tape = Some(TapePlayback::new(tape, looping));
        Ok(())
    }

    /// Takes `seat` back from its tape.
    pub fn stop_tape(&mut self, seat: Seat) {
        if let Ok(seat) = self.seat(seat) {
            seat.tape = None;
        }
    }

    /// Whether a tape plays `seat` on the next tick.
    pub fn is_playing_tape(&self, seat: Seat) -> bool {
        let tape = self.seats.get(seat.index()).and_then(|seat| seat.tape.as_ref());
        tape.is_some_and(TapePlayback::is_playing)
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
        let elapsed = now.saturating_sub(self.last_advance.unwrap_or(now));
        self.last_advance = Some(now);
        let due = self.stepper.advance(elapsed.as_secs_f64(), |_, _| {});
        for _ in 0..due.expect("a duration is finite and not negative").ticks {
            self.run_tick();
        }
    }

    /// What to draw. A person alone among bots sees what that seat may; people who share the
    /// screen see everything.
    pub fn frame(&self) -> Frame<G> {
        let tick = self.simulation.tick();
        let state = self.simulation.state();
        let (from, previous) = &self.previous;
        let blend = Blend::between(*from, tick, f64::from(from.0) + self.stepper.alpha());
        let mut frame = Frame { tick: blend.render, view: previous.blend(state, blend) };
        if let Some(viewer) = self.narrowed_viewer() {
            let owner = self.simulation.view_owner(viewer);
            frame.view = self.simulation.narrow(&frame.view, owner).into_owned();
        }
        frame
    }

    /// The next event for the scene.
    pub fn poll_event(&mut self) -> Option<Notice<G::Event>> {
        self.event_tracker.poll()
    }

    /// The next tick that has run, for a history of inputs.
    pub fn poll_tick(&mut self) -> Option<AppliedTick> {
        let (tick, held) = self.applied.pop_front()?;
        Some(AppliedTick { tick, inputs: held.into_iter().map(named_controls::<G>).collect() })
    }

    /// How the match ended, once it has.
    pub fn result(&self) -> Option<MatchResult> {
        let outcome = self.simulation.state().outcome()?;
        Some(MatchResult::new(Ending::Result, Some(&outcome)))
    }

    fn seat(&mut self, seat: Seat) -> Result<&mut LocalSeat<G>, ClientError> {
        self.seats.get_mut(seat.index()).ok_or(ClientError::NoSuchSeat(seat))
    }

    /// The one person in a match with secrets, if there is exactly one.
    fn narrowed_viewer(&self) -> Option<Viewer> {
        if !self.simulation.has_secrets() {
            return None;
        }
        let mut people = self.simulation.seats().filter(|&seat| {
            self.seats[seat.index()].bot.is_none()
                && self.simulation.presence(seat) == Presence::Present
        });
        let first = people.next()?;
        people.next().is_none().then_some(Viewer::Seat(first))
    }

    fn keep_as_previous(&mut self) {
        let (tick, state) = &mut self.previous;
        *tick = self.simulation.tick();
        state.clone_from(self.simulation.state());
    }

    fn run_tick(&mut self) {
        if self.simulation.is_over() {
            return;
        }
        self.keep_as_previous();
        let simulation = &mut self.simulation;
        let tick = simulation.tick();
        for (seat, player) in simulation.seats().zip(&mut self.seats) {
            player.play(seat, simulation);
        }
        let changes = simulation.take_staged();
        let mut events = Vec::new();
        simulation.run(&changes, Some(&mut events));
        let viewer = self.narrowed_viewer();
        for Emitted { audience, event, .. } in events {
            if viewer.is_none_or(|viewer| audience.includes(viewer)) {
                self.event_tracker.announce(tick, event);
            }
        }
        let simulation = &self.simulation;

        if self.applied.len() == MAX_UNPOLLED_TICKS {
            self.applied.pop_front();
        }
        let held = simulation.seats().map(|seat| simulation.held(seat)).collect();
        self.applied.push_back((tick, held));
        if simulation.is_over() {
            self.keep_as_previous();
        }
    }
}
