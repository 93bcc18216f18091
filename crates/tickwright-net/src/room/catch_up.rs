//! Running a match from the journal up to its last tick.

use tickwright_core::internal::unpack;
use tickwright_core::{Game, Playback, Replay, ReplayError, Seat, Simulation, Tick};

use crate::{Departures, SavedMatch};

/// How much of a match's start is run again even with a checkpoint, and the bytes that hold that.
const OPENING_SECONDS: u32 = 1;
const OPENING_BYTES: usize = 1024;
const LARGE_OPENING_BYTES: usize = 64 << 10;

/// A match that stands at the end of its replay.
pub(super) struct CaughtUp<G: Game> {
    pub(super) playback: Playback<G>,
    pub(super) departures: Departures,
}

impl<G: Game> CaughtUp<G> {
    /// Runs `saved` from its checkpoint, or if that is of no use from its start.
    pub(super) fn run(saved: &SavedMatch) -> Result<Self, ReplayError> {
        if let Some(caught_up) = CaughtUp::from_checkpoint(saved) {
            return Ok(caught_up);
        }
        let mut playback = Playback::new(Replay::read(saved.replay())?)?;
        playback.seek(playback.end());
        let departures = Departures::of(playback.replay(), &saved.resumed_at);
        Ok(CaughtUp { playback, departures })
    }

    fn from_checkpoint(saved: &SavedMatch) -> Option<Self> {
        let checkpoint = saved.checkpoint()?;
        let simulation: Simulation<G> = unpack(checkpoint.simulation).ok()?;
        let start = simulation.tick();
        let bytes = saved.replay();
        let is_large = simulation.seats().count() > Seat::MAX_COUNT;
        let opening = if is_large { LARGE_OPENING_BYTES } else { OPENING_BYTES };
        if opens_differently::<G>(&bytes[..bytes.len().min(opening)]) {
            return None;
        }
        let replay = Replay::read_from(bytes, checkpoint.bookmark)?;
        let departures =
            Departures::from_checkpoint(start, checkpoint.exits, &replay, &saved.resumed_at)?;
        let has_its_seats = simulation.seats().count() == replay.seat_count();
        let mut playback = Playback::new(replay).ok()?;
        if !has_its_seats || !(checkpoint.bookmark.tick..=playback.end()).contains(&start) {
            return None;
        }
        playback.jump_to(simulation);
        playback.seek(playback.end());
        playback.divergence().is_none().then_some(CaughtUp { playback, departures })
    }
}

/// Whether the rules play the `start` of a replay in another way than it was recorded. Rules that
/// have changed without a new id are best found now, and not when the match has been played out.
fn opens_differently<G: Game>(start: &[u8]) -> bool {
    let Ok(mut playback) = Replay::read(start).and_then(Playback::<G>::new) else { return false };
    playback.seek(Tick(OPENING_SECONDS * G::TICK_RATE));
    playback.divergence().is_some()
}
