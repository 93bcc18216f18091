//! The determinism check: on every tick, rewind, serialise and simulate again.

use std::collections::VecDeque;
use std::fmt;

use crate::change::Change;
use crate::input::Packed;
use crate::random_play::RandomPlay;
use crate::state::{StateError, diff, hash, pack, unpack};
use crate::{Controls, Game, InputTape, InputTapePlayer, Rng, Seat, Setup, Simulation, Tick};

/// How far each tick's rewind goes back, as a rollback would.
const REWIND_TICKS: usize = 8;
const MAX_FIELDS: usize = 12;

/// Where running the same inputs again first gave something else.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The tick of the match whose result differed.
    pub tick: Tick,
    /// The fields that differed, as `path: first run != second run`, or why the state could not
    /// be saved and loaded.
    pub fields: Vec<String>,
}

/// Why a check on tapes did not pass.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TapeCheckError {
    /// The rules are not deterministic.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    /// The tape with this index does not fit the game, for this reason.
    #[error("{1}")]
    Unsuitable(usize, String),
}

/// Checks `G` on `ticks` ticks of seeded random play, over as many matches as that takes.
///
/// It finds state that serde skips, hash-map order, globals, clocks and floats. Put it in a test.
///
/// # Errors
/// At the first tick that gives another result when it is run again, or whose state cannot be
/// saved and loaded. The error names the fields.
///
/// # Examples
/// ```
/// # use tickwright_core::*;
/// # use tickwright_toy::Toy as Tag;
/// # use tickwright_core as tickwright;
/// tickwright::check_determinism::<Tag>(1, 1000).unwrap();
/// ```
pub fn check_determinism<G: Game>(seed: u64, ticks: u32) -> Result<(), Mismatch> {
    let mut seeds = Rng::new(seed);
    let mut left = ticks;
    while left > 0 {
        let (twin, _) = RandomPlay::start::<G>(&mut seeds.clone());
        let (mut simulation, mut players) = RandomPlay::start::<G>(&mut seeds);
        let mut checker = Checker::new(&simulation, &twin)?;
        loop {
            let changes = players.changes(&mut simulation);
            checker.run(&mut simulation, changes)?;
            left -= 1;
            if left == 0 || simulation.is_over() {
                break;
            }
        }
    }
    Ok(())
}

/// Checks `G` with each tape playing one seat, until they or the match end. `seed` picks the
/// setup. Returns how many ticks were checked.
///
/// # Errors
/// If the rules are not deterministic, if there are more tapes than seats, or if a tape has another
/// tick rate or a control that the game lacks.
///
/// # Examples
/// ```
/// # use tickwright_core::*;
/// # use tickwright_toy::{Event, Pad, Settings, Toy as Tag};
/// let tape = InputTape::from_json(
///     r#"{"version":1,"tickRate":60,"tickCount":90,"changes":[
///         {"tick":10,"buttons":{"right":true}}
///     ]}"#,
/// )?;
/// assert_eq!(check_determinism_on::<Tag>(1, &[tape])?, 90);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_determinism_on<G: Game>(
    seed: u64,
    tapes: &[InputTape],
) -> Result<u32, TapeCheckError> {
    let players = tapes.len().clamp((*G::SEATS.start()).into(), (*G::SEATS.end()).into());
    let start = || Simulation::<G>::new(seed, &Setup::random(Some(players), &mut Rng::new(!seed)));
    let mut simulation = start();
    let seats = simulation.seats().count();
    for (index, tape) in tapes.iter().enumerate() {
        if let Some(why) = unsuitable_tape::<G>(tape) {
            return Err(TapeCheckError::Unsuitable(index, why));
        }
        if index >= seats {
            let why = format!("the match has only {seats} seats");
            return Err(TapeCheckError::Unsuitable(index, why));
        }
    }
    let mut checker = Checker::new(&simulation, &start())?;
    let mut players: Vec<_> = tapes.iter().cloned().map(InputTapePlayer::new).collect();
    let longest = tapes.iter().map(InputTape::tick_count).max().unwrap_or(0);
    let end = longest.min((G::MAX_SECONDS * G::TICK_RATE).into()) as u32;
    while simulation.tick().0 < end && !simulation.is_over() {
        for (seat, player) in Seat::all(seats).zip(&mut players) {
            let held =
                player.next().and_then(|it| Packed::from_frame::<G::Controls>(&it.frame).ok());
            simulation.hold(seat, G::Controls::unpack(held.unwrap_or_default()));
        }
        let changes = simulation.take_staged();
        checker.run(&mut simulation, changes)?;
    }
    Ok(simulation.tick().0)
}

/// Why `tape` cannot play a seat of `G`, if it cannot.
pub fn unsuitable_tape<G: Game>(tape: &InputTape) -> Option<String> {
    if tape.tick_rate() != f64::from(G::TICK_RATE) {
        return Some(format!(
            "it has {} ticks a second and the game {}",
            tape.tick_rate(),
            G::TICK_RATE
        ));
    }
    let missing = |kind: &str, name: &str, known: &[&str]| {
        Some(format!("the game has no {kind} {name:?}; it has {known:?}"))
    };
    if let Some(name) = tape.button_names().find(|name| !G::Controls::BUTTONS.contains(&&**name)) {
        return missing("button", &name, G::Controls::BUTTONS);
    }
    if let Some(name) = tape.axis_names().find(|name| !G::Controls::AXES.contains(&&**name)) {
        return missing("axis", &name, G::Controls::AXES);
    }
    None
}

/// The last few ticks of one match, as they first ran.
struct Checker<G: Game>(VecDeque<PastTick<G>>);

/// One tick as it first ran, and all that it takes to run it again.
struct PastTick<G: Game> {
    saved_before: Vec<u8>,
    changes: Vec<Change>,
    after: Observed<G>,
}

/// All that a tick produces.
#[derive(serde::Serialize)]
#[serde(bound = "")]
struct Observed<G: Game>(G, Vec<G::Event>);

impl<G: Game> Checker<G> {
    /// Starts by comparing `simulation` with `twin`, which was made from the same seed and setup.
    fn new(simulation: &Simulation<G>, twin: &Simulation<G>) -> Result<Self, Mismatch> {
        let observe = |simulation: &Simulation<G>| Observed(simulation.state().clone(), Vec::new());
        compare(Tick(0), &observe(simulation), &observe(twin))?;
        Ok(Checker(VecDeque::new()))
    }

    fn run(
        &mut self,
        simulation: &mut Simulation<G>,
        changes: Vec<Change>,
    ) -> Result<(), Mismatch> {
        let tick = simulation.tick();
        let mut saved_before = Vec::new();
        pack(simulation, &mut saved_before).map_err(|error| unusable(tick, error))?;
        let after = observe_tick(simulation, &changes);
        if self.0.len() == REWIND_TICKS {
            self.0.pop_front();
        }
        self.0.push_back(PastTick { saved_before, changes, after });
        // The shallow rewind goes first, so that the tick named is the one that went wrong.
        for from in [self.0.len() - 1, 0] {
            let loaded = unpack(&self.0[from].saved_before);
            let mut again: Simulation<G> = loaded.map_err(|error| unusable(tick, error))?;
            for past in self.0.range(from..) {
                compare(again.tick(), &past.after, &observe_tick(&mut again, &past.changes))?;
            }
        }
        Ok(())
    }
}

fn observe_tick<G: Game>(simulation: &mut Simulation<G>, changes: &[Change]) -> Observed<G> {
    let mut events = Vec::new();
    simulation.run(changes, Some(&mut events));
    Observed(simulation.state().clone(), events.into_iter().map(|it| it.event).collect())
}

fn compare<G: Game>(tick: Tick, first: &Observed<G>, second: &Observed<G>) -> Result<(), Mismatch> {
    if hash(first).is_ok_and(|first| hash(second) == Ok(first)) {
        return Ok(());
    }
    let state = diff(&first.0, &second.0).map_err(|error| unusable(tick, error))?;
    let events = diff(&first.1, &second.1).map_err(|error| unusable(tick, error))?;
    let events = events.iter().map(|field| format!("events.{field}").replace(".[", "["));
    let fields = state.iter().map(ToString::to_string).chain(events).take(MAX_FIELDS).collect();
    Err(Mismatch { tick, fields })
}

fn unusable(tick: Tick, error: StateError) -> Mismatch {
    Mismatch { tick, fields: vec![format!("cannot be saved and loaded: {error}")] }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "not deterministic at tick {}: {}", self.tick, self.fields.join("; "))
    }
}

impl std::error::Error for Mismatch {}
