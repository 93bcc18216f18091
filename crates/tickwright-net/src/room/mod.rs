//! The authority: seats, the running match, and what each connection is told.

mod connections;
mod contest;
mod inbox;
mod outbox;
mod oversight;
mod peer;
mod publish;
mod recovery;
mod relay;
mod rematch;
mod seats;
mod snapshots;
mod spec;

use std::time::Duration;

use serde::Serialize;
use smallvec::SmallVec;
use tickwright_core::internal::{Recorder, Words};
use tickwright_core::{Ending, Game, Outcome, Seat, Setup, Simulation};

pub use outbox::{Counters, Outbox, Output, Report, RoomSummary};
pub use oversight::{RoomReport, SeatReport};
pub use recovery::RestoreError;
pub use spec::{JoinError, Pacing, Player, RoomSpec, Wait};

use crate::protocol::{Down, IDLE_INTERVAL};
use crate::{CloseReason, MatchId, MatchResult, Participant, Phase, RoomId, Schedule};
use connections::Claim;
use contest::Contest;
use peer::{Peer, Progress};
use seats::Seats;

/// How long a room waits for its first match to fill, with someone in it.
const WAITING_LIMIT: Duration = Duration::from_secs(30 * 60);
/// How long it waits if all its players were chosen beforehand.
const MUSTER_LIMIT: Duration = Duration::from_secs(30);
/// How long a room stays open after a match, for a rematch.
const ENDED_LIMIT: Duration = Duration::from_secs(5 * 60);
/// How often the time limits are looked at.
const UPKEEP_INTERVAL: Duration = Duration::from_millis(500);

/// One hosted match and its rematches. It never waits for a client and never rewinds.
///
/// A host gives it players ([`join`](Room::join)) and connections ([`connect`](Room::connect)),
/// feeds it their messages, calls [`update`](Room::update) at [`next_update`](Room::next_update),
/// and after each call does what the [`Outbox`] says.
pub struct Room<G: Game> {
    id: MatchId,
    epoch: u32,
    spec: RoomSpec<G>,
    pacing: Pacing,
    seeds: Box<dyn FnMut() -> u64 + Send>,
    schedule: Schedule,
    stage: Stage,
    seats: Seats<G>,
    /// What every tick of a duel reads is kept in the room itself, to come from memory in one piece.
    peers: SmallVec<[Peer; 2]>,
    claims: Vec<Claim>,
    /// The match being played or last played.
    contest: Option<Contest<G>>,
    /// Who last played each seat of that match.
    players: Vec<Option<Participant>>,
    /// The replay of the running match. It is kept apart so that it outlasts a panic of the rules.
    recorder: Option<Recorder>,
    /// Whether a match may begin. None does while the host is winding down.
    may_start: bool,
    wait: Wait,
    status_changed: bool,
    /// Whether a seat has changed in a way that only the journal is to hear of.
    seats_unsaved: bool,
    /// How many seats were free when last counted.
    free_seats: u8,
    next_upkeep: Duration,
    next_idle: Duration,
}

enum Stage {
    Waiting { until: Duration },
    Countdown(Countdown),
    Playing,
    Ended { until: Duration, result: MatchResult, countdown: Option<Countdown> },
    Closed,
}

#[derive(Clone, Copy)]
struct Countdown {
    until: Duration,
    /// The whole seconds that the players are shown.
    seconds: u32,
}

impl Countdown {
    fn to(until: Duration) -> Countdown {
        Countdown { until, seconds: 0 }
    }

    /// Brings the seconds shown up to `now`, and says whether they changed.
    fn show(&mut self, now: Duration) -> bool {
        let left = self.until.saturating_sub(now).as_millis().div_ceil(1000) as u32;
        std::mem::replace(&mut self.seconds, left) != left
    }
}

impl<G: Game> Room<G> {
    /// An empty room, whose ticks fall at `origin` and at whole ticks after it. `seeds` gives each
    /// match its seed. The room closes as soon as it is updated with no person holding a seat.
    pub fn new(
        id: RoomId,
        spec: RoomSpec<G>,
        pacing: Pacing,
        origin: Duration,
        seeds: impl FnMut() -> u64 + Send + 'static,
    ) -> Result<Self, JoinError> {
        spec.check()?;
        let seats = Seats::new(&spec);
        Ok(Room {
            id: MatchId { room: id, number: 1 },
            epoch: 1,
            free_seats: seats.vacancies() as u8,
            seats,
            spec,
            pacing,
            seeds: Box::new(seeds),
            schedule: Schedule::new(origin, G::TICK_RATE),
            stage: Stage::Waiting { until: origin + WAITING_LIMIT },
            peers: SmallVec::new(),
            claims: Vec::new(),
            contest: None,
            players: Vec::new(),
            recorder: None,
            may_start: true,
            wait: Wait::ForEnough,
            status_changed: true,
            seats_unsaved: false,
            next_upkeep: origin,
            next_idle: origin,
        })
    }

    /// Keeps a seat for `player`, who has a minute to connect with the ticket.
    pub fn join(&mut self, now: Duration, player: Player<G>) -> Result<Seat, JoinError> {
        Setup::<G>::check_options(&player.options)?;
        if !self.takes_newcomers() {
            return Err(JoinError::Full);
        }
        let longest_away = self.seats.forsaken(now).min();
        if let (0, Some((_, seat))) = (self.seats.vacancies(), longest_away) {
            self.give_up(seat);
        }
        let seat = self.seats.reserve(now, player)?;
        (self.status_changed, self.free_seats) = (true, self.count_free_seats(now));
        Ok(seat)
    }

    /// Runs the ticks that are due, up to the catch-up cap, and tells the clients.
    pub fn update(&mut self, now: Duration, outbox: &mut Outbox) {
        let due = self.schedule.take_due(now);
        if now >= self.next_upkeep {
            self.upkeep(now, outbox);
        }
        match self.stage {
            Stage::Playing => self.play(now, due, outbox),
            Stage::Countdown(_) => self.count_down(now),
            Stage::Waiting { .. } if self.may_start && self.seats.are_ready(self.wait) => {
                self.start(now)
            }
            Stage::Ended { .. } => self.consider_rematch(now),
            _ => {}
        }
        self.publish(now, false, outbox);
    }

    /// Ends the match, if one is running, and closes every connection, giving `why`.
    pub fn close(&mut self, why: &str, outbox: &mut Outbox) {
        self.seal();
        self.shut(Ending::Closed, why, outbox);
    }

    /// Closes a room whose rules have panicked, without running them again. The replay of its
    /// match ends with the tick that panicked.
    pub fn close_after_panic(&mut self, outbox: &mut Outbox) {
        self.shut(Ending::Panic, "the game hit an error", outbox);
    }

    /// Sets how it waits for its first match, from `now`. The journal does not keep this.
    pub fn set_wait(&mut self, now: Duration, wait: Wait) {
        if let (Stage::Waiting { until }, Wait::ForEveryone) = (&mut self.stage, wait) {
            *until = now + MUSTER_LIMIT;
        }
        self.wait = wait;
    }

    /// While set, lets a running match finish and starts no other.
    pub fn set_winding_down(&mut self, is_winding_down: bool) {
        self.may_start = !is_winding_down;
    }

    /// Moves the room's ticks to `origin` and whole ticks after it, to line them up with others.
    #[doc(hidden)]
    pub fn reschedule(&mut self, origin: Duration) {
        self.schedule = Schedule::new(origin, G::TICK_RATE);
    }

    /// When the next tick is due.
    pub fn next_update(&self) -> Duration {
        self.schedule.next()
    }

    /// Whether the room is over and can be dropped.
    pub fn is_closed(&self) -> bool {
        matches!(self.stage, Stage::Closed)
    }

    /// The match being waited for, played or just ended.
    pub fn match_id(&self) -> MatchId {
        self.id
    }

    /// How far that match has got.
    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Waiting { .. } => Phase::Waiting,
            Stage::Countdown(_) => Phase::Countdown,
            Stage::Playing => Phase::Playing,
            Stage::Ended { .. } | Stage::Closed => Phase::Ended,
        }
    }

    /// That match, once it has started.
    pub fn simulation(&self) -> Option<&Simulation<G>> {
        self.contest.as_ref().map(|contest| &contest.simulation)
    }

    fn start(&mut self, now: Duration) {
        let setup = self.seats.begin_match(now, &self.spec.settings);
        let player = |seat| setup.options(seat).and(self.seats.participant(seat));
        self.players = Seat::all(self.seats.len()).map(player).collect();
        let seed = (self.seeds)();
        self.recorder =
            Some(Recorder::new(seed, &setup).expect("the setup was checked as it came"));
        self.contest = Some(Contest::new(Simulation::new(seed, &setup), seed, &self.seats));
        self.peers.iter_mut().for_each(|peer| peer.progress = Progress::default());
        self.set_stage(Stage::Playing);
    }

    fn play(&mut self, now: Duration, due: u64, outbox: &mut Outbox) {
        let (Some(contest), Some(recorder)) = (&mut self.contest, &mut self.recorder) else {
            return;
        };
        let allowed = due.min(self.pacing.max_catch_up_ticks.max(1).into());
        outbox.counters.dropped_ticks += due - allowed;
        for _ in 0..allowed {
            let changes = contest.step(now, &mut self.peers, recorder);
            if let Some(applied) = &mut outbox.applied {
                applied.extend_from_slice(changes);
            }
            outbox.counters.ticks += 1;
            if let Some(ending) = contest.ending().or(recorder.is_full().then_some(Ending::Closed))
            {
                self.publish(now, true, outbox);
                return self.end(now, ending, outbox);
            }
        }
    }

    fn end(&mut self, now: Duration, ending: Ending, outbox: &mut Outbox) {
        let outcome = self.simulation().and_then(|simulation| simulation.state().outcome());
        self.seal();
        self.save_ending(ending, outcome.as_ref(), outbox);
        self.show_result(now, ending, outcome.as_ref());
    }

    fn show_result(&mut self, now: Duration, ending: Ending, outcome: Option<&Outcome>) {
        let names = self.players.iter().map(|it| it.clone().map(|it| it.name).unwrap_or_default());
        let result = MatchResult { names: names.collect(), ..MatchResult::new(ending, outcome) };
        self.set_stage(Stage::Ended { until: now + ENDED_LIMIT, result, countdown: None });
    }

    /// Gives the last ticks of the replay their hash.
    fn seal(&mut self) {
        if let (Some(contest), Some(recorder)) = (&self.contest, &mut self.recorder) {
            recorder.seal(contest.simulation.hash());
        }
    }

    fn shut(&mut self, ending: Ending, why: &str, outbox: &mut Outbox) {
        self.save_ending(ending, None, outbox);
        self.save_closing(outbox);
        let claims = self.claims.drain(..).map(|claim| claim.id);
        for id in self.peers.drain(..).map(|peer| peer.id).chain(claims) {
            outbox.close(id, CloseReason::RoomClosed, why);
        }
        (self.stage, self.contest) = (Stage::Closed, None);
    }

    fn set_stage(&mut self, stage: Stage) {
        (self.stage, self.status_changed) = (stage, true);
    }

    fn takes_newcomers(&self) -> bool {
        match self.stage {
            Stage::Waiting { .. } => true,
            Stage::Playing | Stage::Countdown(_) => G::DROP_IN,
            Stage::Ended { .. } => G::DROP_IN && self.spec.rematch,
            Stage::Closed => false,
        }
    }

    /// How many could join now. Time alone can change it, as a player stays away.
    fn count_free_seats(&self, now: Duration) -> u8 {
        let free = self.seats.vacancies() + self.seats.forsaken(now).count();
        if self.takes_newcomers() { free as u8 } else { 0 }
    }

    fn upkeep(&mut self, now: Duration, outbox: &mut Outbox) {
        self.next_upkeep = now + UPKEEP_INTERVAL;
        self.drop_silent_peers(now, outbox);
        while let Some(seat) = self.seats.overdue(now) {
            self.give_up(seat);
        }
        self.status_changed |= G::DROP_IN && self.count_free_seats(now) != self.free_seats;
        let expects_players =
            self.wait == Wait::EvenEmpty && matches!(self.stage, Stage::Waiting { .. });
        match self.stage {
            Stage::Playing | Stage::Countdown(_)
                if self.contest.as_ref().is_some_and(|it| it.is_settling(now)) => {}
            _ if !self.seats.are_held() && !expects_players => {
                self.close("every player has left", outbox)
            }
            Stage::Waiting { until }
                if self.wait == Wait::ForEveryone
                    && (now >= until || self.seats.vacancies() > 0) =>
            {
                self.close("a player did not come", outbox)
            }
            Stage::Waiting { until } if now >= until => self.close("nobody came", outbox),
            Stage::Ended { until, .. } if now >= until => self.close("the match is over", outbox),
            Stage::Playing => {}
            _ if now >= self.next_idle => {
                self.next_idle = now + IDLE_INTERVAL;
                for peer in &self.peers {
                    outbox.send(peer.id, |out| Down::Idle.encode(out));
                }
            }
            _ => {}
        }
    }
}

/// A state that cannot be flattened is a fault in the rules, and ends the room as their panic would.
fn flatten(words: &mut Words, value: &impl Serialize) {
    words.fill(value).unwrap_or_else(|error| panic!("the state cannot be sent: {error}"));
}
