use std::fmt;
use std::ops::Range;

use super::{Playback, Replay, ReplayError, read};
use crate::panic::catch_panic;
use crate::{Ending, Game, Outcome, RulesId, Seat, Standing, Tick};

/// What simulating a replay again showed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Whether the replay holds up.
    pub verdict: Verdict,
    /// How many ticks were simulated.
    pub ticks: u32,
    /// The hash of the last state simulated, unless there was none or the rules panicked.
    pub hash: Option<u64>,
    /// What the rules panicked with, if they did.
    pub panic: Option<String>,
    /// Each seat's [figures](Game::figures), if the rules ended the match. A seat that they did not
    /// place has none.
    pub figures: Vec<Vec<(&'static str, i32)>>,
}

/// Whether a replay holds up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every checksum and hash matches, and the match ends this way, with this outcome.
    Ok(Ending, Option<Outcome>),
    /// The replay matches as far as it goes, but is cut short and so proves no result.
    Incomplete,
    /// Play first differs from the record within these ticks.
    Mismatch(Range<Tick>),
    /// The replay was recorded under these other rules, so nothing was simulated.
    OtherRules(RulesId),
    /// The file is damaged, too large, newer than this release, or no replay at all.
    Unreadable(ReplayError),
}

impl Replay {
    /// Simulates the replay in `bytes` under the rules of `G`, checking it at every hash.
    ///
    /// A panic of the rules is caught. In the replay of a panic it is expected on the last tick.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use tickwright_toy::Toy as Tag;
    /// # let bytes = tickwright_toy::replay();
    /// match Replay::verify::<Tag>(bytes).verdict {
    ///     Verdict::Ok(ending, outcome) => println!("{ending:?}: {outcome:?}"),
    ///     other => panic!("the replay does not hold up: {other}"),
    /// }
    /// ```
    pub fn verify<G: Game>(bytes: impl Into<Vec<u8>>) -> Verification {
        let unplayed = |verdict, panic| Verification {
            verdict,
            ticks: 0,
            hash: None,
            panic,
            figures: Vec::new(),
        };
        let replay = match read::leniently(bytes.into()) {
            Ok(replay) => replay,
            Err(ReplayError::CutShort) => return unplayed(Verdict::Incomplete, None),
            Err(error) => return unplayed(Verdict::Unreadable(error), None),
        };
        let never_began = replay.ticks() == 0
            && replay.ending() == Some(Ending::Panic)
            && replay.damage.is_none();
        match catch_panic(|| Playback::<G>::new(replay)) {
            Ok(Ok(playback)) => playback.verify(),
            Ok(Err(ReplayError::OtherRules(rules))) => unplayed(Verdict::OtherRules(rules), None),
            Ok(Err(error)) => unplayed(Verdict::Unreadable(error), None),
            Err(panic) if never_began => unplayed(Verdict::Ok(Ending::Panic, None), Some(panic)),
            Err(panic) => unplayed(Verdict::Mismatch(Tick(0)..Tick(0)), Some(panic)),
        }
    }
}

impl<G: Game> Playback<G> {
    fn verify(mut self) -> Verification {
        let mut ticks = 0;
        let played = catch_panic(|| {
            while ticks < self.replay().ticks() && self.divergence().is_none() {
                self.run(None);
                ticks += 1;
            }
            (self.simulation().hash(), self.simulation().state().outcome())
        });
        match played {
            Ok((hash, outcome)) => {
                let verdict = self.flaw().unwrap_or_else(|| self.judge_ending(ticks, outcome));
                // The result stands even if its figures cannot be had.
                let figures = catch_panic(|| self.figures(&verdict));
                let panic = figures.as_ref().err().cloned();
                let figures = figures.unwrap_or_default();
                Verification { verdict, ticks, hash: Some(hash), panic, figures }
            }
            Err(panic) => {
                let verdict = self.flaw().unwrap_or_else(|| self.judge_panic(ticks));
                Verification { verdict, ticks, hash: None, panic: Some(panic), figures: Vec::new() }
            }
        }
    }

    fn figures(&self, verdict: &Verdict) -> Vec<Vec<(&'static str, i32)>> {
        let Verdict::Ok(_, Some(outcome)) = verdict else { return Vec::new() };
        let state = self.simulation().state();
        let of_seat = |(seat, standing): (Seat, &Standing)| match standing.placing {
            0 => Vec::new(),
            _ => state.figures(seat),
        };
        Seat::all(self.replay().seat_count()).zip(outcome.standings()).map(of_seat).collect()
    }

    /// The verdict if play has diverged or the file is damaged, whatever its ending.
    fn flaw(&self) -> Option<Verdict> {
        match self.divergence() {
            Some(ticks) => Some(Verdict::Mismatch(ticks)),
            None => self.replay().damage.clone().map(Verdict::Unreadable),
        }
    }

    /// The verdict when all `ticks` have run, and led to the outcome `actual`.
    fn judge_ending(&self, ticks: u32, actual: Option<Outcome>) -> Verdict {
        let replay = self.replay();
        let Some((ending, claimed)) = replay.end.clone() else { return Verdict::Incomplete };
        let last_is_hashed = replay.spans.last().is_none_or(|span| span.hash.is_some());
        if ending == Ending::Result && (claimed != actual || !last_is_hashed) {
            return self.mismatch_after(ticks);
        }
        Verdict::Ok(ending, claimed)
    }

    /// The verdict when the rules panicked after `ticks` ticks.
    fn judge_panic(&self, ticks: u32) -> Verdict {
        let was_on_last_tick = ticks + 1 >= self.replay().ticks();
        if was_on_last_tick && self.replay().ending() == Some(Ending::Panic) {
            return Verdict::Ok(Ending::Panic, None);
        }
        self.mismatch_after(ticks)
    }

    /// A mismatch in the span that follows `ticks` ticks, or in the last span if none does.
    fn mismatch_after(&self, ticks: u32) -> Verdict {
        let spans = &self.replay().spans;
        let span = spans.iter().find(|span| span.ticks.end.0 > ticks).or(spans.last());
        Verdict::Mismatch(span.map_or(Tick(0)..Tick(0), |span| span.ticks.clone()))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Ok(ending, _) => {
                write!(f, "it is whole, and its ending is: {}", ending.as_str())
            }
            Verdict::Incomplete => write!(f, "it is cut short, and proves no result"),
            Verdict::Mismatch(Range { start, end }) => {
                write!(f, "play diverges between ticks {start} and {end}")
            }
            Verdict::OtherRules(rules) => ReplayError::OtherRules(rules.clone()).fmt(f),
            Verdict::Unreadable(error) => error.fmt(f),
        }
    }
}
