//! The stages of a room's life. Each holds what exists only while it lasts.

use std::time::Duration;

use tickwright_core::{Ending, Game, Outcome, Seat, Simulation, Tick};

use super::feeds::Feeds;
use super::running_match::{Recording, RunningMatch};
use crate::{Departures, MatchResult, Participant, Phase, winners_by_team};

/// How long a room stays open after a match, for a rematch.
const ENDED_LIMIT: Duration = Duration::from_secs(5 * 60);

/// Where a room is in its life.
///
/// The rules may panic wherever they are called, and the replay so far must then still be saved.
/// So they are never called while a stage is taken out of its room.
pub(super) enum Stage<G: Game> {
    /// Players are still to come for the first match.
    Waiting { closes_at: Duration },
    /// The rules are making a match's first state. This outlasts a call only if they panic.
    Starting(Recording),
    /// The match was rebuilt after a restart. No tick runs until the countdown ends.
    Countdown(RunningMatch<G>, Countdown),
    /// Ticks are running.
    Playing(RunningMatch<G>),
    /// The match is over, and the players may agree to another.
    Ended(EndedMatch<G>),
    /// The room has no connections and takes none.
    Closed,
}

/// A match that is over. Its last state is kept for whoever connects afterwards.
pub(super) struct EndedMatch<G: Game> {
    pub(super) simulation: Simulation<G>,
    pub(super) feeds: Feeds<G>,
    /// Who last played each seat.
    pub(super) participants: Vec<Option<Participant>>,
    pub(super) ending: Ending,
    pub(super) outcome: Option<Outcome>,
    /// Whether the result is on disk.
    pub(super) is_stored: bool,
    departures: Box<Departures>,
    pub(super) closes_at: Duration,
    pub(super) rematch_countdown: Option<Countdown>,
}

/// A wait that the players are shown, in whole seconds.
#[derive(Clone, Copy)]
pub(super) struct Countdown {
    pub(super) ends_at: Duration,
    pub(super) shown_seconds: u32,
}

impl<G: Game> Stage<G> {
    pub(super) fn phase(&self) -> Phase {
        match self {
            Stage::Waiting { .. } | Stage::Starting(_) => Phase::Waiting,
            Stage::Countdown(..) => Phase::Countdown,
            Stage::Playing(_) => Phase::Playing,
            Stage::Ended(_) | Stage::Closed => Phase::Ended,
        }
    }

    /// The match that has begun and not ended, whether or not its ticks are running.
    pub(super) fn running(&self) -> Option<&RunningMatch<G>> {
        match self {
            Stage::Countdown(running, _) | Stage::Playing(running) => Some(running),
            _ => None,
        }
    }

    /// The match that has begun and not ended, to be changed.
    pub(super) fn running_mut(&mut self) -> Option<&mut RunningMatch<G>> {
        match self {
            Stage::Countdown(running, _) | Stage::Playing(running) => Some(running),
            _ => None,
        }
    }

    /// The next tick to run, if ticks are running.
    pub(super) fn playing_tick(&self) -> Option<Tick> {
        match self {
            Stage::Playing(running) => Some(running.simulation.tick()),
            _ => None,
        }
    }

    pub(super) fn simulation(&self) -> Option<&Simulation<G>> {
        match self {
            Stage::Countdown(running, _) | Stage::Playing(running) => Some(&running.simulation),
            Stage::Ended(ended) => Some(&ended.simulation),
            Stage::Waiting { .. } | Stage::Starting(_) | Stage::Closed => None,
        }
    }

    /// The replay that is being written, if one is.
    pub(super) fn recording_mut(&mut self) -> Option<&mut Recording> {
        match self {
            Stage::Starting(recording) => Some(recording),
            Stage::Countdown(running, _) | Stage::Playing(running) => Some(&mut running.recording),
            Stage::Waiting { .. } | Stage::Ended(_) | Stage::Closed => None,
        }
    }

    /// Takes the replay that is being written, if one is, and drops the rest.
    pub(super) fn into_recording(self) -> Option<Recording> {
        match self {
            Stage::Starting(recording) => Some(recording),
            Stage::Countdown(running, _) | Stage::Playing(running) => Some(running.recording),
            Stage::Waiting { .. } | Stage::Ended(_) | Stage::Closed => None,
        }
    }

    /// Who last played each seat. The list is empty where there is no match.
    pub(super) fn participants(&self) -> &[Option<Participant>] {
        match self {
            Stage::Starting(recording) => &recording.participants,
            Stage::Countdown(running, _) | Stage::Playing(running) => {
                &running.recording.participants
            }
            Stage::Ended(ended) => &ended.participants,
            Stage::Waiting { .. } | Stage::Closed => &[],
        }
    }

    /// Who last played each seat, to be changed.
    pub(super) fn participants_mut(&mut self) -> &mut [Option<Participant>] {
        match self {
            Stage::Ended(ended) => &mut ended.participants,
            _ => self.recording_mut().map_or(&mut [], |recording| &mut recording.participants),
        }
    }

    /// The countdown to play going on after a restart, or to a rematch.
    pub(super) fn countdown(&self) -> Option<Countdown> {
        match self {
            Stage::Countdown(_, countdown) => Some(*countdown),
            Stage::Ended(ended) => ended.rematch_countdown,
            _ => None,
        }
    }

    /// Takes the stage out to make the next from its parts, and leaves `Closed` in its place.
    pub(super) fn take(&mut self) -> Stage<G> {
        std::mem::replace(self, Stage::Closed)
    }
}

impl<G: Game> EndedMatch<G> {
    pub(super) fn new(
        now: Duration,
        simulation: Simulation<G>,
        feeds: Feeds<G>,
        participants: Vec<Option<Participant>>,
        mut departures: Box<Departures>,
        ending: Ending,
        outcome: Option<Outcome>,
    ) -> Self {
        departures.end_at(simulation.tick());
        EndedMatch {
            simulation,
            feeds,
            participants,
            ending,
            outcome,
            is_stored: false,
            departures,
            closes_at: now + ENDED_LIMIT,
            rematch_countdown: None,
        }
    }

    /// The result as it is stored, or is about to be.
    pub(super) fn result(&self, is_ranked: bool, teams: u8) -> MatchResult {
        let mut result = self.departures.result(self.ending, self.outcome.as_ref(), is_ranked);
        let played = Seat::all(self.participants.len()).zip(&self.participants);
        let side = |seat: Seat| {
            (seat, seat.team(teams), result.forfeits.get(seat.index()).copied().flatten())
        };
        let sides: Vec<_> =
            played.filter(|(_, it)| it.is_some()).map(|(seat, _)| side(seat)).collect();
        result.winners = winners_by_team(result.winners, &sides);
        result.stored = self.is_stored;
        for participant in &self.participants {
            let name = participant.as_ref().map(|participant| participant.name.clone());
            result.names.push(name.unwrap_or_default());
        }
        result
    }
}

impl Countdown {
    pub(super) fn new(now: Duration, length: Duration) -> Countdown {
        Countdown { ends_at: now + length, shown_seconds: whole_seconds(length) }
    }

    /// Brings the seconds shown up to `now`, and says whether they changed.
    pub(super) fn update(&mut self, now: Duration) -> bool {
        let seconds = whole_seconds(self.ends_at.saturating_sub(now));
        let has_changed = seconds != self.shown_seconds;
        self.shown_seconds = seconds;
        has_changed
    }

    pub(super) fn is_over(&self, now: Duration) -> bool {
        now >= self.ends_at
    }
}

/// The seconds in `time`, rounded up.
fn whole_seconds(time: Duration) -> u32 {
    time.as_millis().div_ceil(1000) as u32
}
