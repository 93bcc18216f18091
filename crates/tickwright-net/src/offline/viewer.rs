use std::time::Duration;

use serde::Serialize;
use tickwright_core::{
    Blend, Game, InputFrame, Playback, Presence, Replay, ReplayError, RulesId, Seat, Tick,
};

use super::{LocalMatch, named_controls};
use crate::client::EventTracker;
use crate::{ClientError, Departures, Frame, MatchResult, Notice};

const MAX_SPEED: f64 = 16.0;
/// A longer gap between frames, as when the tab was hidden, is not made up.
const MAX_FRAME: Duration = Duration::from_millis(250);
/// The most events listed for a timeline. Later ones are still played.
const MAX_LISTED_EVENTS: usize = 100_000;

/// Plays a replay for someone to watch: at any speed, from any tick.
pub struct ReplayViewer<G: Game> {
    playback: Playback<G>,
    events: Vec<TimedEvent<G::Event>>,
    /// Whether playing the replay leads to the outcome that it claims.
    proves_outcome: bool,
    /// The part of a tick that the picture is past the playback's.
    fraction: f64,
    speed: f64,
    last_advance: Option<Duration>,
    event_tracker: EventTracker<G::Event>,
}

/// What a replay says of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReplayInfo {
    /// The rules that the replay was recorded under.
    pub rules_id: RulesId,
    /// How many ticks run in a second.
    pub tick_rate: u32,
    /// The last tick that can be shown.
    pub ticks: u32,
    /// How many seats the match had.
    pub seats: u8,
    /// How many teams it had; 0 if each played alone. Only a viewer can find that.
    pub teams: u8,
    /// How the match ended. There is none if the replay is cut short or play diverges from it.
    pub result: Option<MatchResult>,
    /// The ticks between which play first strays from the record. Only a viewer can find that.
    pub diverges: Option<[u32; 2]>,
}

/// An event of a replay, and the tick that it happened on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[non_exhaustive]
pub struct TimedEvent<E> {
    /// The tick that the event happened on.
    pub tick: Tick,
    /// What happened.
    pub event: E,
}

impl ReplayInfo {
    /// What `replay` claims, without playing it.
    pub fn of(replay: &Replay) -> ReplayInfo {
        let departures = Departures::of(replay, &[]);
        let result = |ending| MatchResult {
            stored: true,
            ..departures.result(ending, replay.outcome(), false)
        };
        ReplayInfo {
            rules_id: replay.rules().clone(),
            tick_rate: replay.tick_rate(),
            ticks: replay.ticks(),
            seats: replay.seat_count() as u8,
            teams: 0,
            result: replay.ending().map(result),
            diverges: None,
        }
    }
}

impl<G: Game> ReplayViewer<G> {
    /// Plays `replay` through once, which checks it and makes every later seek quick, and stands
    /// paused at its start.
    ///
    /// # Errors
    ///
    /// Fails if the replay was recorded under other rules, or its setup cannot be read.
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        let mut playback = Playback::<G>::new(replay)?;
        let mut events = Vec::new();
        loop {
            let tick = playback.simulation().tick();
            let Some(happened) = playback.step() else { break };
            let space = MAX_LISTED_EVENTS - events.len();
            events.extend(happened.into_iter().take(space).map(|event| TimedEvent { tick, event }));
        }
        let claimed = playback.replay().outcome().cloned();
        let proves_outcome =
            claimed.is_none() || claimed == playback.simulation().state().outcome();
        playback.seek(Tick(0));
        Ok(ReplayViewer {
            playback,
            events,
            proves_outcome,
            fraction: 0.0,
            speed: 0.0,
            last_advance: None,
            event_tracker: EventTracker::new(0),
        })
    }

    /// What the replay is, as playing it has shown.
    pub fn info(&self) -> ReplayInfo {
        let claimed = ReplayInfo::of(self.playback.replay());
        let diverges = self.playback.divergence().map(|ticks| [ticks.start.0, ticks.end.0]);
        let is_borne_out = diverges.is_none() && self.proves_outcome;
        let result = if is_borne_out { claimed.result } else { None };
        let teams = G::teams(&self.playback.setup().settings);
        ReplayInfo { ticks: self.playback.end().0, teams, result, diverges, ..claimed }
    }

    /// The match's events, in order.
    pub fn events(&self) -> &[TimedEvent<G::Event>] {
        &self.events
    }

    /// Sets the speed: 0 is paused, 1 is as it was played, and 16 is the most.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = if speed > 0.0 { speed.min(MAX_SPEED) } else { 0.0 };
        self.last_advance = None;
    }

    /// Goes to `tick` at once. The events in between are not played.
    pub fn seek(&mut self, tick: Tick) {
        self.playback.seek(tick);
        self.fraction = 0.0;
        while self.event_tracker.poll().is_some() {}
    }

    /// Plays on to `now`, or to the end.
    pub fn advance(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.last_advance.unwrap_or(now));
        self.last_advance = Some(now);
        self.fraction +=
            elapsed.min(MAX_FRAME).as_secs_f64() * self.speed * f64::from(G::TICK_RATE);
        while self.fraction >= 1.0 {
            let tick = self.playback.simulation().tick();
            for event in self.playback.step().unwrap_or_default() {
                self.event_tracker.announce(tick, event);
            }
            self.fraction -= 1.0;
        }
    }

    /// What to draw. A replay shows everything, secrets too.
    pub fn frame(&mut self) -> Frame<G> {
        let tick = self.playback.simulation().tick();
        let blend = Blend::between(
            tick,
            self.playback.end().min(tick + 1),
            f64::from(tick.0) + self.fraction,
        );
        let (present, next) = self.playback.present_and_next();
        Frame { tick: blend.render, view: present.blend(next, blend) }
    }

    /// The state at this tick.
    pub fn state(&self) -> &G {
        self.playback.simulation().state()
    }

    /// The next event for the scene.
    pub fn poll_event(&mut self) -> Option<Notice<G::Event>> {
        self.event_tracker.poll()
    }

    /// What each seat held on the tick just played.
    pub fn inputs(&self) -> Vec<InputFrame> {
        let simulation = self.playback.simulation();
        simulation.seats().map(|seat| named_controls::<G>(simulation.held(seat))).collect()
    }

    /// Whether anyone was in each seat on the tick just played.
    pub fn presences(&self) -> Vec<Presence> {
        let simulation = self.playback.simulation();
        simulation.seats().map(|seat| simulation.presence(seat)).collect()
    }

    /// A match that goes on from this tick, with the viewer in `seat` and bots of `level` in the
    /// other seats that are in play.
    ///
    /// # Errors
    ///
    /// Fails if nobody plays `seat` on this tick, or a bot is needed and there is none of `level`.
    pub fn take_over(
        &self,
        seat: Seat,
        level: u8,
        seed: u64,
    ) -> Result<LocalMatch<G>, ClientError> {
        let mut simulation = self.playback.simulation().clone();
        let in_play = |seat: &Seat| {
            matches!(simulation.presence(*seat), Presence::Present | Presence::Absent)
        };
        let players: Vec<Seat> = simulation.seats().filter(in_play).collect();
        if !players.contains(&seat) {
            return Err(ClientError::NoSuchSeat(seat));
        }
        for &player in &players {
            simulation.set_presence(player, Presence::Present);
        }
        let mut local = LocalMatch::resume(simulation, seed);
        for other in players.into_iter().filter(|&other| other != seat) {
            local.set_bot(other, Some(level))?;
        }
        Ok(local)
    }
}
