//! Moving a room from stage to stage: starting a match, ending it, and closing.

use std::time::Duration;

use tickwright_core::internal::Recorder;
use tickwright_core::{Ending, Game, Seat, Simulation};

use super::feeds::Flush;
use super::occupant::Attendance;
use super::peer::MatchProgress;
use super::running_match::{Recording, RunningMatch, make_bots};
use super::stage::{EndedMatch, Stage};
use super::{NoShows, Outbox, Report, Room, Wait};
use crate::protocol::{HOST_SEAT, IDLE_INTERVAL, RoomMessage};
use crate::{CloseReason, Departures};

/// How often a room looks at its time limits.
const TIMEOUT_CHECK_INTERVAL: Duration = Duration::from_millis(500);

/// What became of a match that some of its players may not have come to.
#[derive(PartialEq)]
enum NoShowOutcome {
    Started,
    CalledOff,
}

impl<G: Game> Room<G> {
    pub(super) fn start_match_if_ready(&mut self, now: Duration, outbox: &mut Outbox) {
        if self.is_ready_for_first_match(now) {
            self.report_no_shows(now, NoShowOutcome::Started, outbox);
            self.start_match(now);
        }
    }

    fn is_ready_for_first_match(&self, now: Duration) -> bool {
        let has_waited = || match self.stage {
            Stage::Waiting { closes_at } if self.wait == Wait::ForEveryone => now >= closes_at,
            _ => self.seats.has_only_stragglers_missing(now),
        };
        let is_ready = self.seats.are_ready_for_first_match(self.wait)
            || (self.seats.can_start_short() && has_waited());
        is_ready && !self.is_winding_down
    }

    /// Starts a match between those who are present.
    pub(super) fn start_match(&mut self, now: Duration) {
        let setup = self.seats.begin_match(now, &self.spec.settings);
        let participants = Seat::all(self.seats.len())
            .map(|seat| setup.options(seat).and(self.seats.participant(seat)))
            .collect();
        let seed = (self.next_seed)();
        let recorder = Recorder::new(seed, &setup).expect("the setup was checked as it came");
        let is_played = setup.seats.iter().map(Option::is_some);
        let departures = Box::new(Departures::new(is_played, G::TICK_RATE));
        self.stage = Stage::Starting(Recording { recorder, participants, departures });

        let simulation = Simulation::new(seed, &setup);
        let bots = make_bots(&self.seats, seed);

        let recording = self.stage.take().into_recording().expect("the stage was set above");
        let mut running = RunningMatch::new(now, simulation, recording, bots);
        for (seat, occupant) in self.seats.iter() {
            if setup.options(seat).is_some() && !occupant.is_present() {
                running.queue_presence(seat, occupant.presence());
            }
        }
        self.set_stage(Stage::Playing(running));
        for peer in self.connections.peers_mut() {
            peer.progress = MatchProgress::default();
        }
    }

    /// Sends the last ticks of the match being played, finishes its replay and shows its result.
    pub(super) fn end_match(&mut self, now: Duration, ending: Ending, outbox: &mut Outbox) {
        const IS_PLAYING: &str = "only a match that is being played comes to its end";
        self.stage.running_mut().expect(IS_PLAYING).feeds.snapshots.end_delay();
        self.publish(now, Flush::Now, outbox);
        let running = self.stage.running_mut().expect(IS_PLAYING);
        let outcome = running.simulation.state().outcome();
        running.seal_replay();
        self.save_seats(outbox);

        let Stage::Playing(running) = self.stage.take() else { unreachable!("{IS_PLAYING}") };
        let RunningMatch { simulation, feeds, recording, .. } = running;
        let Recording { recorder, participants, departures } = recording;
        self.save_ending(recorder, ending, outcome.as_ref(), outbox);
        let ended =
            EndedMatch::new(now, simulation, feeds, participants, departures, ending, outcome);
        self.set_stage(Stage::Ended(ended));
        self.forget_silence();
    }

    /// Closes the room without calling the rules. A match that has not ended gets `ending`.
    pub(super) fn shut_down(&mut self, ending: Ending, why: &str, outbox: &mut Outbox) {
        if self.stage.recording_mut().is_some() {
            self.save_seats(outbox);
        }
        if let Some(recording) = self.stage.take().into_recording() {
            self.save_ending(recording.recorder, ending, None, outbox);
        }
        self.save_closing(outbox);
        for id in self.connections.remove_all() {
            outbox.close(id, CloseReason::RoomClosed, why);
        }
    }

    /// Acts on every time limit that has passed: those of connections, of seats and of the room.
    pub(super) fn check_timeouts(&mut self, now: Duration, outbox: &mut Outbox) {
        self.next_timeout_check = now + TIMEOUT_CHECK_INTERVAL;
        self.close_silent_connections(now, outbox);
        self.keep_hosts_seat(now);
        while let Some(seat) = self.seats.find_expired(now) {
            self.release_seat(seat);
        }
        if self.seats.is_drop_in() && self.count_free_seats(now) != self.free_seats {
            self.status_changed = true;
        }

        // The rules get a moment to answer a player's coming or going before the room may close.
        let may_close =
            !self.stage.running().is_some_and(|running| running.is_in_grace_period(now));
        match self.reason_to_close(now) {
            Some(why) if may_close => {
                self.report_no_shows(now, NoShowOutcome::CalledOff, outbox);
                self.close(why, outbox);
            }
            _ => self.send_idle_messages(now, outbox),
        }
    }

    /// Tells the host who did not come to a match that its players were chosen for.
    fn report_no_shows(&self, now: Duration, outcome: NoShowOutcome, outbox: &mut Outbox) {
        let Stage::Waiting { closes_at } = self.stage else { return };
        if self.wait != Wait::ForEveryone {
            return;
        }
        let (absent, mut let_down) = self.seats.split_by_blame(now >= closes_at);
        if outcome == NoShowOutcome::Started {
            let_down.clear();
        }
        if !absent.is_empty() || !let_down.is_empty() {
            outbox.report(Report::NoShows(NoShows { room: self.id.room, absent, let_down }));
        }
    }

    /// Tells each peer that is being sent no ticks that the room is still there. During play, that is
    /// a spectator who waits for the delay to pass.
    fn send_idle_messages(&mut self, now: Duration, outbox: &mut Outbox) {
        let is_playing = matches!(self.stage, Stage::Playing(_));
        if now < self.next_idle_message || (is_playing && self.spectator_delay_seconds() == 0) {
            return;
        }
        self.next_idle_message = now + IDLE_INTERVAL;
        for peer in self.connections.peers() {
            if !is_playing || (peer.seat.is_none() && peer.progress.sent_tick.is_none()) {
                outbox.send(peer.id, |out| RoomMessage::Idle.encode(out));
            }
        }
    }

    /// Keeps the absence of a waiting room's host from growing old. They may be in another app,
    /// sending the invitation. A crowd that has all come is not kept waiting for them.
    fn keep_hosts_seat(&mut self, now: Duration) {
        if self.seats.is_large() && self.seats.vacancies() == 0 {
            return;
        }
        if matches!(self.stage, Stage::Waiting { .. })
            && self.wait == Wait::ForEnough
            && let Some(Attendance::Absent { .. }) = self.seats.get(HOST_SEAT).attendance()
        {
            self.seats.set_attendance(HOST_SEAT, Attendance::absent(now));
        }
    }

    fn reason_to_close(&self, now: Duration) -> Option<&'static str> {
        let may_be_empty = matches!(self.wait, Wait::EvenEmpty | Wait::ForInvited)
            && matches!(self.stage, Stage::Waiting { .. });
        if !self.seats.any_held_by_player() && !may_be_empty {
            return Some("every player has left");
        }
        match &self.stage {
            Stage::Waiting { closes_at } if self.wait == Wait::ForEveryone => {
                let starts_short = self.seats.can_start_short() && !self.is_winding_down;
                let is_hopeless =
                    (now >= *closes_at && !starts_short) || self.seats.has_lost_too_many();
                is_hopeless.then_some("a player did not come")
            }
            Stage::Waiting { closes_at } if now >= *closes_at => Some("nobody came"),
            Stage::Ended(ended) if now >= ended.closes_at => Some("the match is over"),
            _ => None,
        }
    }
}
