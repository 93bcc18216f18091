//! A browser tab: a client, its socket, its clock and whoever is at the keys.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use tickwright_core::{Controls, Ending, Game, Rng, Seat, hash};

use super::presses::PressTracker;
use super::socket::{Packet, Socket};
use super::stand_in::StandIn;
use super::{Conditions, Device, Fault};
use crate::{
    Client, Desync, Frame, LinkAction, Notice, PeerId, Schedule, SessionAction, TicketHash,
    Transport,
};

/// How often a browser runs a hidden tab's timers.
const HIDDEN_TIMER: Duration = Duration::from_secs(1);
/// How late a visible tab's timers fire.
const TIMER_DELAY: Duration = Duration::from_millis(1);
/// The close code that a browser gives a socket which broke or never opened.
const ABNORMAL_CLOSE: u16 = 1006;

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
    udp_blocked_until: Duration,
    session: Session,
    rng: Rng,
}

/// A page's WebTransport session.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Session {
    /// There is none, or one that will never open.
    None,
    OpensAt(Duration),
    Open,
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
            client: new_client(device),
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
            udp_blocked_until: now,
            session: Session::None,
            rng,
        }
    }

    /// When the page next has something to do.
    pub(super) fn deadline(&self, now: Duration) -> Duration {
        let mut deadline = self.frames.next();
        if now < self.hidden_until {
            deadline = self.next_timer.min(self.hidden_until);
        } else {
            let next_act = self.stand_in.as_ref().map(|(_, next)| *next);
            deadline = earliest(deadline, [next_act, self.client_deadline()]);
        }
        if let Session::OpensAt(at) = self.session {
            deadline = deadline.min(at);
        }
        let Some(socket) = &self.socket else { return deadline };
        earliest(deadline, [socket.down.next_arrival(), socket.datagrams_down.next_arrival()])
    }

    /// Does whatever is due.
    pub(super) fn wake(&mut self, now: Duration) {
        while let Some(packet) = self.socket.as_mut().and_then(|socket| socket.down.receive(now)) {
            match packet {
                Packet::Message(bytes) => {
                    self.note_received(now, &bytes);
                    self.client.handle_message(self.clock(now), &bytes);
                }
                Packet::Close(code, text) => self.handle_close(now, code, &text),
                Packet::Open { .. } => unreachable!("only a page opens a socket"),
            }
            self.pump(now);
        }
        self.read_session(now);
        if now >= self.hidden_until {
            if self.client_deadline().is_some_and(|at| now >= at) {
                self.pump(now);
            }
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
        while let Some(action) = self.client.poll_session(clock) {
            self.change_session(now, &action);
        }
        self.send(now);
        if let Some(desync) = self.client.poll_desync() {
            self.log.desyncs.push(desync);
        }
    }

    pub(super) fn inject(&mut self, now: Duration, fault: Fault) {
        match fault {
            Fault::Stall(time) => {
                if let Some(socket) = &mut self.socket {
                    socket.stall(now + time);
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
                self.inject(now, Fault::BlockUdp(time));
            }
            Fault::BlockUdp(time) => {
                self.udp_blocked_until = now + time;
                if let Some(socket) = &mut self.socket {
                    socket.lose_datagrams();
                }
            }
            Fault::Hide(time) => {
                self.hidden_until = now + time;
                self.hold(now, G::Controls::default());
            }
            Fault::Reload => {
                self.hang_up(now);
                self.client = new_client(self.device);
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
        self.udp_blocked_until = now;
    }

    /// Whether a datagram that is sent `now` can get through, either way.
    pub(super) fn passes_datagrams(&self, now: Duration) -> bool {
        self.session == Session::Open && now >= self.udp_blocked_until
    }

    /// Whether TCP is keeping packets back, so that a press may be slow without being lost.
    pub(super) fn is_stalled(&self, now: Duration) -> bool {
        self.socket
            .as_ref()
            .is_some_and(|socket| socket.up.is_stalled(now) || socket.down.is_stalled(now))
    }

    /// Gives the client the news of its session, and the datagrams that have arrived.
    fn read_session(&mut self, now: Duration) {
        if matches!(self.session, Session::OpensAt(at) if now >= at) {
            self.session = Session::Open;
            self.client.handle_session_open(self.clock(now));
            self.pump(now);
        }
        while let Some(bytes) = self.socket.as_mut().and_then(|it| it.datagrams_down.receive(now)) {
            self.note_received(now, &bytes);
            self.client.handle_datagram(self.clock(now), &bytes);
            self.pump(now);
        }
    }

    fn change_session(&mut self, now: Duration, action: &SessionAction) {
        self.session = Session::None;
        let Some(socket) = &mut self.socket else { return };
        socket.lose_datagrams();
        if matches!(action, SessionAction::Open(_)) && now >= self.udp_blocked_until {
            let opens = socket.datagrams_up.draw_opening(now, &self.device.conditions);
            self.session = Session::OpensAt(opens);
        }
    }

    fn send(&mut self, now: Duration) {
        let passes_datagrams = self.passes_datagrams(now);
        let conditions = &self.device.conditions;
        let Some(socket) = &mut self.socket else { return };
        while let Some(message) = self.client.poll_message() {
            socket.up.send(now, conditions, Packet::Message(message.into()));
        }
        while let Some(datagram) = self.client.poll_datagram() {
            if passes_datagrams {
                socket.datagrams_up.send(now, conditions, datagram);
            }
        }
    }

    fn note_received(&mut self, now: Duration, bytes: &[u8]) {
        let received = (self.log.received_hash, now, bytes);
        self.log.received_hash = hash(&received).expect("it holds only integers");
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
            let wants_offer = self.device.transport != Transport::WebSocket;
            socket.up.send(now + conditions.round_trip(), conditions, Packet::Open { wants_offer });
        }
        self.socket = Some(socket);
    }

    fn handle_close(&mut self, now: Duration, code: u16, text: &str) {
        self.hang_up(now);
        self.client.handle_close(self.clock(now), code, text);
    }

    fn hang_up(&mut self, now: Duration) {
        self.session = Session::None;
        if let Some(mut socket) = self.socket.take() {
            let close = Packet::Close(ABNORMAL_CLOSE, String::new());
            socket.up.send(now, &self.device.conditions, close);
            self.dropped_sockets.push(socket);
        }
    }

    /// What the page's own clock reads.
    fn clock(&self, now: Duration) -> Duration {
        (now - self.loaded_at) * self.speed_ppm() / 1_000_000
    }

    /// When the timer that the client has asked for fires, which is a little after it is due.
    fn client_deadline(&self) -> Option<Duration> {
        Some(self.loaded_at + self.client.deadline()? * 1_000_000 / self.speed_ppm() + TIMER_DELAY)
    }

    fn speed_ppm(&self) -> u32 {
        1_000_000u32.saturating_add_signed(self.device.drift_ppm.into())
    }
}

fn new_client<G: Game>(device: Device) -> Client<G> {
    let mut client = Client::new(device.feed);
    client.set_transport(device.transport);
    client
}

fn earliest(time: Duration, others: [Option<Duration>; 2]) -> Duration {
    others.into_iter().flatten().fold(time, Duration::min)
}
