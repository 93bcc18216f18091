//! The authority: seats, the running match, and what each connection is told.
//!
//! [`Room`] holds three things: its `Stage`, its `Seats` and its `Connections`. Its methods are
//! spread over this module's files by job, and `invariants.rs` says what must hold between them.

mod admission;
mod catch_up;
mod connections;
mod delayed_stream;
mod feeds;
mod input_queue;
mod inputs_feed;
mod invariants;
mod lag_queue;
mod lifecycle;
mod messages;
mod occupant;
mod operator;
mod outbox;
mod peer;
mod publish;
mod recovery;
mod rematch;
mod running_match;
mod seats;
mod silence;
mod snapshots_feed;
mod spec;
mod stage;
mod stream;

use std::time::Duration;

use tickwright_core::{Ending, Game, Simulation};

pub use operator::{RoomReport, SeatReport, SeatTransfer};
pub use outbox::{Counters, NoShows, Outbox, Output, Report, RoomSummary};
pub use recovery::RestoreError;
pub use rematch::RematchRequest;
pub use spec::{JoinError, Pacing, Player, RoomSpec, Wait};

use crate::protocol::WAITING_LIMIT;
use crate::{MatchId, Phase, RoomId, RoomStatus, Schedule};
use connections::Connections;
use feeds::Flush;
use seats::{STRAGGLER_LIMIT, Seats};
use stage::Stage;

/// One hosted match and its rematches. It never waits for a client and never rewinds.
///
/// A host gives it players ([`join`](Room::join)) and connections ([`connect`](Room::connect)),
/// feeds it their messages, calls [`update`](Room::update) at [`next_update`](Room::next_update),
/// and after each call does what the [`Outbox`] says.
///
/// # Example
///
/// One player takes a seat against a bot, and connects. The crate's `own_transport` example goes
/// on to play a whole match.
///
/// ```
/// use std::time::Duration;
/// use tickwright_net::{
///     Feed, Outbox, Output, Pacing, PeerId, Phase, Player, Room, RoomId, RoomSpec, TicketHash,
/// };
/// # type MyGame = tickwright_toy::Toy;
///
/// let mut spec = RoomSpec::<MyGame>::default();
/// spec.bots.push((0, Default::default()));
/// let now = Duration::ZERO;
/// let mut room = Room::new(RoomId(1), spec, Pacing::default(), now, || 7)?;
/// let mut outbox = Outbox::default();
///
/// // A real host draws the room's id, the seeds and each ticket at random.
/// let ticket = TicketHash([1; 32]);
/// room.join(now, Player::new(ticket))?;
/// room.connect(now, PeerId(0), Some(&ticket), Feed::Inputs, &mut outbox);
/// room.update(room.next_update(), &mut outbox);
/// assert_eq!(room.phase(), Phase::Playing);
///
/// outbox.drain(|output| match output {
///     Output::Send(peer, bytes) => println!("send {bytes:?} to {peer:?}"),
///     Output::Close(peer, reason, text) => println!("close {peer:?}: {reason:?}, {text}"),
/// });
/// # Ok::<(), tickwright_net::JoinError>(())
/// ```
//
// Much of a tick's cost is waiting for memory. So nothing that every tick of a duel reads is boxed:
// it lies in the room itself, which a shard prefetches in one piece.
pub struct Room<G: Game> {
    id: MatchId,
    epoch: u32,
    spec: RoomSpec<G>,
    pacing: Pacing,
    next_seed: Box<dyn FnMut() -> u64 + Send>,
    schedule: Schedule,
    stage: Stage<G>,
    seats: Seats<G>,
    connections: Connections,
    /// While this is set, no match begins.
    is_winding_down: bool,
    wait: Wait,
    /// Whether the host must agree before a player brings other options to a rematch.
    reviews_options: bool,
    /// Whether the clients, the journal and the host are yet to be told of a change of status.
    status_changed: bool,
    /// The status that the peers were last told of, which only a large room keeps.
    published: Option<Box<RoomStatus>>,
    /// Whether a seat has changed in a way that only the journal is to be told of.
    seats_unsaved: bool,
    /// How many seats were free when they were last counted.
    free_seats: u8,
    next_timeout_check: Duration,
    next_idle_message: Duration,
}

impl<G: Game> Room<G> {
    /// Makes an empty room, whose ticks fall at `origin` and at whole ticks after it. `seeds` gives
    /// each match its seed.
    ///
    /// The room closes as soon as it is updated with no person holding a seat, so
    /// [`join`](Room::join) it first.
    ///
    /// # Errors
    ///
    /// - [`JoinError::Setup`] if the game refuses the number of seats, the settings or a bot's
    ///   options.
    /// - [`JoinError::NoSuchBot`] if the game has no bot of a level that `spec` asks for.
    /// - [`JoinError::Full`] if the bots leave no seat for a person.
    pub fn new(
        id: RoomId,
        spec: RoomSpec<G>,
        pacing: Pacing,
        origin: Duration,
        seeds: impl FnMut() -> u64 + Send + 'static,
    ) -> Result<Self, JoinError> {
        spec.check()?;
        let seats = Seats::new(&spec)?;
        Ok(Room {
            id: MatchId { room: id, number: 1 },
            epoch: 1,
            free_seats: seats.vacancies() as u8,
            seats,
            spec,
            pacing,
            next_seed: Box::new(seeds),
            schedule: Schedule::new(origin, G::TICK_RATE),
            stage: Stage::Waiting { closes_at: origin + WAITING_LIMIT },
            connections: Connections::default(),
            is_winding_down: false,
            wait: Wait::ForEnough,
            reviews_options: false,
            status_changed: true,
            published: None,
            seats_unsaved: false,
            next_timeout_check: origin,
            next_idle_message: origin,
        })
    }

    /// Runs the ticks that are due, up to the catch-up cap, and tells the clients.
    ///
    /// # Panics
    ///
    /// Panics if the game's rules do. A host that catches the panic then calls
    /// [`close_after_panic`](Room::close_after_panic).
    pub fn update(&mut self, now: Duration, outbox: &mut Outbox) {
        let due_ticks = self.schedule.take_due(now);
        if now >= self.next_timeout_check {
            self.check_timeouts(now, outbox);
        }
        self.mark_silent_seats(now);
        match &mut self.stage {
            Stage::Playing(running) => {
                let peers = self.connections.peers_mut();
                if let Some(ending) = running.run_ticks(now, due_ticks, self.pacing, peers, outbox)
                {
                    self.end_match(now, ending, outbox);
                }
            }
            Stage::Waiting { .. } => self.start_match_if_ready(now, outbox),
            Stage::Countdown(..) => self.count_down(now),
            Stage::Ended(_) => self.consider_rematch(now),
            Stage::Starting(_) => panic!("the rules panicked as the match began; close the room"),
            Stage::Closed => {}
        }
        self.publish(now, Flush::WhenDue, outbox);
    }

    /// Ends the match, if one is running, and closes every connection with the text `why`.
    pub fn close(&mut self, why: &str, outbox: &mut Outbox) {
        if let Some(running) = self.stage.running_mut() {
            running.seal_replay();
        }
        self.shut_down(Ending::Closed, why, outbox);
    }

    /// Closes a room whose rules have panicked, without running them again. The replay of its
    /// match ends with the tick that panicked.
    pub fn close_after_panic(&mut self, outbox: &mut Outbox) {
        self.shut_down(Ending::Panic, "the game hit an error", outbox);
    }

    /// Sets how the room waits for its first match, counting from `now`. The journal does not keep
    /// this.
    pub fn set_wait(&mut self, now: Duration, wait: Wait) {
        if wait == Wait::ForEveryone
            && let Stage::Waiting { closes_at } = &mut self.stage
        {
            *closes_at = now + STRAGGLER_LIMIT;
        }
        self.wait = wait;
    }

    /// Sets whether the room is winding down. While it is, a running match may finish and no other
    /// begins.
    pub fn set_winding_down(&mut self, is_winding_down: bool) {
        self.is_winding_down = is_winding_down;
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

    /// The id of the match being waited for, played or just ended.
    pub fn match_id(&self) -> MatchId {
        self.id
    }

    /// How far the room's match has got. A closed room's has ended.
    pub fn phase(&self) -> Phase {
        self.stage.phase()
    }

    /// The match being played or just ended. There is none while the room waits for its first, or
    /// once it is closed.
    pub fn simulation(&self) -> Option<&Simulation<G>> {
        self.stage.simulation()
    }

    fn set_stage(&mut self, stage: Stage<G>) {
        self.stage = stage;
        self.status_changed = true;
    }
}
