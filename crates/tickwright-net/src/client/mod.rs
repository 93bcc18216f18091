//! A player's or spectator's end of the protocol.

mod clock;
mod error;
mod guess;
mod input_clock;
mod interpolator;
mod ledger;
mod link;
mod play;
mod predictor;
mod report;
mod sender;
mod uplink;

use std::time::Duration;

use tickwright_core::internal::{Packed, Payload, Reader, WireError};
use tickwright_core::{Controls, Game, InputFrame, RulesId, Setup, Tick};

pub use error::ClientError;
pub(crate) use ledger::Ledger;
pub use ledger::{EventStatus, Notice};
pub use link::{Closed, LinkAction};
pub use report::{Desync, Frame, Link, Stats, Status};
pub(crate) use sender::MAX_UNSENT_COMMANDS;

use crate::protocol::{Down, PROTOCOL_VERSION, Up, UpdateHeader, quarter_second_ticks};
use crate::{CloseReason, Feed, Phase, RoomStatus};
use interpolator::Interpolator;
use link::Dialer;
use play::Play;
use uplink::Uplink;

/// The netcode of one place in a room, across however many sockets it takes.
///
/// Its owner moves bytes and tells the time: after anything happens, and once a frame, it calls
/// [`advance`](Client::advance) and then drains [`poll_link`](Client::poll_link) and
/// [`poll_message`](Client::poll_message).
pub struct Client<G: Game> {
    dialer: Dialer,
    uplink: Uplink,
    room: Option<RoomStatus>,
    play: Option<Play<G>>,
    /// Whether `play` came from the current socket and match, rather than being kept to be drawn.
    live: bool,
    ledger: Ledger<G::Event>,
    /// What the devices last said.
    held: Packed,
    input_delay: Option<u32>,
    desync: Option<Desync>,
    /// The link as last polled, and whether the room has changed since.
    reported: Option<Link>,
    room_changed: bool,
    stats: Stats,
    now: Duration,
}

impl<G: Game> Client<G> {
    /// A client that will ask for `feed`. It gets snapshots instead if it has no seat or the game
    /// has secrets.
    pub fn new(feed: Feed) -> Self {
        Client {
            dialer: Dialer::new(),
            uplink: Uplink::default(),
            room: None,
            play: None,
            live: false,
            ledger: Ledger::new(quarter_second_ticks::<G>()),
            held: Packed::default(),
            input_delay: None,
            desync: None,
            reported: None,
            room_changed: false,
            stats: Stats { feed, ..Stats::default() },
            now: Duration::ZERO,
        }
    }

    /// The query string for the socket's URL, without its `?`.
    pub fn socket_query(&self) -> String {
        let (rules, feed) = (RulesId::of::<G>(), self.stats.feed.as_str());
        format!("protocol={PROTOCOL_VERSION}&rules={rules}&feed={feed}")
    }

    /// Names nodes of a cluster to ask for the room, likeliest first, as the API gives them.
    pub fn set_nodes(&mut self, nodes: &[String]) {
        nodes.iter().rev().for_each(|node| self.dialer.prefer(node));
    }

    /// The origin that the next socket is to go to, unless it is the one that gave out the seat.
    pub fn node(&self) -> Option<&str> {
        self.dialer.node()
    }

    /// Whether to open a new socket or drop the current one.
    pub fn poll_link(&mut self, now: Duration) -> Option<LinkAction> {
        let action = self.dialer.poll(now)?;
        self.forget_socket();
        Some(action)
    }

    /// Takes one message from the socket. One that makes no sense stops the client.
    pub fn handle_message(&mut self, now: Duration, message: &[u8]) {
        if !self.dialer.heard(now) {
            return;
        }
        self.set_time(now);
        self.stats.messages_down += 1;
        self.stats.bytes_down += message.len() as u64;
        if let Err(error) = self.read(&mut Reader::new(message)) {
            self.live = false;
            let message = format!("the server sent a bad message: {error}");
            self.dialer.stop(CloseReason::BadMessage, message);
        }
    }

    /// The socket closed, or failed to open, with this WebSocket close code and text.
    pub fn handle_close(&mut self, now: Duration, code: u16, text: &str) {
        self.dialer.handle_close(now, code, text);
        self.forget_socket();
    }

    /// Takes what the player is holding now. A press shorter than a tick is not lost.
    pub fn hold(&mut self, controls: G::Controls) {
        self.held = controls.pack();
        self.pass_on_held();
    }

    /// As [`hold`](Client::hold), from a frame of named buttons and axes.
    pub fn sample(&mut self, frame: &InputFrame) -> Result<(), ClientError> {
        let packed = Packed::from_frame::<G::Controls>(frame);
        let packed = packed.map_err(|name| ClientError::UnknownControl(name.into()))?;
        self.hold(G::Controls::unpack(packed));
        Ok(())
    }

    /// Sends a one-off command.
    pub fn command(&mut self, command: &G::Command) -> Result<(), ClientError> {
        let (payload, playing) = (Payload::of(command)?, self.is_playing());
        let play = self.play.as_mut().filter(|_| playing).ok_or(ClientError::NotPlaying)?;
        if play.sender.command(payload) { Ok(()) } else { Err(ClientError::TooManyCommands) }
    }

    /// Asks to play again: with other `options` from now on, or with the same. It does nothing
    /// until the match has ended, but refuses options that the game does not allow.
    pub fn rematch(&mut self, options: Option<G::Options>) -> Result<(), ClientError> {
        options.iter().try_for_each(Setup::<G>::check_options)?;
        if self.room.as_ref().is_some_and(|room| room.seat.is_some() && room.result.is_some()) {
            self.uplink.push::<G>(&Up::Rematch(options.as_ref().map(Payload::of).transpose()?));
        }
        Ok(())
    }

    /// Gives the seat up for good.
    pub fn leave(&mut self) {
        if self.dialer.is_open() {
            self.uplink.push::<G>(&Up::Leave);
        }
        self.dialer.leave();
    }

    /// Sets the ticks from a press to its effect, up to a quarter of a second. `None`, the
    /// default, picks 0 to 3 from the latency.
    pub fn set_input_delay(&mut self, ticks: Option<u32>) {
        self.input_delay = ticks;
    }

    /// Sends the inputs that are due and brings the picture up to `now`.
    pub fn advance(&mut self, now: Duration) {
        self.set_time(now);
        let (running, playing, ticks) = (self.is_running(), self.is_playing(), in_ticks::<G>(now));
        if let Some(play) = &mut self.play {
            let was_starved = play.is_starved();
            if playing {
                let predicts = self.stats.feed == Feed::Inputs;
                let delay = if predicts { self.input_delay } else { Some(0) };
                play.clock.advance::<G>(ticks, play.received, delay);
                if let Some(tick) = play.clock.address() {
                    play.sender.send::<G>(tick, self.uplink.message_mut());
                }
            }
            play.advance_picture(ticks, running, &mut self.ledger, &mut self.stats);
            self.stats.starvations += u32::from(running && play.is_starved() && !was_starved);
        }
        if self.dialer.is_open() && self.uplink.needs_heartbeat(now, playing) {
            let ping_ms = self.ping_ms().unwrap_or(0.0) as u32;
            self.uplink.push::<G>(&Up::Heartbeat { ping_ms });
        }
    }

    /// The next message to send.
    pub fn poll_message(&mut self) -> Option<&[u8]> {
        let message = self.dialer.is_open().then(|| self.uplink.take(self.now))??;
        self.stats.messages_up += 1;
        self.stats.bytes_up += message.len() as u64;
        Some(message)
    }

    /// What to draw, as of the last [`advance`](Client::advance).
    pub fn frame(&mut self) -> Option<Frame<G>> {
        let running = self.room.as_ref().is_some_and(|room| room.phase == Phase::Playing);
        Some(self.play.as_mut()?.frame(running))
    }

    /// The next event for the scene. Those not taken within half a second are dropped.
    pub fn poll_event(&mut self) -> Option<Notice<G::Event>> {
        self.ledger.poll()
    }

    /// The status, on the first call and whenever it has changed.
    pub fn poll_status(&mut self) -> Option<Status> {
        let link = self.link();
        let changed = std::mem::take(&mut self.room_changed) | (self.reported != Some(link));
        self.reported = Some(link);
        changed.then(|| Status {
            link,
            closed: self.dialer.closed().cloned(),
            room: self.room.clone(),
        })
    }

    /// The latest desync, once.
    pub fn poll_desync(&mut self) -> Option<Desync> {
        self.desync.take()
    }

    /// How the connection is doing.
    pub fn link(&self) -> Link {
        match &self.play {
            _ if self.dialer.closed().is_some() => Link::Closed,
            _ if self.room.is_none() => Link::Connecting,
            _ if !self.dialer.is_open() => Link::Reconnecting,
            Some(play) if self.is_running() && play.is_starved() => Link::Starved,
            _ => Link::Open,
        }
    }

    /// The room as last heard of.
    pub fn room(&self) -> Option<&RoomStatus> {
        self.room.as_ref()
    }

    /// The newest state that the server has made final, and its tick.
    pub fn confirmed(&self) -> Option<(Tick, &G)> {
        self.play.as_ref().map(|play| (play.received, play.state()))
    }

    /// Measurements of the link and the prediction.
    pub fn stats(&self) -> Stats {
        let play = self.play.as_ref().filter(|_| self.is_running());
        let server = play.and_then(|play| play.clock.server_position(in_ticks::<G>(self.now)));
        Stats {
            ping_ms: self.ping_ms(),
            lead_ticks: play.zip(server).map(|(play, server)| play.position() - server),
            input_delay_ticks: self.play.as_ref().map_or(0, |play| play.clock.delay()),
            ..self.stats.clone()
        }
    }

    /// The running totals of [`stats`](Client::stats), without the cost of its estimates.
    pub(crate) fn counts(&self) -> &Stats {
        &self.stats
    }

    pub(crate) fn closed(&self) -> Option<&Closed> {
        self.dialer.closed()
    }

    fn read(&mut self, body: &mut Reader) -> Result<(), WireError> {
        let seat = self.room.as_ref().and_then(|room| room.seat);
        match (Down::decode(body)?, self.play.as_mut().filter(|_| self.live), seat) {
            (Down::Idle, ..) => {}
            (Down::Status(room), ..) => self.set_room(*room),
            (Down::Update(header), Some(_), _) => self.update(&header, body)?,
            (Down::Simulation, Some(play), _) => {
                let desync = play.resync(body)?;
                self.uplink.push::<G>(&Up::Desync(desync.tick, desync.fields.clone()));
                self.desync = Some(desync);
            }
            (Down::Simulation, None, Some(seat)) => {
                self.begin(Feed::Inputs, Play::predicted(seat, body)?);
            }
            (Down::View { tick, interval_ticks }, None, _) => {
                let interpolator = Interpolator::new(tick, interval_ticks, body)?;
                self.begin(Feed::Snapshots, Play::interpolated(interpolator));
            }
            _ => return Err(WireError::Invalid("order of messages")),
        }
        body.clone().finish()
    }

    fn update(&mut self, header: &UpdateHeader, body: &mut Reader) -> Result<(), WireError> {
        let Some(play) = &mut self.play else { return Ok(()) };
        let now = in_ticks::<G>(self.now);
        if play.receive(now, header, body, &mut self.ledger, &mut self.stats)? {
            self.stats.desyncs += 1;
            self.uplink.push::<G>(&Up::Resync);
        }
        if let Some(timing) = header.timing {
            let sent = in_ticks::<G>(self.uplink.timed(timing.message));
            let arrival = Tick(play.received.0.saturating_sub(timing.age));
            play.clock.sample(now, sent, arrival, timing.age);
        }
        Ok(())
    }

    fn begin(&mut self, feed: Feed, mut play: Play<G>) {
        if let Some(earlier) = self.play.as_ref().filter(|_| self.uplink.has_been_timed()) {
            play.clock.succeed(&earlier.clock);
        }
        self.ledger.roll_back();
        self.uplink.restart_timing();
        (self.stats.feed, self.play, self.live) = (feed, Some(play), true);
        self.pass_on_held();
    }

    fn set_room(&mut self, room: RoomStatus) {
        let old = self.room.as_ref();
        let same = old.is_some_and(|old| old.match_id == room.match_id && old.epoch == room.epoch);
        // A new epoch can take back ticks that were final, so nothing from before it is kept.
        self.live &= same;
        if !same || room.phase == Phase::Ended {
            self.ledger.cancel_all();
        }
        (self.room, self.room_changed) = (Some(room), true);
        self.pass_on_held();
    }

    /// Taps made while no ticks run, as in a countdown, are not saved up for when they do.
    fn pass_on_held(&mut self) {
        let playing = self.is_playing();
        if let Some(play) = self.play.as_mut().filter(|_| playing) {
            play.sender.sample(self.held);
        }
    }

    fn forget_socket(&mut self) {
        (self.uplink, self.live) = (Uplink::default(), false);
    }

    fn set_time(&mut self, now: Duration) {
        self.now = now;
        self.ledger.set_time(in_ticks::<G>(now));
    }

    fn is_running(&self) -> bool {
        self.live && self.room.as_ref().is_some_and(|room| room.phase == Phase::Playing)
    }

    fn is_playing(&self) -> bool {
        self.is_running() && self.room.as_ref().is_some_and(|room| room.seat.is_some())
    }

    fn ping_ms(&self) -> Option<f64> {
        Some(self.play.as_ref()?.clock.round_trip()? * 1000.0 / f64::from(G::TICK_RATE))
    }
}

fn in_ticks<G: Game>(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(G::TICK_RATE)
}
