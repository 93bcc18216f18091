//! Running a match from the journal up to its last tick.

use tickwright_core::internal::unpack;
use tickwright_core::{Game, Playback, Replay, ReplayError, Simulation};

use crate::{Departures, SavedMatch};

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
        let replay = Replay::read_from(saved.replay(), checkpoint.bookmark)?;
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
