use std::fmt;
use std::ops::Range;

use super::{Playback, Replay, ReplayError, read};
use crate::panic::catch_panic;
use crate::{Ending, Game, Outcome, RulesId, Tick};

/// What simulating a replay again showed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Whether it holds up.
    pub verdict: Verdict,
    /// How many ticks were simulated.
    pub ticks: u32,
    /// The hash of the state after them, unless there was none or the rules panicked.
    pub hash: Option<u64>,
    /// What the rules panicked with, if they did.
    pub panic: Option<String>,
}

/// Whether a replay holds up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every checksum and hash matches, and the match ends this way, with this outcome.
    Ok(Ending, Option<Outcome>),
    /// It matches as far as it goes, but is cut short and so proves no result.
    Incomplete,
    /// Play first differs from the record within these ticks.
    Mismatch(Range<Tick>),
    /// It was recorded under these other rules, so nothing was simulated.
    OtherRules(RulesId),
    /// It is damaged, or no replay at all.
    Unreadable(ReplayError),
}

impl Replay {
    /// Simulates the replay in `bytes` under the rules of `G`, checking it at every hash.
    ///
    /// A panic of the rules is caught. In the replay of a panic it is expected on the last tick.
    pub fn verify<G: Game>(bytes: impl Into<Vec<u8>>) -> Verification {
        let unplayed = |verdict, panic| Verification { verdict, ticks: 0, hash: None, panic };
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
        let (recorded, mut ticks) = (self.replay().ticks(), 0);
        let played = catch_panic(|| {
            while ticks < recorded && self.divergence().is_none() {
                self.run(None);
                ticks += 1;
            }
            (self.simulation().hash(), self.simulation().state().outcome())
        });
        let replay = self.replay();
        let span =
            replay.spans.iter().find(|span| span.ticks.end.0 > ticks).or(replay.spans.last());
        let here = Verdict::Mismatch(span.map_or(Tick(0)..Tick(0), |span| span.ticks.clone()));
        let last_is_hashed = replay.spans.last().is_none_or(|span| span.hash.is_some());
        let verdict = match (self.divergence(), &replay.damage, replay.end.clone(), &played) {
            (Some(ticks), ..) => Verdict::Mismatch(ticks),
            (_, Some(damage), ..) => Verdict::Unreadable(damage.clone()),
            (.., Some((Ending::Panic, _)), Err(_)) if ticks + 1 >= recorded => {
                Verdict::Ok(Ending::Panic, None)
            }
            (.., Err(_)) => here,
            (.., None, _) => Verdict::Incomplete,
            (.., Some((Ending::Result, claimed)), Ok((_, actual)))
                if claimed != *actual || !last_is_hashed =>
            {
                here
            }
            (.., Some((ending, outcome)), _) => Verdict::Ok(ending, outcome),
        };
        Verification {
            verdict,
            ticks,
            hash: played.as_ref().ok().map(|(hash, _)| *hash),
            panic: played.err(),
        }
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
