//! Writing a room into the journal, and building it again from there.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tickwright_core::internal::{Action, Payload, Recorder, pack, unpack};
use tickwright_core::{Ending, Game, Outcome, Playback, Presence, Replay, ReplayError, RulesId};

use super::contest::Contest;
use super::seats::{Occupant, SeatLink, Seats};
use super::{Countdown, Outbox, Pacing, Player, Room, RoomSpec, Stage};
use crate::journal::{Kind, SavedMatch, SavedPresence, SavedRoom, SavedSeat, put_play, put_record};
use crate::{MatchId, MatchResult};

/// How long a rebuilt match waits for its players before it goes on without them.
const REJOIN_LIMIT: Duration = Duration::from_secs(20);
/// How long it waits once they are all back.
const COUNTDOWN: Duration = Duration::from_secs(3);

/// Why a room could not be rebuilt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// Its rules are not these, or its replay is unusable.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The rules have the same id as before but do not play, or read its setup, the same.
    #[error("the rules have changed without a new rules id")]
    Diverged,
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
        let (settings, label) = (read(settings)?, label.clone());
        let spec = RoomSpec {
            settings,
            seats: seats.len() as u8,
            bots: Vec::new(),
            rematch: *rematch,
            label,
        };
        let mut room = Room::new(saved.id.room, spec, pacing, origin, seeds)
            .map_err(|_| RestoreError::Diverged)?;
        let seats = seats.iter().map(|seat| occupant(seat, origin));
        room.seats = Seats::of(seats.collect::<Result<_, _>>()?);
        (room.id, room.epoch) = (saved.id, epoch.saturating_add(1));
        let replay = saved.replay();
        if !replay.is_empty() {
            room.players = saved.participants();
            room.restore_match(origin, Replay::read(replay)?)?;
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
        let unsaved = std::mem::take(&mut self.seats_unsaved) || self.status_changed;
        if unsaved && !self.is_closed() {
            self.save_seats(outbox);
        }
        if let (Some(journal), Some(recorder)) = (&mut outbox.journal, &mut self.recorder) {
            put_play(journal, self.id, recorder);
        }
    }

    /// Tells the players that the result of match `id` is on disk. One whose replay did not verify
    /// becomes no contest.
    #[doc(hidden)]
    pub fn mark_stored(&mut self, id: MatchId, verified: bool) {
        if let (Stage::Ended { result, .. }, true) = (&mut self.stage, id == self.id) {
            if !verified {
                let names = std::mem::take(&mut result.names);
                *result = MatchResult { names, ..MatchResult::new(Ending::NoContest, None) };
            }
            (result.stored, self.status_changed) = (true, true);
        }
    }

    pub(super) fn save_seats(&self, outbox: &mut Outbox) {
        let Some(journal) = &mut outbox.journal else { return };
        let saved = SavedRoom {
            rules: RulesId::of::<G>(),
            epoch: self.epoch,
            label: self.spec.label.clone(),
            rematch: self.spec.rematch,
            settings: packed(&self.spec.settings),
            seats: self.seats.iter().map(|(_, occupant)| saved_seat(occupant)).collect(),
        };
        saved.put(journal, self.id, &self.players);
    }

    /// Ends the replay of the running match, if there is one.
    pub(super) fn save_ending(
        &mut self,
        ending: Ending,
        outcome: Option<&Outcome>,
        outbox: &mut Outbox,
    ) {
        let Some(recorder) = self.recorder.take() else { return };
        self.save_seats(outbox);
        if let Some(journal) = &mut outbox.journal {
            put_record(journal, Kind::End, self.id, |body| {
                body.extend(recorder.finish(ending, outcome))
            });
            outbox.journal_is_urgent = true;
        }
    }

    pub(super) fn save_closing(&self, outbox: &mut Outbox) {
        if let Some(journal) = &mut outbox.journal {
            put_record(journal, Kind::Closed, self.id, |_| {});
        }
    }

    /// Runs the countdown. No tick passes meanwhile, so the outage counts against nobody.
    pub(super) fn count_down(&mut self, now: Duration) {
        let (Stage::Countdown(countdown), Some(contest)) = (&mut self.stage, &self.contest) else {
            return;
        };
        let is_awaited = |(seat, occupant): (_, &Occupant<G>)| {
            matches!(occupant.link(), Some(SeatLink::Absent { .. }))
                && contest.simulation.presence(seat) == Presence::Present
        };
        if !self.seats.iter().any(is_awaited) {
            countdown.until = countdown.until.min(now + COUNTDOWN);
        }
        self.status_changed |= countdown.show(now);
        if now < countdown.until {
            return;
        }
        let recorded = contest.simulation.seats().map(|seat| {
            let has_left = contest.has_move(seat);
            (seat, if has_left { Presence::Left } else { contest.simulation.presence(seat) })
        });
        for (seat, recorded) in Vec::from_iter(recorded) {
            let occupant = self.seats.get(seat);
            if let Some(action) = catch_up(recorded, occupant) {
                self.tell_rules(seat, action);
            } else if let (Presence::Empty | Presence::Left, Some(SeatLink::Absent { until })) =
                (recorded, occupant.link())
            {
                // The rules have not met this player, whose return must therefore be a join.
                self.seats.set_link(seat, SeatLink::Expected { until });
            }
        }
        self.set_stage(Stage::Playing);
    }

    fn restore_match(&mut self, now: Duration, replay: Replay) -> Result<(), RestoreError> {
        let mut playback = Playback::<G>::new(replay)?;
        playback.seek(playback.end());
        let (replay, simulation) = (playback.replay(), playback.simulation());
        if playback.divergence().is_some() || (simulation.is_over() && replay.ending().is_none()) {
            return Err(RestoreError::Diverged);
        }
        self.contest = Some(Contest::new(simulation.clone(), (self.seeds)(), &self.seats));
        self.recorder = replay.ending().is_none().then(|| Recorder::resume(replay));
        match replay.ending() {
            Some(ending) => self.show_result(now, ending, replay.outcome()),
            None => {
                let (until, seconds) = (now + REJOIN_LIMIT, REJOIN_LIMIT.as_secs() as u32);
                self.set_stage(Stage::Countdown(Countdown { until, seconds }));
            }
        }
        Ok(())
    }
}

/// What tells the rules, which last heard that a seat was `recorded`, who is in it now.
fn catch_up<G: Game>(recorded: Presence, occupant: &Occupant<G>) -> Option<Action> {
    let actual = match occupant.link() {
        Some(SeatLink::Expected { .. }) => Presence::Left,
        _ => occupant.presence(),
    };
    match (recorded, actual) {
        _ if recorded == actual => None,
        (Presence::Empty | Presence::Left, Presence::Present) => {
            Payload::of(occupant.options()?).ok().map(Action::Join)
        }
        (Presence::Empty | Presence::Left, _) => None,
        (_, Presence::Empty) => Some(Action::Presence(Presence::Left)),
        _ => Some(Action::Presence(actual)),
    }
}

fn saved_seat<G: Game>(occupant: &Occupant<G>) -> SavedSeat {
    match occupant {
        Occupant::Nobody => SavedSeat::Nobody,
        Occupant::Bot { level, options } => {
            SavedSeat::Bot { level: *level, options: packed(options) }
        }
        Occupant::Human { player, link, .. } => SavedSeat::Human {
            ticket: player.ticket,
            name: player.name.clone(),
            account: player.account.clone(),
            options: packed(&player.options),
            presence: match link {
                SeatLink::Expected { .. } => SavedPresence::Expected,
                SeatLink::Connected | SeatLink::Absent { .. } => SavedPresence::Seated,
                SeatLink::Left => SavedPresence::Left,
            },
        },
    }
}

fn occupant<G: Game>(saved: &SavedSeat, now: Duration) -> Result<Occupant<G>, RestoreError> {
    Ok(match saved.clone() {
        SavedSeat::Nobody => Occupant::Nobody,
        SavedSeat::Bot { level, options } => Occupant::Bot { level, options: read(&options)? },
        SavedSeat::Human { ticket, name, account, options, presence } => Occupant::Human {
            player: Player { ticket, name, account, options: read(&options)? },
            link: match presence {
                SavedPresence::Expected => SeatLink::expected(now),
                SavedPresence::Seated => SeatLink::absent(now),
                SavedPresence::Left => SeatLink::Left,
            },
            wants_rematch: false,
        },
    })
}

fn packed(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    pack(value, &mut bytes).expect("settings and options were packed once when they were checked");
    bytes
}

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, RestoreError> {
    unpack(bytes).map_err(|_| RestoreError::Diverged)
}
