//! A browser tab: a client, its socket, its clock and whoever is at the keys.

use std::collections::BTreeMap;
use std::time::Duration;

use tickwright_core::internal::RandomPlayer;
use tickwright_core::{Controls, Game, Rng, Seat};

use super::presses::Presses;
use super::socket::{Conditions, Packet, Socket};
use crate::{Client, Desync, Feed, Frame, LinkAction, Notice, PeerId, Schedule, TicketHash};

/// How often a browser runs a hidden tab's timers.
const HIDDEN_TIMER: Duration = Duration::from_secs(1);
/// The close code that a browser gives a socket which broke or never opened.
const ABNORMAL_CLOSE: u16 = 1006;

/// The machine that a page runs on, and its path to the server.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Device {
    /// Its path to the server.
    pub conditions: Conditions,
    /// The feed that it asks for; `inputs` by default.
    pub feed: Feed,
    /// Frames a second; 60 by default.
    pub frame_rate: u32,
    /// How fast its clock runs, in parts per million; 1,000 is 0.1% fast.
    pub drift_ppm: i16,
}

impl Device {
    /// A usual device on this path.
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
    /// What it last drew.
    pub frame: Option<Frame<G>>,
    /// The events that its scene took.
    pub notices: Vec<Notice<G::Event>>,
    /// The desyncs that it healed.
    pub desyncs: Vec<Desync>,
    /// When it opened each socket.
    pub dials: Vec<Duration>,
    /// How many rollbacks there were of each depth, in ticks.
    pub rollbacks: BTreeMap<u32, u64>,
    /// Buttons pressed while a match was running.
    pub presses: u64,
    /// Those of them that the room did not apply.
    pub lost_presses: u64,
}

pub(super) struct Page<G: Game> {
    pub(super) client: Client<G>,
    pub(super) device: Device,
    pub(super) place: Option<(Seat, TicketHash)>,
    pub(super) socket: Option<Socket>,
    /// Sockets that it has dropped, whose last packets are still on their way to the room.
    pub(super) dropped: Vec<Socket>,
    pub(super) log: Log<G>,
    pub(super) presses: Presses,
    /// Whether the room is running a match, and this page has been told of it.
    pub(super) in_match: bool,
    /// The stand-in for a person, and when it next acts.
    pub(super) masher: Option<(RandomPlayer, Duration)>,
    /// Whether the stand-in also moves every axis on every frame.
    pub(super) steers: bool,
    number: usize,
    loaded: Duration,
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
        place: Option<(Seat, TicketHash)>,
        mut rng: Rng,
    ) -> Self {
        let frame_rate = device.frame_rate.max(1);
        let first_frame = now + Duration::from_micros(rng.below(1_000_000 / frame_rate).into());
        Page {
            client: Client::new(device.feed),
            device,
            place,
            socket: None,
            dropped: Vec::new(),
            log: Log {
                frame: None,
                notices: Vec::new(),
                desyncs: Vec::new(),
                dials: Vec::new(),
                rollbacks: BTreeMap::new(),
                presses: 0,
                lost_presses: 0,
            },
            presses: Presses::default(),
            in_match: false,
            masher: None,
            steers: false,
            number,
            loaded: now,
            frames: Schedule::new(first_frame, frame_rate),
            next_timer: now,
            hidden_until: now,
            refused_until: now,
            black_hole_until: now,
            rng,
        }
    }

    /// When it next has something to do.
    pub(super) fn deadline(&self, now: Duration) -> Duration {
        let mut deadline = self.frames.next();
        if now < self.hidden_until {
            deadline = self.next_timer.min(self.hidden_until);
        } else if let Some((_, next)) = &self.masher {
            deadline = deadline.min(*next);
        }
        let arrival = self.socket.as_ref().and_then(|socket| socket.down.next_arrival());
        arrival.map_or(deadline, |arrival| arrival.min(deadline))
    }

    /// Does whatever is due.
    pub(super) fn wake(&mut self, now: Duration) {
        while let Some(packet) = self.socket.as_mut().and_then(|socket| socket.down.receive(now)) {
            match packet {
                Packet::Message(bytes) => self.client.handle_message(self.clock(now), &bytes),
                Packet::Close(code, text) => self.handle_close(now, code, &text),
                Packet::Open => {}
            }
            self.pump(now);
        }
        if now >= self.hidden_until {
            self.mash(now);
            if self.frames.take_due(now) > 0 {
                if let Some((masher, _)) = self.masher.as_mut().filter(|_| self.steers) {
                    let controls = masher.steer(now.as_millis() as u32);
                    self.hold(now, controls);
                }
                self.pump(now);
                self.log.frame = self.client.frame();
                self.log.notices.extend(std::iter::from_fn(|| self.client.poll_event()));
            }
        } else if now >= self.next_timer {
            self.next_timer = now + HIDDEN_TIMER;
            self.pump(now);
        }
    }

    pub(super) fn hold(&mut self, now: Duration, controls: G::Controls) {
        self.log.presses += u64::from(self.presses.make(controls.pack().buttons, self.in_match));
        self.client.hold(controls);
        self.pump(now);
    }

    /// Does what a page does after anything happens.
    pub(super) fn pump(&mut self, now: Duration) {
        let (clock, rollbacks) = (self.clock(now), self.client.counts().rollbacks);
        self.client.advance(clock);
        if self.client.counts().rollbacks != rollbacks {
            *self.log.rollbacks.entry(self.client.counts().rollback_ticks).or_default() += 1;
        }
        while let Some(action) = self.client.poll_link(clock) {
            self.hang_up(now);
            if action == LinkAction::Dial {
                self.dial(now);
            }
        }
        if let (Some(message), Some(socket)) = (self.client.poll_message(), &mut self.socket) {
            socket.up.send(now, &self.device.conditions, Packet::Message(message.into()));
        }
        self.log.desyncs.extend(self.client.poll_desync());
    }

    pub(super) fn suffer(&mut self, now: Duration, fault: Fault) {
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
                self.socket.iter_mut().for_each(Socket::sever);
            }
            Fault::Hide(time) => {
                self.hidden_until = now + time;
                self.hold(now, G::Controls::default());
            }
            Fault::Reload => {
                self.hang_up(now);
                (self.client, self.loaded) = (Client::new(self.device.feed), now);
                self.hold(now, G::Controls::default());
            }
        }
    }

    pub(super) fn heal(&mut self, now: Duration) {
        self.device.conditions = Conditions::new(self.device.conditions.rtt_ms, 0, 0.0);
        (self.hidden_until, self.refused_until, self.black_hole_until) = (now, now, now);
    }

    /// Whether TCP is keeping packets back, so that a press may be slow without being lost.
    pub(super) fn is_stalled(&self, now: Duration) -> bool {
        self.socket.as_ref().is_some_and(|it| it.up.is_stalled(now) || it.down.is_stalled(now))
    }

    fn mash(&mut self, now: Duration) {
        let Some((masher, next)) = self.masher.as_mut().filter(|(_, next)| now >= *next) else {
            return;
        };
        *next = now + Duration::from_millis(masher.pause_ms().into());
        let controls = masher.change();
        self.client.rematch(None).expect("only options are refused");
        self.hold(now, controls);
    }

    fn dial(&mut self, now: Duration) {
        self.log.dials.push(now);
        let peer = PeerId(self.log.dials.len() * super::MAX_PAGES + self.number);
        let (mut socket, conditions) = (Socket::new(peer, &mut self.rng), &self.device.conditions);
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
            self.dropped.push(socket);
        }
    }

    /// What the page's own clock reads.
    fn clock(&self, now: Duration) -> Duration {
        (now - self.loaded) * (1_000_000 + i32::from(self.device.drift_ppm)) as u32 / 1_000_000
    }
}
