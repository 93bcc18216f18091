//! A match that has begun and not ended: gathering, recording and running each tick's inputs.

use std::time::Duration;

use tickwright_core::internal::{
    Action, Change, Packed, Payload, Recorder, SeatSet, push_control_changes,
};
use tickwright_core::{Bot, Controls, Ending, Game, Presence, Rng, Seat, Simulation, Tick, Viewer};

use super::feeds::Feeds;
use super::occupant::Occupant;
use super::peer::Peer;
use super::seats::Seats;
use super::{Outbox, Pacing};
use crate::{Departures, Participant};

/// How long a match runs on after someone comes or goes, even with nobody left in it. One that is
/// already decided, and only playing out its last blow, therefore still gets its result.
const GRACE_PERIOD: Duration = Duration::from_secs(5);

pub(super) struct RunningMatch<G: Game> {
    pub(super) simulation: Simulation<G>,
    pub(super) feeds: Feeds<G>,
    pub(super) recording: Recording,
    /// When its ticks began to run, or to run again after a restart.
    pub(super) playing_since: Duration,
    /// The tick of the last checkpoint that this room has written, or 0.
    pub(super) checkpointed_at: Tick,
    bots: Bots<G>,
    /// Joins and changes of presence that the rules are to be given on the next tick.
    seat_changes: Vec<(Seat, Action)>,
    grace_period_ends_at: Duration,
}

/// What is stored of a match once it ends, however it does.
pub(super) struct Recording {
    pub(super) recorder: Recorder,
    /// Who last played each seat.
    pub(super) participants: Vec<Option<Participant>>,
    /// No ordinary tick reads this, so it is kept out of the room's own memory.
    pub(super) departures: Box<Departures>,
}

type Bots<G> = Vec<(Seat, Box<dyn Bot<G>>)>;

impl<G: Game> RunningMatch<G> {
    pub(super) fn new(
        now: Duration,
        simulation: Simulation<G>,
        recording: Recording,
        bots: Bots<G>,
    ) -> Self {
        RunningMatch {
            checkpointed_at: Tick(0),
            feeds: Feeds::new(&simulation),
            simulation,
            recording,
            playing_since: now,
            bots,
            seat_changes: Vec::new(),
            grace_period_ends_at: Duration::ZERO,
        }
    }

    /// Runs the ticks that are due, up to the catch-up cap. If one of them ends the match, it stops
    /// there and says why.
    #[inline]
    pub(super) fn run_ticks(
        &mut self,
        now: Duration,
        due_ticks: u64,
        pacing: Pacing,
        peers: &mut [Peer],
        outbox: &mut Outbox,
    ) -> Option<Ending> {
        let allowed_ticks = due_ticks.min(pacing.catch_up_cap().into());
        outbox.counters.dropped_ticks += due_ticks - allowed_ticks;
        for _ in 0..allowed_ticks {
            let changes = self.step(now, peers);
            if let Some(applied) = &mut outbox.applied_changes {
                applied.extend_from_slice(changes);
            }
            outbox.counters.ticks += 1;
            if let Some(ending) = self.ending() {
                return Some(ending);
            }
        }
        None
    }

    /// Has the next tick tell the rules that `seat` has a new presence.
    pub(super) fn queue_presence(&mut self, seat: Seat, presence: Presence) {
        self.seat_changes.push((seat, Action::Presence(presence)));
    }

    /// Has the next tick tell the rules that the player in `seat` is new. The seat's result becomes
    /// that player's.
    pub(super) fn queue_join(&mut self, seat: Seat, seats: &Seats<G>) {
        let options = seats.get(seat).options().expect("whoever joins is in the seat");
        let options = Payload::of(options).expect("options are checked as they come");
        self.recording.participants[seat.index()] = seats.participant(seat);
        self.seat_changes.push((seat, Action::Join(options)));
    }

    /// The presence that the rules will know `seat` to have once the next tick has run.
    pub(super) fn presence_after_next_tick(&self, seat: Seat) -> Presence {
        match self.seat_changes.iter().rfind(|(changed, _)| *changed == seat) {
            None => self.simulation.presence(seat),
            Some((_, Action::Presence(presence))) => *presence,
            Some((_, Action::Join(_))) => Presence::Present,
            Some((_, other)) => unreachable!("{other:?} is not a change of seat"),
        }
    }

    /// Whether the rules are yet to hear of someone coming or going, or have only just heard.
    pub(super) fn is_in_grace_period(&self, now: Duration) -> bool {
        !self.seat_changes.is_empty() || now < self.grace_period_ends_at
    }

    /// Gives the last ticks of the replay their hash.
    pub(super) fn seal_replay(&mut self) {
        self.recording.recorder.seal(self.simulation.hash());
    }

    /// Why the match must end now, if it must.
    fn ending(&self) -> Option<Ending> {
        if self.simulation.is_over() {
            return Some(Ending::Result);
        }
        let is_too_long = self.simulation.tick().0 >= G::MAX_SECONDS * G::TICK_RATE;
        (is_too_long || self.recording.recorder.is_full()).then_some(Ending::Closed)
    }

    /// Records and runs one tick, and returns the changes that it ran with.
    fn step(&mut self, now: Duration, peers: &mut [Peer]) -> &[Change] {
        let first_change = self.feeds.inputs.changes.len();
        if !self.seat_changes.is_empty() {
            self.grace_period_ends_at = now + GRACE_PERIOD;
            self.gather_seat_changes(peers);
        }
        let as_predicted = self.gather_player_inputs(peers);
        self.gather_bot_inputs();

        let changes = &self.feeds.inputs.changes[first_change..];
        mark_peers_with_news(peers, changes, as_predicted);
        // Recording comes first, so that a tick on which the rules panic is in the replay.
        self.recording.recorder.tick(changes);
        self.simulation.run(changes, self.feeds.snapshots.event_sink());

        let tick = self.simulation.tick();
        if tick.0.is_multiple_of(G::TICK_RATE) {
            let hash = self.simulation.hash();
            self.feeds.inputs.set_hash(tick, hash);
            self.recording.recorder.seal(hash);
        }
        &self.feeds.inputs.changes[first_change..]
    }

    /// Adds the queued joins and changes of presence, and lets go of all that is held in a seat
    /// which nobody plays.
    fn gather_seat_changes(&mut self, peers: &[Peer]) {
        let tick = self.simulation.tick();
        for (seat, action) in self.seat_changes.drain(..) {
            let presence =
                if let Action::Presence(presence) = action { Some(presence) } else { None };
            self.recording.departures.note(tick, seat, presence);
            self.feeds.inputs.changes.push(Change { tick, seat, action });
        }
        let players = peers.iter().filter_map(|peer| peer.seat);
        let played: SeatSet = players.chain(self.bots.iter().map(|(seat, _)| *seat)).collect();
        for seat in self.simulation.seats().filter(|&seat| !played.contains(seat)) {
            self.push_input(seat, Packed::default(), None);
        }
    }

    /// Adds what each player does on this tick. Returns the seats whose input is just what their
    /// own client predicted.
    #[inline]
    fn gather_player_inputs(&mut self, peers: &mut [Peer]) -> SeatSet {
        let mut as_predicted = SeatSet::default();
        for peer in peers {
            let Some(seat) = peer.seat else { continue };
            let input = peer.progress.input_queue.take(self.simulation.tick());
            let is_silent = peer.progress.is_silent;
            if input.is_as_predicted && !is_silent {
                as_predicted.insert(seat);
            }
            let controls = if is_silent { Packed::default() } else { input.controls };
            self.push_input(seat, controls, input.command);
            if G::MAX_LAG_TICKS > 0 && self.simulation.has_secrets() {
                self.push_lag(seat, peer.progress.lag_queue.take::<G>(self.simulation.tick()));
            }
        }
        as_predicted
    }

    #[inline]
    fn gather_bot_inputs(&mut self) {
        for index in 0..self.bots.len() {
            let (seat, bot) = &mut self.bots[index];
            let seat = *seat;
            let controls = self.simulation.view(Viewer::Seat(seat), |view| bot.play(view, seat));
            // A command that is too large is refused, as a player's is by the client.
            let command = bot.command().and_then(|command| Payload::of(&command).ok());
            self.push_input(seat, controls.pack(), command);
        }
    }

    fn push_lag(&mut self, seat: Seat, lag_ticks: u8) {
        if lag_ticks != self.simulation.lag(seat) {
            let tick = self.simulation.tick();
            self.feeds.inputs.changes.push(Change { tick, seat, action: Action::Lag(lag_ticks) });
        }
    }

    /// Adds the changes that make `seat` hold `controls` and give `command` on this tick.
    #[inline]
    fn push_input(&mut self, seat: Seat, controls: Packed, command: Option<Payload>) {
        let tick = self.simulation.tick();
        let changes = &mut self.feeds.inputs.changes;
        push_control_changes(changes, tick, seat, self.simulation.held(seat), controls);
        if let Some(command) = command {
            changes.push(Change { tick, seat, action: Action::Command(command) });
        }
    }
}

/// Makes a bot for each seat that has one, seeded from the match's `seed`.
pub(super) fn make_bots<G: Game>(seats: &Seats<G>, seed: u64) -> Bots<G> {
    let mut bot_seeds = Rng::new(!seed);
    let mut bots = Vec::new();
    for (seat, occupant) in seats.iter() {
        // A level is checked when a room is made, but a room that is rebuilt by a later build may
        // name one that has been removed. Its seat then stands idle, and the match goes on.
        if let Occupant::Bot { level, .. } = occupant
            && let Some(bot) = G::bot(*level, bot_seeds.next_u64())
        {
            bots.push((seat, bot));
        }
    }
    bots
}

/// Marks each peer that could not have predicted all of one tick's `changes`.
#[inline]
fn mark_peers_with_news(peers: &mut [Peer], changes: &[Change], mut as_predicted: SeatSet) {
    if changes.is_empty() {
        return;
    }
    let mut changed = SeatSet::default();
    for change in changes {
        changed.insert(change.seat);
        if matches!(change.action, Action::Presence(_) | Action::Join(_)) {
            as_predicted.remove(change.seat);
        }
    }
    for peer in peers {
        let mut news = changed;
        if let Some(seat) = peer.seat
            && as_predicted.contains(seat)
        {
            news.remove(seat);
        }
        peer.progress.has_news |= !news.is_empty();
    }
}
