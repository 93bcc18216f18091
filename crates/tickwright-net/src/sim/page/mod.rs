//! A browser tab: a client, its socket, its clock and whoever is at the keys.

mod faults;
mod link;
mod log;

use std::collections::BTreeSet;
use std::time::Duration;

use tickwright_core::{Controls, Ending, Game, Rng, Seat};

pub use log::Log;

use super::Device;
use super::presses::PressTracker;
use super::socket::Socket;
use super::stand_in::StandIn;
use crate::{Client, LinkAction, Schedule, TicketHash};
use link::Session;

/// How often a browser runs a hidden tab's timers.
const HIDDEN_TIMER: Duration = Duration::from_secs(1);
/// How late a visible tab's timers fire.
const TIMER_DELAY: Duration = Duration::from_millis(1);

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
            log: Log::new(),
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
        self.read_socket(now);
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
