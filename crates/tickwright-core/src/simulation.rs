use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::change::{Action, Change, Payload, push_control_changes};
use crate::context::Emitted;
use crate::input::{Lags, Packed, SeatInput};
use crate::seat_set::SeatSet;
use crate::state::{Digest, Floats};
use crate::{Context, Controls, FieldDiff, Game, Presence, Seat, Setup, StateError, Tick, Viewer};

/// A match in progress: a state, its tick, and what each seat holds.
///
/// Hosting, prediction, replay and recovery all run the rules through this type. In a test, drive
/// it with [`hold`](Simulation::hold) and [`step`](Simulation::step).
///
/// In the examples, `Tag` is a game whose players walk along a line and tag each other.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// # use tickwright_toy::{Event, Pad, Settings, Toy as Tag};
/// use tickwright::{Mpx, Seat, Setup, Simulation};
///
/// let mut game = Simulation::<Tag>::new(1, &Setup::with_players(2));
/// game.hold(Seat(0), Pad { right: true, ..Pad::default() });
/// for _ in 0..60 {
///     game.step();
/// }
/// assert_eq!(game.state().players[0].x, Mpx::px(12));
/// ```
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Simulation<G: Game> {
    tick: Tick,
    state: G,
    inputs: SmallVec<[SeatInput; 2]>,
    over: bool,
    #[serde(default)]
    lags: Lags<G>,
    #[serde(skip)]
    staged: Vec<Change>,
    #[serde(skip)]
    kind: Kind,
}

/// How much a simulation's state holds, and who may see it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    /// A whole match, with whatever secrets the game has. One that has been loaded is of this kind,
    /// so that forgetting its settings gives nothing away.
    #[default]
    Secret,
    /// A whole match whose settings say that it has no secrets.
    Open,
    /// The view of this seat, of which only its own things move.
    View(Seat),
}

impl<G: Game> Simulation<G> {
    /// Starts a match, which then stands before its tick 0.
    pub fn new(seed: u64, setup: &Setup<G>) -> Self {
        let input = |options: &Option<G::Options>| SeatInput {
            presence: if options.is_some() { Presence::Present } else { Presence::Empty },
            ..SeatInput::default()
        };
        let state = G::new(seed, setup);
        let inputs = setup.seats.iter().take(Seat::LIMIT).map(input);
        let over = state.outcome().is_some();
        Simulation::from_parts(Tick(0), state, inputs, over).with_settings(&setup.settings)
    }

    /// The next tick to run, which is also how many have run.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The game's state.
    pub fn state(&self) -> &G {
        &self.state
    }

    /// The game's state, for a test to arrange a situation.
    pub fn state_mut(&mut self) -> &mut G {
        &mut self.state
    }

    /// Whether the game has given its outcome. Later steps leave the state alone.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// Every seat of the match, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<G> {
        Seat::all(self.inputs.len())
    }

    /// The hash of the state, the same on every target.
    ///
    /// # Panics
    /// If the state holds a float without [`Game::FLOATS`]; the message says so.
    pub fn hash(&self) -> u64 {
        self.digest().hash
    }

    /// The fields in which this state differs from that of `other`.
    ///
    /// # Errors
    /// If either state cannot be hashed. The error names the field.
    pub fn diff(&self, other: &Self) -> Result<Vec<FieldDiff>, StateError> {
        Floats::of::<G>().diff(&self.state, &other.state)
    }

    /// Calls `look` with the state as `viewer` may see it. In a match with secrets, that is after
    /// [`Game::shared_view`], [`Game::VIEW`] and [`Game::CONCEAL`].
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use tickwright_toy::{Event, Pad, Settings, Toy as Tag};
    /// # let mut game = Simulation::<Tag>::new(1, &Setup::with_players(2));
    /// let players = game.view(Viewer::Spectator, |tag| tag.players.len());
    /// assert_eq!(players, 2);
    /// ```
    pub fn view<T>(&self, viewer: Viewer, look: impl FnOnce(&G) -> T) -> T {
        look(&self.narrow(&self.state, self.view_owner(viewer)))
    }

    /// Makes `seat` hold `controls` from the next step on.
    pub fn hold(&mut self, seat: Seat, controls: G::Controls) {
        let is_control = |action: &Action| matches!(action, Action::Toggle(_) | Action::Axis(..));
        self.staged.retain(|change| change.seat != seat || !is_control(&change.action));
        let held = self.held(seat);
        push_control_changes(&mut self.staged, self.tick, seat, held, controls.pack());
    }

    /// Sends a command from `seat` on the next step.
    ///
    /// # Panics
    /// If the command packs to more than 255 bytes.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use tickwright_toy::{Event, Pad, Settings, Toy as Tag};
    /// # let mut game = Simulation::<Tag>::new(1, &Setup::with_players(2));
    /// game.command(Seat(1), &7);
    /// assert_eq!(game.step(), [Event::Said { by: Seat(1), word: 7 }]);
    /// ```
    pub fn command(&mut self, seat: Seat, command: &G::Command) {
        let payload = Payload::of(command).unwrap_or_else(|error| panic!("bad command: {error}"));
        self.stage(seat, Action::Command(payload));
    }

    /// Seats a new player on the next step.
    ///
    /// # Panics
    /// If the options pack to more than 255 bytes.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # type Tag = tickwright_toy::Toy<true>;
    /// let mut setup = Setup::<Tag>::with_players(1);
    /// setup.seats.push(None);
    /// let mut game = Simulation::new(1, &setup);
    ///
    /// let colour = 3;
    /// game.join(Seat(1), &colour);
    /// game.step();
    /// assert_eq!(game.state().players[1].colour, colour);
    /// ```
    pub fn join(&mut self, seat: Seat, options: &G::Options) {
        let payload = Payload::of(options).unwrap_or_else(|error| panic!("bad options: {error}"));
        self.stage(seat, Action::Join(payload));
    }

    /// Changes the presence of `seat` from the next step on.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use tickwright_toy::{Event, Pad, Settings, Toy as Tag};
    /// # let mut game = Simulation::<Tag>::new(1, &Setup::with_players(2));
    /// game.set_presence(Seat(1), Presence::Left);
    /// game.step();
    /// assert_eq!(game.state().players[1].presence, Presence::Left);
    /// ```
    pub fn set_presence(&mut self, seat: Seat, presence: Presence) {
        self.stage(seat, Action::Presence(presence));
    }

    /// Has the player in `seat` look this many `ticks` into the past from the next step on, as one
    /// with a slow connection does. See [`Context::seen_tick`].
    pub fn set_lag(&mut self, seat: Seat, ticks: u8) {
        self.stage(seat, Action::Lag(ticks));
    }

    /// Runs one tick and returns its events.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use tickwright_toy::{Event, Pad, Settings, Toy as Tag};
    /// # let mut game = Simulation::<Tag>::new(1, &Setup::with_players(2));
    /// game.hold(Seat(0), Pad { tag: true, ..Pad::default() });
    /// assert_eq!(game.step(), [Event::Tagged { by: Seat(0) }]);
    /// ```
    pub fn step(&mut self) -> Vec<G::Event> {
        let changes = self.take_staged();
        let mut events = Vec::new();
        self.run(&changes, Some(&mut events));
        events.into_iter().map(|emitted| emitted.event).collect()
    }

    /// This match, which was set up with `settings`.
    pub(crate) fn with_settings(self, settings: &G::Settings) -> Self {
        Simulation {
            kind: if G::has_secrets(settings) { Kind::Secret } else { Kind::Open },
            ..self
        }
    }

    pub(crate) fn digest(&self) -> Digest {
        Digest::of(&self.state, Floats::of::<G>())
            .unwrap_or_else(|error| panic!("the state cannot be hashed: {error}"))
    }

    fn stage(&mut self, seat: Seat, action: Action) {
        self.staged.push(Change { tick: self.tick, seat, action });
    }
}

#[doc(hidden)]
impl<G: Game> Simulation<G> {
    /// A match that stands at `tick`, put together from what a message or a file held.
    pub fn from_parts(
        tick: Tick,
        state: G,
        inputs: impl IntoIterator<Item = SeatInput>,
        over: bool,
    ) -> Self {
        Simulation {
            tick,
            state,
            inputs: inputs.into_iter().collect(),
            over,
            lags: Lags::default(),
            staged: Vec::new(),
            kind: Kind::default(),
        }
    }

    /// The `view` that `seat` has at `tick`, in which it holds `held`. Running it moves only that
    /// seat's own things, by [`Game::PREDICT`].
    pub fn from_view(tick: Tick, view: G, seat: Seat, held: Packed) -> Self {
        let others = std::iter::repeat_n(SeatInput::default(), seat.index());
        let own = SeatInput { held, presence: Presence::Present, ..SeatInput::default() };
        let simulation = Simulation::from_parts(tick, view, others.chain([own]), false);
        Simulation { kind: Kind::View(seat), ..simulation }
    }

    /// Whether this was made by [`from_view`](Simulation::from_view).
    pub fn is_view(&self) -> bool {
        matches!(self.kind, Kind::View(_))
    }

    /// Whether each viewer is sent a view, and nobody the inputs.
    #[inline]
    pub fn has_secrets(&self) -> bool {
        self.kind == Kind::Secret
    }

    /// Whose view `viewer` is sent. In a match without secrets, everyone shares the spectators'.
    pub fn view_owner(&self, viewer: Viewer) -> Viewer {
        match viewer {
            Viewer::Seat(seat) if self.has_secrets() => Viewer::Seat(self.state.shared_view(seat)),
            _ => Viewer::Spectator,
        }
    }

    /// What the [`view_owner`](Simulation::view_owner) `owner` may see of `state`, which is of this
    /// match.
    #[inline]
    pub fn narrow<'a>(&self, state: &'a G, owner: Viewer) -> Cow<'a, G> {
        let mut view = Cow::Borrowed(state);
        if self.has_secrets() {
            if let Some(build) = G::VIEW {
                view = Cow::Owned(build(state, owner));
            }
            if let Some(conceal) = G::CONCEAL {
                conceal(view.to_mut(), owner);
            }
        }
        view
    }

    /// How many ticks into the past the player in `seat` was looking, on the last tick that ran.
    pub fn lag(&self, seat: Seat) -> u8 {
        self.lags.get(seat)
    }

    /// Each seat's input, in seat order.
    pub fn seat_inputs(&self) -> &[SeatInput] {
        &self.inputs
    }

    /// Runs one tick with `changes`, all of which belong to it.
    ///
    /// The rules read inputs by seat, so the order in which seats' changes arrived cannot matter.
    #[inline]
    pub fn run(&mut self, changes: &[Change], events: Option<&mut Vec<Emitted<G::Event>>>) {
        for input in &mut self.inputs {
            input.buttons_before = input.held.buttons;
        }
        let mut seats_with_payloads = SeatSet::default();
        for Change { seat, action, .. } in changes {
            let Some(input) = self.inputs.get_mut(seat.index()) else { continue };
            input.apply(action);
            match action {
                Action::Command(_) | Action::Join(_) => seats_with_payloads.insert(*seat),
                Action::Lag(ticks) => self.lags.set(*seat, *ticks),
                Action::Toggle(_) | Action::Axis(..) | Action::Presence(_) => {}
            }
        }
        let Simulation { tick, inputs, lags, .. } = self;
        let mut context =
            Context { tick: *tick, inputs, lags, changes, seats_with_payloads, events };
        if let (Some(prediction), Kind::View(seat)) = (G::PREDICT, self.kind) {
            (prediction.step_own)(&mut self.state, seat, &mut context);
        } else if !self.over {
            self.state.step(&mut context);
            self.over = self.state.outcome().is_some();
        }
        self.tick += 1;
    }

    /// Runs one tick with the changes at the front of `changes` that belong to it, and returns
    /// the rest.
    pub fn run_next<'a>(
        &mut self,
        changes: &'a [Change],
        events: Option<&mut Vec<Emitted<G::Event>>>,
    ) -> &'a [Change] {
        let due = changes.iter().take_while(|change| change.tick <= self.tick).count();
        self.run(&changes[..due], events);
        &changes[due..]
    }

    /// What has been asked for since the last step, for a caller that runs it itself.
    pub fn take_staged(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.staged)
    }

    /// The buttons and axes of `seat` on the last tick that ran.
    pub fn held(&self, seat: Seat) -> Packed {
        self.inputs.get(seat.index()).map(|input| input.held).unwrap_or_default()
    }

    /// Whether anyone was in `seat` on the last tick that ran.
    pub fn presence(&self, seat: Seat) -> Presence {
        self.inputs.get(seat.index()).map(|input| input.presence).unwrap_or_default()
    }
}

/// `clone_from` keeps its allocations, which is what a rollback uses.
impl<G: Game> Clone for Simulation<G> {
    fn clone(&self) -> Self {
        Simulation {
            tick: self.tick,
            state: self.state.clone(),
            inputs: self.inputs.clone(),
            over: self.over,
            lags: self.lags.clone(),
            staged: self.staged.clone(),
            kind: self.kind,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.tick = source.tick;
        self.state.clone_from(&source.state);
        self.inputs.clone_from(&source.inputs);
        self.over = source.over;
        self.lags.clone_from(&source.lags);
        self.staged.clone_from(&source.staged);
        self.kind = source.kind;
    }
}
