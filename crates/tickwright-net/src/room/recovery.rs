//! Writing a room into the journal, and building it again from there.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tickwright_core::internal::{Payload, Recorder, pack, unpack};
use tickwright_core::{Ending, Game, Outcome, Presence, ReplayError, RulesId, Seat};

use super::catch_up::CaughtUp;
use super::feeds::Feeds;
use super::occupant::{Attendance, Occupant};
use super::running_match::{Recording, RunningMatch, make_bots};
use super::seats::Seats;
use super::stage::{Countdown, EndedMatch, Stage};
use super::{Outbox, Pacing, Player, Room, RoomSpec};
use crate::MatchId;
use crate::journal::{
    Checkpoint, Kind, SavedMatch, SavedPresence, SavedRoom, SavedSeat, put_play, put_record,
};
use crate::protocol::WAITING_LIMIT;

/// How much of a match is run again at most, when its room is rebuilt.
const CHECKPOINT_SECONDS: u32 = 30;
/// How long a rebuilt match waits for its players before it goes on without them.
const REJOIN_LIMIT: Duration = Duration::from_secs(20);
/// How long a rebuilt match waits once all its players are back.
const RESUME_COUNTDOWN: Duration = Duration::from_secs(3);

/// Why a room could not be rebuilt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The room was played under other rules, or its replay is unusable.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The rules have the same id as before, but play the match or read its setup differently.
    #[error("the rules have changed without a new rules id")]
    Diverged,
    /// The journal holds something that no room writes, such as a replay with other seats than its
    /// room has.
    #[error("the journal describes a room that cannot exist")]
    Inconsistent,
}

impl<G: Game> Room<G> {
    /// Builds a room again from the journal, in a new epoch. Its players come back with the tickets
    /// that they hold, and a running match goes on after a countdown.
    #[doc(hidden)]
    pub fn restore(
        saved: &SavedMatch,
        pacing: Pacing,
        origin: Duration,
        seeds: impl FnMut() -> u64 + Send + 'static,
    ) -> Result<Self, RestoreError> {
        let SavedRoom { rules, epoch, label, rematch, settings, seats } = &saved.room;
        if *rules != RulesId::of::<G>() {
            return Err(ReplayError::OtherRules(rules.clone()).into());
        }
        let spec = RoomSpec {
            settings: unpack_saved(settings)?,
            seats: seats.len().try_into().map_err(|_| RestoreError::Inconsistent)?,
            bots: Vec::new(),
            bot_teams: Vec::new(),
            rematch: *rematch,
            label: label.clone(),
        };
        let mut room = Room::new(saved.id.room, spec, pacing, origin, seeds)
            .map_err(|_| RestoreError::Diverged)?;
        let occupants = seats.iter().map(|seat| restore_occupant(seat, origin));
        room.seats = Seats::from_occupants(&room.spec, occupants.collect::<Result<_, _>>()?);
        room.id = saved.id;
        room.epoch = epoch.checked_add(1).ok_or(RestoreError::Inconsistent)?;

        if saved.has_begun() {
            room.restore_match(origin, saved)?;
        }
        if let Some(verified) = saved.stored {
            room.mark_stored(saved.id, verified);
        }
        room.free_seats = room.count_free_seats(origin);
        Ok(room)
    }

    /// Writes to the outbox's journal whatever of this room is not in it yet. A host calls this
    /// several times a second, and before it hands out a ticket.
    #[inline]
    #[doc(hidden)]
    pub fn save(&mut self, outbox: &mut Outbox) {
        if (self.seats_unsaved || self.status_changed) && !self.is_closed() {
            self.save_seats(outbox);
        }
        self.seats_unsaved = false;
        if let Some(journal) = &mut outbox.journal
            && let Some(recording) = self.stage.recording_mut()
        {
            put_play(journal, self.id, &mut recording.recorder);
            self.save_checkpoint_if_due(journal);
        }
    }

    /// Starts every wait of a rebuilt room again, as its players can only now reach it.
    #[doc(hidden)]
    pub fn restart_waits(&mut self, now: Duration) {
        for seat in Seat::all(self.seats.len()) {
            match self.seats.get(seat).attendance() {
                Some(Attendance::Expected { .. }) => {
                    self.seats.set_attendance(seat, Attendance::expected(now));
                }
                Some(Attendance::Absent { .. }) => {
                    self.seats.set_attendance(seat, Attendance::absent(now));
                }
                _ => {}
            }
        }
        match &mut self.stage {
            Stage::Waiting { closes_at } => *closes_at = now + WAITING_LIMIT,
            Stage::Countdown(_, countdown) => *countdown = Countdown::new(now, REJOIN_LIMIT),
            _ => {}
        }
    }

    /// Tells the players that the result of match `id` is on disk. A match whose replay did not
    /// verify becomes no contest.
    #[doc(hidden)]
    pub fn mark_stored(&mut self, id: MatchId, verified: bool) {
        // By the time a match is stored, its room may have begun the next or closed.
        if id == self.id
            && let Stage::Ended(ended) = &mut self.stage
        {
            if !verified {
                ended.ending = Ending::NoContest;
                ended.outcome = None;
            }
            ended.is_stored = true;
            self.status_changed = true;
        }
    }

    /// Writes the room's settings and seats, and who played them.
    pub(super) fn save_seats(&self, outbox: &mut Outbox) {
        let Some(journal) = &mut outbox.journal else { return };
        let saved = SavedRoom {
            rules: RulesId::of::<G>(),
            epoch: self.epoch,
            label: self.spec.label.clone(),
            rematch: self.spec.rematch,
            settings: pack_checked(&self.spec.settings),
            seats: self.seats.iter().map(|(_, occupant)| saved_seat(occupant)).collect(),
        };
        saved.put(journal, self.id, self.stage.participants());
    }

    /// Writes the rest of the match's replay, and its ending.
    pub(super) fn save_ending(
        &self,
        recorder: Recorder,
        ending: Ending,
        outcome: Option<&Outcome>,
        outbox: &mut Outbox,
    ) {
        if let Some(journal) = &mut outbox.journal {
            let rest = recorder.finish(ending, outcome);
            put_record(journal, Kind::End, self.id, |body| body.extend(rest));
            outbox.journal_is_urgent = true;
        }
    }

    /// Writes that the room is closed.
    pub(super) fn save_closing(&self, outbox: &mut Outbox) {
        if let Some(journal) = &mut outbox.journal {
            put_record(journal, Kind::Closed, self.id, |_| {});
        }
    }

    /// Runs the countdown of a rebuilt match, and goes on with the match at its end. No tick passes
    /// meanwhile, so the outage counts against nobody.
    pub(super) fn count_down(&mut self, now: Duration) {
        const IS_COUNTING: &str = "only a room in its countdown counts down";
        let Stage::Countdown(running, countdown) = &mut self.stage else {
            unreachable!("{IS_COUNTING}");
        };
        // Only those who were playing when the server stopped are waited for.
        let is_anyone_awaited = self.seats.iter().any(|(seat, occupant)| {
            matches!(occupant.attendance(), Some(Attendance::Absent { .. }))
                && running.simulation.presence(seat) == Presence::Present
        });
        if !is_anyone_awaited {
            countdown.ends_at = countdown.ends_at.min(now + RESUME_COUNTDOWN);
        }
        self.status_changed |= countdown.update(now);
        if !countdown.is_over(now) {
            return;
        }
        for seat in Seat::all(self.seats.len()) {
            reconcile_seat(running, &mut self.seats, seat);
        }
        running.playing_since = now;
        let Stage::Countdown(running, _) = self.stage.take() else { unreachable!("{IS_COUNTING}") };
        self.set_stage(Stage::Playing(running));
    }

    #[inline]
    fn save_checkpoint_if_due(&mut self, journal: &mut Vec<u8>) {
        let Stage::Playing(running) = &mut self.stage else { return };
        let tick = running.simulation.tick();
        if tick.since(running.checkpointed_at) >= CHECKPOINT_SECONDS * G::TICK_RATE {
            running.checkpointed_at = tick;
            let Recording { recorder, departures, .. } = &running.recording;
            Checkpoint::put(journal, self.id, recorder.bookmark(), departures, &running.simulation);
        }
    }

    /// Runs the match to the end of its replay, and puts the room in the stage where that leaves it.
    fn restore_match(&mut self, now: Duration, saved: &SavedMatch) -> Result<(), RestoreError> {
        let participants = saved.participants();
        let CaughtUp { playback, departures } = CaughtUp::<G>::run(saved)?;
        let replay = playback.replay();
        let simulation = playback.simulation().clone();
        if playback.divergence().is_some() || (simulation.is_over() && replay.ending().is_none()) {
            return Err(RestoreError::Diverged);
        }
        if replay.seat_count() != self.seats.len() || participants.len() != self.seats.len() {
            return Err(RestoreError::Inconsistent);
        }
        let bot_seed = (self.next_seed)();
        let departures = Box::new(departures);
        let stage = match replay.ending() {
            Some(ending) => {
                let outcome = replay.outcome().cloned();
                let mut feeds = Feeds::new(&simulation);
                feeds.snapshots.end_delay();
                Stage::Ended(EndedMatch::new(
                    now,
                    simulation,
                    feeds,
                    participants,
                    departures,
                    ending,
                    outcome,
                ))
            }
            None => {
                let recorder = Recorder::resume(replay);
                let recording = Recording { recorder, participants, departures };
                let bots = make_bots(&self.seats, bot_seed);
                let running = RunningMatch::new(now, simulation, recording, bots);
                Stage::Countdown(running, Countdown::new(now, REJOIN_LIMIT))
            }
        };
        self.set_stage(stage);
        Ok(())
    }
}

/// Brings what the rules know of `seat` into line with who is in it at the end of a countdown.
fn reconcile_seat<G: Game>(running: &mut RunningMatch<G>, seats: &mut Seats<G>, seat: Seat) {
    let known = running.presence_after_next_tick(seat);
    let occupant = seats.get(seat);
    match known {
        // The rules know of nobody here, so whoever has the seat is a newcomer to them.
        Presence::Empty | Presence::Left => {
            if occupant.is_present() {
                running.queue_join(seat, seats);
            } else if let Some(Attendance::Absent { expires_at }) = occupant.attendance() {
                seats.set_attendance(seat, Attendance::Expected { expires_at });
            }
        }
        Presence::Present | Presence::Absent => {
            let has_gone = !occupant.holds_seat() || occupant.is_expected();
            let actual = if has_gone { Presence::Left } else { occupant.presence() };
            if actual != known {
                running.queue_presence(seat, actual);
            }
        }
    }
}

fn saved_seat<G: Game>(occupant: &Occupant<G>) -> SavedSeat {
    match occupant {
        Occupant::Nobody => SavedSeat::Nobody,
        Occupant::Bot { level, options } => {
            SavedSeat::Bot { level: *level, options: pack_checked(options) }
        }
        Occupant::Player(player, attendance) => SavedSeat::Human {
            ticket: player.ticket,
            name: player.name.clone(),
            account: player.account.clone(),
            options: pack_checked(&player.options),
            presence: match attendance {
                Attendance::Expected { .. } => SavedPresence::Expected,
                Attendance::Connected { .. } | Attendance::Silent | Attendance::Absent { .. } => {
                    SavedPresence::Seated
                }
                Attendance::Left => SavedPresence::Left,
            },
        },
    }
}

fn restore_occupant<G: Game>(
    saved: &SavedSeat,
    now: Duration,
) -> Result<Occupant<G>, RestoreError> {
    Ok(match saved.clone() {
        SavedSeat::Nobody => Occupant::Nobody,
        SavedSeat::Bot { level, options } => {
            Occupant::Bot { level, options: restore_options::<G>(&options)? }
        }
        SavedSeat::Human { ticket, name, account, options, presence } => {
            let options = restore_options::<G>(&options)?;
            let player = Player { ticket, name, account, options, team: None };
            let attendance = match presence {
                SavedPresence::Expected => Attendance::expected(now),
                SavedPresence::Seated => Attendance::absent(now),
                SavedPresence::Left => Attendance::Left,
            };
            Occupant::Player(player, attendance)
        }
    })
}

/// Reads a seat's options, which must be small enough for a replay to record.
fn restore_options<G: Game>(bytes: &[u8]) -> Result<G::Options, RestoreError> {
    let options = unpack_saved(bytes)?;
    Payload::of(&options).map_err(|_| RestoreError::Inconsistent)?;
    Ok(options)
}

/// Packs settings or options that the room has accepted.
fn pack_checked(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    pack(value, &mut bytes).expect("settings and options were packed once when they were checked");
    bytes
}

fn unpack_saved<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, RestoreError> {
    unpack(bytes).map_err(|_| RestoreError::Diverged)
}
