//! A player's or spectator's end of the protocol.

mod actions;
mod client_match;
mod datagrams;
mod delay_estimator;
mod dialer;
mod error;
mod events;
mod held_back;
mod incoming;
mod input_clock;
mod input_sender;
mod interpolator;
mod lag_reporter;
mod outgoing;
mod predicted_input;
mod predictor;
mod readings;
mod report;
mod smooth_clock;
mod stall_detector;
mod transport;
mod work_budget;

use std::time::Duration;

use tickwright_core::internal::Packed;
use tickwright_core::{Game, RulesId, Seat};

pub use dialer::{Closed, LinkAction};
pub use error::ClientError;
pub(crate) use events::EventTracker;
pub use events::{EventStatus, Notice};
pub(crate) use input_sender::MAX_UNSENT_COMMANDS;
pub use report::{Desync, Frame, Link, Stats, Status};
pub use transport::{SessionAction, Transport};

use crate::protocol::{PROTOCOL_VERSION, Pieces, StatusDetails, quarter_second_ticks};
use crate::{Feed, Phase, RoomStatus};
use client_match::ClientMatch;
use dialer::Dialer;
use held_back::HeldBackTaps;
use outgoing::Outgoing;
use stall_detector::StallDetector;
use transport::Carrier;
use work_budget::WorkBudget;

/// The netcode of one player or spectator in a room, across however many sockets it takes.
///
/// Its owner moves bytes and tells the time. It passes on what the socket brings with
/// [`handle_message`](Client::handle_message) and [`handle_close`](Client::handle_close). After
/// anything happens, and once a frame, it calls [`advance`](Client::advance) and then drains
/// [`poll_link`](Client::poll_link) and [`poll_message`](Client::poll_message).
///
/// # Example
///
/// This is one frame of an owner's loop. The crate's `own_transport` example joins two clients to a
/// room in this way, and plays a whole match.
///
/// ```
/// use std::time::Duration;
/// use tickwright_net::{Client, Feed, Link, LinkAction};
/// # type MyGame = tickwright_toy::Toy;
/// # let (now, controls) = (Duration::ZERO, Default::default());
///
/// let mut client = Client::<MyGame>::new(Feed::Inputs);
///
/// client.hold(controls);
/// client.advance(now);
/// while let Some(action) = client.poll_link(now) {
///     match action {
///         LinkAction::Dial => println!("open a socket with ?{}", client.socket_query()),
///         LinkAction::HangUp => println!("drop the socket"),
///     }
/// }
/// if let Some(message) = client.poll_message() {
///     println!("send {message:?}");
/// }
/// if let Some(frame) = client.frame() {
///     println!("draw tick {}", frame.tick);
/// }
/// assert_eq!(client.link(), Link::Connecting);
/// ```
pub struct Client<G: Game> {
    dialer: Dialer,
    outgoing: Outgoing,
    /// The transport that the owner has asked for.
    transport: Transport,
    carrier: Carrier,
    stalls: StallDetector,
    room: Option<RoomStatus>,
    /// What has come ahead of the next status.
    next_details: StatusDetails,
    pieces: Pieces,
    /// The newest match that a whole state has come for.
    current_match: Option<ClientMatch<G>>,
    /// Whether updates are still coming for `current_match`. After a cut or in a new epoch none
    /// are, and it is kept only to be drawn.
    is_match_live: bool,
    event_tracker: EventTracker<G::Event>,
    /// What the player's devices last said.
    held: Packed,
    held_back: HeldBackTaps,
    /// The input delay that the player has set, if any.
    input_delay: Option<u32>,
    budget: WorkBudget,
    /// The steps whose time the owner is yet to report.
    untimed_steps: u32,
    desync: Option<Desync>,
    /// The link that `poll_status` last gave.
    reported_link: Option<Link>,
    /// Whether a status has come since `poll_status` last gave one.
    room_changed: bool,
    stats: Stats,
    now: Duration,
}

impl<G: Game> Client<G> {
    /// Makes a client that will ask for `feed`. It gets snapshots instead if it has no seat or the
    /// match has secrets.
    pub fn new(feed: Feed) -> Self {
        Client {
            dialer: Dialer::new(),
            outgoing: Outgoing::default(),
            transport: Transport::default(),
            carrier: Carrier::default(),
            stalls: StallDetector::default(),
            room: None,
            next_details: StatusDetails::default(),
            pieces: Pieces::default(),
            current_match: None,
            is_match_live: false,
            event_tracker: EventTracker::new(quarter_second_ticks::<G>()),
            held: Packed::default(),
            held_back: HeldBackTaps::default(),
            input_delay: None,
            budget: WorkBudget::default(),
            untimed_steps: 0,
            desync: None,
            reported_link: None,
            room_changed: false,
            stats: Stats { feed, ..Stats::default() },
            now: Duration::ZERO,
        }
    }

    /// The query string for the socket's URL, without its `?`.
    pub fn socket_query(&self) -> String {
        let rules = RulesId::of::<G>();
        let feed = self.stats.feed.as_str();
        let offer = if self.transport == Transport::WebSocket { "" } else { "&webtransport=1" };
        format!("protocol={PROTOCOL_VERSION}&rules={rules}&feed={feed}{offer}")
    }

    /// Names nodes of a cluster to ask for the room, likeliest first, as the API gives them.
    pub fn set_nodes(&mut self, nodes: &[String]) {
        for node in nodes.iter().rev() {
            self.dialer.prefer(node);
        }
    }

    /// The origin that the next socket is to go to, or `None` for the one that gave out the seat.
    pub fn node(&self) -> Option<&str> {
        self.dialer.node()
    }

    /// Says whether to open a new socket or drop the current one.
    pub fn poll_link(&mut self, now: Duration) -> Option<LinkAction> {
        let action = self.dialer.poll(now)?;
        self.forget_connection();
        Some(action)
    }

    /// Takes the news that the socket closed, or failed to open, with this WebSocket close code and
    /// text.
    pub fn handle_close(&mut self, now: Duration, code: u16, text: &str) {
        self.dialer.handle_close(now, code, text);
        self.forget_connection();
    }

    /// Sends the inputs that are due and brings the picture up to `now`.
    pub fn advance(&mut self, now: Duration) {
        self.set_time(now);
        self.advance_match();
        self.carrier.advance(now);
        // A player who is still being sent a large state must not be taken for silent.
        let is_expected = self.is_room_playing() && self.seat().is_some();
        if self.dialer.is_open() && self.outgoing.needs_heartbeat(now, is_expected) {
            let ping_ms = self.ping_ms().unwrap_or(0.0) as u32;
            self.outgoing.push_heartbeat::<G>(ping_ms);
        }
    }

    /// Takes the time that [`handle_message`](Client::handle_message) and [`advance`](Client::advance)
    /// have taken since this was last called. An owner that reports it lets a slow device keep its
    /// frame rate, by delaying input more, correcting less often, and at worst not predicting.
    pub fn note_work(&mut self, time: Duration) {
        self.budget.note(std::mem::take(&mut self.untimed_steps), in_ticks::<G>(time));
        if let Some(current) = &mut self.current_match {
            current.clock.keep_rollbacks_within(self.budget.rollback_ticks::<G>());
        }
    }

    /// Takes the next message to send, if there is one.
    pub fn poll_message(&mut self) -> Option<&[u8]> {
        if !self.dialer.is_open() {
            return None;
        }
        if let Some(message) = self.outgoing.take_message(self.now) {
            self.stats.messages_up += 1;
            self.stats.bytes_up += message.len() as u64;
            self.carrier.send(self.now, message);
        }
        self.carrier.poll_socket_message()
    }

    fn advance_match(&mut self) {
        let is_running = self.is_running();
        let is_playing = self.is_playing();
        let now = in_ticks::<G>(self.now);
        let Some(current) = &mut self.current_match else { return };
        let was_starved = current.is_starved();
        if is_playing {
            // An input delay shortens the rollbacks that others cause, and on snapshots they cause none.
            let delay = if self.stats.feed == Feed::Inputs { self.input_delay } else { Some(0) };
            current.clock.advance::<G>(now, current.confirmed_tick, delay);
            current.send_input(&mut self.outgoing, &mut self.stats);
        }
        let stats = &mut self.stats;
        current.advance_picture(now, is_running, &self.budget, &mut self.event_tracker, stats);
        let steps = current.take_steps();
        self.stats.steps = self.stats.steps.wrapping_add(steps);
        self.untimed_steps = self.untimed_steps.saturating_add(steps);
        if is_running && current.is_starved() && !was_starved {
            self.stats.starvations += 1;
        }
    }

    fn forget_connection(&mut self) {
        if self.is_playing()
            && let Some(current) = &mut self.current_match
        {
            let (mut before, changes) = current.sender.take_unanswered();
            for after in changes {
                self.held_back.push(self.now, before, after);
                before = after;
            }
            self.held_back.drop_all();
        }
        self.outgoing = Outgoing::default();
        self.carrier.forget_socket();
        self.next_details = StatusDetails::default();
        self.pieces = Pieces::default();
        self.is_match_live = false;
    }

    fn set_time(&mut self, now: Duration) {
        self.now = now;
        self.stalls.note_time(now);
        self.event_tracker.set_time(in_ticks::<G>(now));
    }

    fn seat(&self) -> Option<Seat> {
        self.room.as_ref()?.seat
    }

    fn is_room_playing(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.phase == Phase::Playing)
    }

    /// Whether ticks are running, and this client is being told of them.
    fn is_running(&self) -> bool {
        self.is_match_live && self.is_room_playing()
    }

    /// Whether this client has a seat in a match that [is running](Client::is_running).
    fn is_playing(&self) -> bool {
        self.is_running() && self.seat().is_some()
    }

    fn running_match(&self) -> Option<&ClientMatch<G>> {
        if self.is_running() { self.current_match.as_ref() } else { None }
    }
}

fn in_ticks<G: Game>(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(G::TICK_RATE)
}
