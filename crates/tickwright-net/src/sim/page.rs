//! A browser tab: a client, its socket, its clock and whoever is at the keys.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use tickwright_core::{Controls, Ending, Game, Rng, Seat, hash};

use super::presses::PressTracker;
use super::socket::{Conditions, Packet, Socket};
use super::stand_in::StandIn;
use crate::{Client, Desync, Feed, Frame, LinkAction, Notice, PeerId, Schedule, TicketHash};

/// How often a browser runs a hidden tab's timers.
const HIDDEN_TIMER: Duration = Duration::from_secs(1);
/// The close code that a browser gives a socket which broke or never opened.
const ABNORMAL_CLOSE: u16 = 1006;

/// The machine that a page runs on, and its path to the server.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Device {
    /// The path to the server.
    pub conditions: Conditions,
    /// The feed that the page asks for. The default is `inputs`.
    pub feed: Feed,
    /// How many frames the page draws a second. The default is 60, and 0 counts as 1.
    pub frame_rate: u32,
    /// How fast the page's clock runs, in parts per million. 1,000 is 0.1% fast.
    pub drift_ppm: i16,
}

impl Device {
    /// A device with the default feed, frame rate and clock, on this path.
    pub const fn on(conditions: Conditions) -> Device {
        Device { conditions, feed: Feed::Inputs, frame_rate: 60, drift_ppm: 0 }
    }

    /// Sets the feed.
    pub const fn feed(self, feed: Feed) -> Device {
        Device { feed, ..self }
    }

    /// Sets the frame rate.
    pub const fn frame_rate(self, frame_rate: u32) -> Device {
        Device { frame_rate, ..self }
    }

    /// Sets the clock's drift.
    pub const fn drift_ppm(self, drift_ppm: i16) -> Device {
        Device { drift_ppm, ..self }
    }
}

/// Something that goes wrong for one page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The socket delivers nothing for this long, and then all of it.
    Stall(Duration),
    /// The socket breaks and both ends are told. For this long, new ones are refused.
    Cut(Duration),
    /// The socket dies and neither end is told. So does any opened within this long.
    BlackHole(Duration),
    /// The tab is hidden for this long. Its controls are let go, it draws nothing, and it runs
    /// only on a message and once a second.
    Hide(Duration),
    /// The page starts again with nothing but its ticket.
    Reload,
}

/// What a page has seen and done, across reloads.
#[non_exhaustive]
pub struct Log<G: Game> {
    /// What the page last drew.
    pub frame: Option<Frame<G>>,
    /// The events that the page's scene took.
    pub notices: Vec<Notice<G::Event>>,
    /// The desyncs that the page healed.
    pub desyncs: Vec<Desync>,
    /// When the page opened each socket.
    pub dials: Vec<Duration>,
    /// How many rollbacks there were of each depth, in ticks.
    pub rollbacks: BTreeMap<u32, u64>,
    /// How many buttons were pressed while a match was running.
    pub presses: u64,
    /// How many of the presses the room did not apply.
    pub lost_presses: u64,
    /// A hash of every message that the page has received, and when. If it is the same in two runs
    /// that differ in a secret, the page was told nothing of that secret.
    pub received_hash: u64,
}

pub(super) struct Page<G: Game> {
    pub(super) client: Client<G>,
    pub(super) device: Device,
    /// The seat that the page plays or last played. A spectator has none.
    pub(super) seat: Option<Seat>,
    pub(super) ticket: Option<TicketHash>,
    pub(super) socket: Option<Socket>,
    /// Sockets that the page has dropped, whose last packets are still on their way to the room.
    pub(super) dropped_sockets: Vec<Socket>,
    pub(super) log: Log<G>,
    pub(super) presses: PressTracker,
    /// Whether the room is running a match, and this page has been told of it.
    pub(super) is_in_match: bool,
    /// The stand-in for a person, and when it next acts.
    pub(super) stand_in: Option<(StandIn<G>, Duration)>,
    /// The matches that the stand-in has seen end with a result.
    pub(super) finished_matches: BTreeSet<String>,
    /// Whether the stand-in also moves every axis on every frame.
    pub(super) steers: bool,
    number: usize,
    /// When the page was last loaded, which is the zero of its clock.
    loaded_at: Duration,
    frames: Schedule,
    next_timer: Duration,
    hidden_until: Duration,
    refused_until: Duration,
    black_hole_until: Duration,
    rng: Rng,
}

impl<G: Game> Page<G> {
    pub(super) fn new(
        now: Duration,
        number: usize,
        device: Device,
        seat: Option<Seat>,
        ticket: Option<TicketHash>,
        mut rng: Rng,
    ) -> Self {
        let frame_rate = device.frame_rate.max(1);
        let first_frame = now + Duration::from_micros(rng.below(1_000_000 / frame_rate).into());
        Page {
            client: Client::new(device.feed),
            device,
            seat,
            ticket,
            socket: None,
            dropped_sockets: Vec::new(),
            log: Log {
                frame: None,
                notices: Vec::new(),
                desyncs: Vec::new(),
                dials: Vec::new(),
                rollbacks: BTreeMap::new(),
                presses: 0,
                lost_presses: 0,
                received_hash: 0,
            },
            presses: PressTracker::default(),
            is_in_match: false,
            stand_in: None,
            finished_matches: BTreeSet::new(),
            steers: false,
            number,
            loaded_at: now,
            frames: Schedule::new(first_frame, frame_rate),
            next_timer: now,
            hidden_until: now,
            refused_until: now,
            black_hole_until: now,
            rng,
        }
    }

    /// When the page next has something to do.
    pub(super) fn deadline(&self, now: Duration) -> Duration {
        let mut deadline = self.frames.next();
        if now < self.hidden_until {
            deadline = self.next_timer.min(self.hidden_until);
        } else if let Some((_, next)) = &self.stand_in {
            deadline = deadline.min(*next);
        }
        match self.socket.as_ref().and_then(|socket| socket.down.next_arrival()) {
            Some(arrival) => deadline.min(arrival),
            None => deadline,
        }
    }

    /// Does whatever is due.
    pub(super) fn wake(&mut self, now: Duration) {
        while let Some(packet) = self.socket.as_mut().and_then(|socket| socket.down.receive(now)) {
            match packet {
                Packet::Message(bytes) => {
                    let received = (self.log.received_hash, now, &bytes);
                    self.log.received_hash = hash(&received).expect("it holds only integers");
                    self.client.handle_message(self.clock(now), &bytes);
                }
                Packet::Close(code, text) => self.handle_close(now, code, &text),
                Packet::Open => unreachable!("only a page opens a socket"),
            }
            self.pump(now);
        }
        if now >= self.hidden_until {
            self.run_stand_in(now);
            if self.frames.take_due(now) > 0 {
                self.draw_frame(now);
            }
        } else if now >= self.next_timer {
            self.next_timer = now + HIDDEN_TIMER;
            self.pump(now);
        }
    }

    pub(super) fn hold(&mut self, now: Duration, controls: G::Controls) {
        let pressed = self.presses.note_held(controls.pack().buttons, self.is_in_match);
        self.log.presses += u64::from(pressed);
        self.client.hold(controls);
        self.pump(now);
    }

    /// Does what a page does after anything happens.
    pub(super) fn pump(&mut self, now: Duration) {
        let clock = self.clock(now);
        let rollbacks_before = self.client.counts().rollbacks;
        self.client.advance(clock);
        if self.client.counts().rollbacks != rollbacks_before {
            *self.log.rollbacks.entry(self.client.counts().rollback_ticks).or_default() += 1;
        }
        while let Some(action) = self.client.poll_link(clock) {
            self.hang_up(now);
            if action == LinkAction::Dial {
                self.dial(now);
            }
        }
        if let Some(message) = self.client.poll_message()
            && let Some(socket) = &mut self.socket
        {
            socket.up.send(now, &self.device.conditions, Packet::Message(message.into()));
        }
        if let Some(desync) = self.client.poll_desync() {
            self.log.desyncs.push(desync);
        }
    }

    pub(super) fn inject(&mut self, now: Duration, fault: Fault) {
        match fault {
            Fault::Stall(time) => {
                if let Some(socket) = &mut self.socket {
                    socket.up.stall(now + time);
                    socket.down.stall(now + time);
                }
            }
            Fault::Cut(time) => {
                self.refused_until = now + time;
                if let Some(socket) = &mut self.socket {
                    *socket = Socket::new(socket.peer, &mut self.rng);
                    self.handle_close(now, ABNORMAL_CLOSE, "");
                }
            }
            Fault::BlackHole(time) => {
                self.black_hole_until = now + time;
                if let Some(socket) = &mut self.socket {
                    socket.sever();
                }
            }
            Fault::Hide(time) => {
                self.hidden_until = now + time;
                self.hold(now, G::Controls::default());
            }
            Fault::Reload => {
                self.hang_up(now);
                self.client = Client::new(self.device.feed);
                self.loaded_at = now;
                self.hold(now, G::Controls::default());
            }
        }
    }

    pub(super) fn heal(&mut self, now: Duration) {
        self.device.conditions = Conditions::new(self.device.conditions.rtt_ms, 0, 0.0);
        self.hidden_until = now;
        self.refused_until = now;
        self.black_hole_until = now;
    }

    /// Whether TCP is keeping packets back, so that a press may be slow without being lost.
    pub(super) fn is_stalled(&self, now: Duration) -> bool {
        self.socket
            .as_ref()
            .is_some_and(|socket| socket.up.is_stalled(now) || socket.down.is_stalled(now))
    }

    fn draw_frame(&mut self, now: Duration) {
        if self.steers
            && let Some((stand_in, _)) = &mut self.stand_in
        {
            let controls = stand_in.player.steer(now.as_millis() as u32);
            self.hold(now, controls);
        }
        self.pump(now);
        self.log.frame = self.client.frame();
        while let Some(notice) = self.client.poll_event() {
            self.log.notices.push(notice);
        }
    }

    /// Has the stand-in change a control and ask for a rematch, if there is one and it is due to.
    fn run_stand_in(&mut self, now: Duration) {
        let Some((stand_in, next)) = &mut self.stand_in else { return };
        if now < *next {
            return;
        }
        *next = now + Duration::from_millis(stand_in.player.pause_ms().into());
        let controls = stand_in.act(&mut self.client);
        if let Some(room) = self.client.room()
            && room.result.as_ref().is_some_and(|result| result.ending == Ending::Result)
        {
            self.finished_matches.insert(room.match_id.clone());
        }
        self.client.rematch(None).expect("only options are refused");
        self.hold(now, controls);
    }

    fn dial(&mut self, now: Duration) {
        self.log.dials.push(now);
        let peer = PeerId(self.log.dials.len() * super::MAX_PAGES + self.number);
        let mut socket = Socket::new(peer, &mut self.rng);
        let conditions = &self.device.conditions;
        if now < self.black_hole_until {
            socket.sever();
        } else if now < self.refused_until {
            socket.down.send(now, conditions, Packet::Close(ABNORMAL_CLOSE, String::new()));
        } else {
            // TCP's handshake takes a round trip before the request can go.
            socket.up.send(now + conditions.round_trip(), conditions, Packet::Open);
        }
        self.socket = Some(socket);
    }

    fn handle_close(&mut self, now: Duration, code: u16, text: &str) {
        self.hang_up(now);
        self.client.handle_close(self.clock(now), code, text);
    }

    fn hang_up(&mut self, now: Duration) {
        if let Some(mut socket) = self.socket.take() {
            let close = Packet::Close(ABNORMAL_CLOSE, String::new());
            socket.up.send(now, &self.device.conditions, close);
            self.dropped_sockets.push(socket);
        }
    }

    /// What the page's own clock reads.
    fn clock(&self, now: Duration) -> Duration {
        let speed_ppm = 1_000_000 + i32::from(self.device.drift_ppm);
        (now - self.loaded_at) * speed_ppm as u32 / 1_000_000
    }
}
