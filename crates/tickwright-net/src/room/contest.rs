//! One match of a room: gathering each tick's inputs and running it.

use std::time::Duration;

use tickwright_core::internal::{
    Action, Change, Emitted, Packed, Payload, Recorder, push_control_changes,
};
use tickwright_core::{Bot, Controls, Ending, Game, Rng, Seat, Simulation, Tick, Viewer};

use super::peer::Peer;
use super::seats::{Occupant, Seats};
use super::snapshots::Snapshots;

/// After this much silence a seat's controls are recorded as neutral, until it is heard again.
const MUTE_AFTER: Duration = Duration::from_millis(1500);
/// How long a match runs on with nobody left in it, so that one already decided, and only playing
/// out its last blow, still gets its result.
const SETTLE: Duration = Duration::from_secs(5);

pub(super) struct Contest<G: Game> {
    pub(super) simulation: Simulation<G>,
    /// The changes that some peer on the `inputs` feed has yet to be sent, oldest first.
    pub(super) recent: Vec<Change>,
    /// The state's hash at the last whole second.
    pub(super) hash: (Tick, u64),
    pub(super) snapshots: Snapshots,
    /// The events since the last snapshot. None are kept while nobody takes snapshots.
    pub(super) events: Vec<Emitted<G::Event>>,
    bots: Vec<(Seat, Box<dyn Bot<G>>)>,
    /// Comings and goings, to be recorded on the next tick.
    moves: Vec<(Seat, Action)>,
    /// Until when the rules may still be answering the last of them.
    settled: Duration,
}

impl<G: Game> Contest<G> {
    /// `seed` is for the bots.
    pub(super) fn new(simulation: Simulation<G>, seed: u64, seats: &Seats<G>) -> Self {
        let mut bot_seeds = Rng::new(!seed);
        let bots = seats.iter().filter_map(|(seat, occupant)| match occupant {
            Occupant::Bot { level, .. } => Some((seat, G::bot(*level, bot_seeds.next_u64())?)),
            _ => None,
        });
        Contest {
            simulation,
            recent: Vec::new(),
            hash: (Tick(0), 0),
            snapshots: Snapshots::default(),
            events: Vec::new(),
            bots: bots.collect(),
            moves: Vec::new(),
            settled: Duration::ZERO,
        }
    }

    pub(super) fn tick(&self) -> Tick {
        self.simulation.tick()
    }

    /// Why the match must end now, if it must.
    pub(super) fn ending(&self) -> Option<Ending> {
        if self.simulation.is_over() {
            return Some(Ending::Result);
        }
        (self.tick().0 >= G::MAX_SECONDS * G::TICK_RATE).then_some(Ending::Closed)
    }

    /// Records a join or a change of presence on the next tick.
    pub(super) fn note(&mut self, seat: Seat, action: Action) {
        self.moves.push((seat, action));
    }

    /// Whether the rules have yet to hear of a coming or going in `seat`.
    pub(super) fn has_move(&self, seat: Seat) -> bool {
        self.moves.iter().any(|(moved, _)| *moved == seat)
    }

    /// Whether the rules have yet to hear of someone coming or going, or have only just heard.
    pub(super) fn is_settling(&self, now: Duration) -> bool {
        !self.moves.is_empty() || now < self.settled
    }

    /// Records and runs one tick, and returns the changes that it ran with.
    pub(super) fn step(
        &mut self,
        now: Duration,
        peers: &mut [Peer],
        recorder: &mut Recorder,
    ) -> &[Change] {
        let (tick, first) = (self.tick(), self.recent.len());
        // A bit for each seat that changes, and for each whose change its own client foresaw.
        let (mut changed, mut foreseen) = (0u32, 0u32);
        if !self.moves.is_empty() {
            self.settled = now + SETTLE;
            self.apply_moves(peers);
        }
        for peer in peers.iter_mut() {
            let Some(seat) = peer.seat else { continue };
            let taken = peer.progress.inbox.take(tick);
            let muted = now > peer.last_heard + MUTE_AFTER;
            foreseen |= u32::from(taken.as_asked && !muted) << seat.0;
            self.ask(seat, if muted { Packed::default() } else { taken.controls }, taken.command);
        }
        for index in 0..self.bots.len() {
            let (seat, bot) = &mut self.bots[index];
            let controls = self.simulation.view(Viewer::Seat(*seat), |view| bot.play(view, *seat));
            let (seat, command) = (*seat, bot.command().and_then(|it| Payload::of(&it).ok()));
            self.ask(seat, controls.pack(), command);
        }

        let changes = &self.recent[first..];
        for change in changes {
            changed |= 1 << change.seat.0;
            if matches!(change.action, Action::Presence(_) | Action::Join(_)) {
                foreseen &= !(1 << change.seat.0);
            }
        }
        if changed != 0 {
            for peer in peers {
                let known = peer.seat.map_or(0, |seat| foreseen & 1 << seat.0);
                peer.progress.urgent |= changed & !known != 0;
            }
        }
        recorder.tick(changes);
        self.simulation.run(changes, self.snapshots.are_wanted().then_some(&mut self.events));
        if self.tick().0.is_multiple_of(G::TICK_RATE) {
            self.hash = (self.tick(), self.simulation.hash());
            recorder.seal(self.hash.1);
        }
        changes
    }

    fn apply_moves(&mut self, peers: &[Peer]) {
        let tick = self.tick();
        self.recent.extend(self.moves.drain(..).map(|(seat, action)| Change {
            tick,
            seat,
            action,
        }));
        for seat in self.simulation.seats() {
            let played = peers.iter().any(|peer| peer.seat == Some(seat))
                || self.bots.iter().any(|(bot_seat, _)| *bot_seat == seat);
            if !played {
                self.ask(seat, Packed::default(), None);
            }
        }
    }

    #[inline]
    fn ask(&mut self, seat: Seat, controls: Packed, command: Option<Payload>) {
        let (tick, held) = (self.tick(), self.simulation.held(seat));
        push_control_changes(&mut self.recent, tick, seat, held, controls);
        if let Some(command) = command {
            self.recent.push(Change { tick, seat, action: Action::Command(command) });
        }
    }
}
