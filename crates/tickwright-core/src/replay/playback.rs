use std::ops::Range;

use super::keyframes::Keyframes;
use super::{Replay, ReplayError};
use crate::change::Change;
use crate::context::Emitted;
use crate::peekable::Peekable;
use crate::{Ending, Game, Setup, Simulation, Tick};

/// Runs a replay's inputs through its rules, forwards or to any tick.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// # use tickwright_toy::Toy as Tag;
/// # let bytes = tickwright_toy::replay();
/// use tickwright::{Playback, Replay, Tick};
///
/// let mut playback = Playback::<Tag>::new(Replay::read(bytes)?)?;
/// playback.seek(Tick(60));
/// while let Some(events) = playback.step() {
///     println!("tick {}: {events:?}", playback.simulation().tick());
/// }
/// assert_eq!(playback.divergence(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Playback<G: Game> {
    replay: Replay,
    setup: Setup<G>,
    simulation: Peekable<G>,
    keyframes: Keyframes<G>,
    /// The index of the span last decoded.
    span: Option<usize>,
    /// The changes of the span last decoded.
    changes: Vec<Change>,
    divergence: Option<Range<Tick>>,
}

impl<G: Game> Playback<G> {
    /// Stands before tick 0 of `replay`, which must have been recorded under the rules of `G`.
    ///
    /// # Errors
    /// If `replay` was recorded under other rules, or holds a setup or a length that the rules of
    /// `G` do not allow.
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        let setup = replay.header.setup::<G>()?;
        if replay.ticks() > G::MAX_SECONDS * G::TICK_RATE {
            return Err(ReplayError::Damaged(0, "it is longer than a match can be".into()));
        }
        let simulation = Simulation::new(replay.seed(), &setup);
        let keyframes = Keyframes::new(simulation.clone());
        Ok(Playback {
            replay,
            setup,
            simulation: Peekable::new(simulation),
            keyframes,
            span: None,
            changes: Vec::new(),
            divergence: None,
        })
    }

    /// The replay that is being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// What the match started from.
    pub fn setup(&self) -> &Setup<G> {
        &self.setup
    }

    /// The match at the current tick.
    pub fn simulation(&self) -> &Simulation<G> {
        self.simulation.present()
    }

    /// The last tick that can be reached. A replay of a panic stops short of the tick that panics.
    pub fn end(&self) -> Tick {
        let last = self.replay.spans.last().filter(|span| span.hash.is_none());
        let panics = last.is_some() && self.replay.ending() == Some(Ending::Panic);
        let ticks = self.replay.ticks();
        Tick(if panics { ticks - 1 } else { ticks })
    }

    /// The first span of ticks, of those played, in which the state strayed from the record.
    pub fn divergence(&self) -> Option<Range<Tick>> {
        self.divergence.clone()
    }

    /// Runs one tick and returns its events; `None` at the end.
    pub fn step(&mut self) -> Option<Vec<G::Event>> {
        if self.simulation().tick() >= self.end() {
            return None;
        }
        let mut events = Vec::new();
        self.run(Some(&mut events));
        Some(events.into_iter().map(|emitted| emitted.event).collect())
    }

    /// Goes to `tick`, or to the end if that comes first.
    pub fn seek(&mut self, tick: Tick) {
        let tick = tick.min(self.end());
        let nearest = self.keyframes.before(tick);
        if !(nearest.tick()..=tick).contains(&self.simulation().tick()) {
            self.simulation.reset(nearest);
        }
        while self.simulation().tick() < tick {
            self.run(None);
        }
    }

    /// Stands at `simulation`, which must be a state of this very match, without running up to it.
    #[doc(hidden)]
    pub fn jump_to(&mut self, simulation: Simulation<G>) {
        self.simulation = Peekable::new(simulation.with_settings(&self.setup.settings));
    }

    /// The state one tick on, without moving; at the end, the state as it is.
    pub fn peek(&mut self) -> G {
        self.present_and_next().1.clone()
    }

    /// The state as it is, and what [`peek`](Playback::peek) gives, with no copy of either.
    #[doc(hidden)]
    pub fn present_and_next(&mut self) -> (&G, &G) {
        if self.simulation().tick() < self.end() {
            let due = self.load_changes();
            self.simulation.peek(&self.changes[due]);
        }
        (self.simulation().state(), self.simulation.peeked().state())
    }

    /// Runs one tick, which the replay must hold, and checks the hash if it ends a span.
    pub(super) fn run(&mut self, events: Option<&mut Vec<Emitted<G::Event>>>) {
        let due = self.load_changes();
        let was_over = self.simulation().is_over();
        self.simulation.run(&self.changes[due], events);
        let simulation = self.simulation.present();
        let tick = simulation.tick();
        let span = &self.replay.spans[self.span.unwrap_or(0)];
        let strayed = tick == span.ticks.end && span.hash.is_some_and(|it| it != simulation.hash());
        if strayed || was_over {
            self.divergence.get_or_insert(span.ticks.clone());
        }
        self.keyframes.offer(simulation);
    }

    /// Decodes the span of the next tick, and returns where that tick's changes are.
    fn load_changes(&mut self) -> Range<usize> {
        let tick = self.simulation().tick();
        let spans = &self.replay.spans;
        if !self.span.is_some_and(|index| spans[index].ticks.contains(&tick)) {
            let index = spans.partition_point(|span| span.ticks.end <= tick);
            self.changes = self.replay.changes(&spans[index]);
            self.span = Some(index);
        }
        let start = self.changes.partition_point(|change| change.tick < tick);
        let count = self.changes[start..].iter().take_while(|change| change.tick == tick).count();
        start..start + count
    }
}
