use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickwright_core::internal::put_sized;
use tickwright_core::{Replay, ReplayError, RulesId};

use super::{Checkpoint, Journal, Kind, put_record, stored};
use crate::{MatchId, TicketHash};

/// The length of the magic and the version that a replay begins with.
const REPLAY_PREAMBLE_BYTES: usize = 6;

/// One match of a [`Journal`], and its room. Reading it takes no rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedMatch {
    pub(crate) id: MatchId,
    pub(crate) room: SavedRoom,
    pub(super) players: Vec<Option<Participant>>,
    /// The replay's finished chunks. They can be megabytes, so a clone shares them.
    pub(super) sealed: Arc<Vec<u8>>,
    /// The replay's unfinished chunk, if it has one.
    pub(super) open: Vec<u8>,
    /// The body of its newest checkpoint; empty if it has none.
    pub(super) checkpoint: Vec<u8>,
    pub(super) ended: bool,
    /// Once it is stored, whether its replay verified.
    pub(crate) stored: Option<bool>,
    pub(super) room_open: bool,
    /// The ticks at which the match has been rebuilt. The host keeps these in its label.
    pub(crate) resumed_at: Vec<u32>,
}

/// Who played a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Participant {
    /// The name that the others saw.
    pub name: String,
    /// The host's own name for the person.
    pub account: Option<String>,
    /// Whether the computer played.
    pub bot: bool,
}

/// All that a room is rebuilt from, besides the replay of its match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedRoom {
    pub(crate) rules: RulesId,
    pub(crate) epoch: u32,
    pub(crate) label: String,
    pub(crate) rematch: bool,
    /// The game's settings, packed.
    pub(crate) settings: Vec<u8>,
    pub(crate) seats: Vec<SavedSeat>,
}

/// Who holds one seat of a [`SavedRoom`]. The game's options are packed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SavedSeat {
    Nobody,
    Bot {
        level: u8,
        options: Vec<u8>,
    },
    Human {
        ticket: TicketHash,
        name: Option<String>,
        account: Option<String>,
        options: Vec<u8>,
        presence: SavedPresence,
    },
}

/// How far a player has got with the seat that they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SavedPresence {
    /// The player has a ticket and has not yet connected.
    Expected,
    /// The player has connected, and may have been cut off since.
    Seated,
    /// The player has gone for good.
    Left,
}

impl Participant {
    /// The bot in `seat`. If the room has several `bots`, each is named after its seat.
    pub(crate) fn bot(seat: usize, bots: usize) -> Participant {
        let name = if bots > 1 { format!("Computer {}", seat + 1) } else { "Computer".into() };
        Participant { name, account: None, bot: true }
    }

    /// The player in `seat`. One who has no name is named after the seat.
    pub(crate) fn human(seat: usize, name: &Option<String>, account: &Option<String>) -> Self {
        let name = name.clone().unwrap_or_else(|| format!("Player {}", seat + 1));
        Participant { name, account: account.clone(), bot: false }
    }
}

impl SavedMatch {
    pub(super) fn new(id: MatchId, room: SavedRoom) -> SavedMatch {
        SavedMatch {
            id,
            players: room.holders(),
            room,
            sealed: Arc::default(),
            open: Vec::new(),
            checkpoint: Vec::new(),
            ended: false,
            stored: None,
            room_open: true,
            resumed_at: Vec::new(),
        }
    }

    /// The match's id.
    pub fn id(&self) -> MatchId {
        self.id
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> &RulesId {
        &self.room.rules
    }

    /// The [`label`](crate::RoomSpec::label) of its room.
    pub fn label(&self) -> &str {
        &self.room.label
    }

    /// Gives its room another label, as when it passes to another host.
    pub fn set_label(&mut self, label: String) {
        self.room.label = label;
    }

    /// Says at which ticks the match has been rebuilt, so that its result blames nobody for that.
    pub fn set_resumed_at(&mut self, ticks: Vec<u32>) {
        self.resumed_at = ticks;
    }

    /// The account of everyone who has a seat in its room.
    pub fn accounts(&self) -> impl Iterator<Item = &str> {
        self.room.seats.iter().filter_map(|seat| match seat {
            SavedSeat::Human { account, .. } => account.as_deref(),
            _ => None,
        })
    }

    /// Its replay so far; empty if it has not begun.
    pub fn replay(&self) -> Vec<u8> {
        [&self.sealed[..], &self.open].concat()
    }

    /// How many ticks its replay holds; 0 if that cannot be read.
    pub fn ticks(&self) -> u32 {
        let recent = self.checkpoint().and_then(|it| Replay::read_from(self.replay(), it.bookmark));
        recent.or_else(|| Replay::read(self.replay()).ok()).map_or(0, |replay| replay.ticks())
    }

    pub(crate) fn checkpoint(&self) -> Option<Checkpoint<'_>> {
        Checkpoint::read(&self.checkpoint).ok()
    }

    /// The version of its replay, if that is newer than this release reads.
    pub fn newer_replay_version(&self) -> Option<u16> {
        let start = self.sealed.get(..REPLAY_PREAMBLE_BYTES)?;
        match Replay::read(start) {
            Err(ReplayError::NewerVersion(version)) => Some(version),
            _ => None,
        }
    }

    /// Who last played each seat, and so whose its standing is.
    pub fn participants(&self) -> Vec<Option<Participant>> {
        self.players.clone()
    }

    pub(crate) fn has_begun(&self) -> bool {
        !self.sealed.is_empty() || !self.open.is_empty()
    }

    /// Whether its replay has an ending.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Whether it has ended and is still to be stored.
    pub fn awaits_storage(&self) -> bool {
        self.ended && self.stored.is_none()
    }

    /// Whether its room was open, and so is to be rebuilt.
    pub fn is_room_open(&self) -> bool {
        self.room_open
    }

    /// Appends the records that give a fresh [`Journal`] this match as it stands.
    pub fn write_records(&self, out: &mut Vec<u8>) {
        self.room.put(out, self.id, &self.players);
        if self.ended {
            put_record(out, Kind::End, self.id, |body| body.extend_from_slice(&self.sealed));
        } else {
            put_record(out, Kind::Play, self.id, |body| {
                put_sized(body, |sealed| sealed.extend_from_slice(&self.sealed));
                body.extend_from_slice(&self.open);
            });
        }
        if !self.checkpoint.is_empty() {
            put_record(out, Kind::Checkpoint, self.id, |body| body.extend(&self.checkpoint));
        }
        if let Some(verified) = self.stored {
            out.extend(Journal::stored_record(self.id, verified));
        }
        if !self.room_open {
            out.extend(self.discard_record());
        }
    }

    /// The records for a room that cannot be rebuilt: its match, if running, ends as no contest.
    pub fn abandon_records(&self) -> Vec<u8> {
        let mut records = Vec::new();
        if !self.ended
            && let Ok(replay) = Replay::read(self.replay())
        {
            let whole = replay.into_abandoned();
            let rest = whole.get(self.sealed.len()..).unwrap_or_default();
            put_record(&mut records, Kind::End, self.id, |body| body.extend_from_slice(rest));
        }
        records.extend(self.discard_record());
        records
    }

    /// The record that closes its room, and forgets the match unless it awaits storage.
    pub fn discard_record(&self) -> Vec<u8> {
        let mut record = Vec::new();
        put_record(&mut record, Kind::Closed, self.id, |_| {});
        record
    }

    pub(super) fn is_needed(&self) -> bool {
        self.room_open || self.awaits_storage()
    }
}

impl SavedRoom {
    /// Appends this room's record, and a record of `players` if the seats do not tell who they are.
    /// `players` is empty before the room's first match.
    pub(crate) fn put(&self, out: &mut Vec<u8>, id: MatchId, players: &[Option<Participant>]) {
        put_record(out, Kind::Room, id, |body| stored::put_room(body, self));
        if !players.is_empty() && players != self.holders() {
            put_record(out, Kind::Players, id, |body| stored::put_players(body, players));
        }
    }

    /// Who has sat down in each seat. That is who played it, unless it has just changed hands.
    pub(super) fn holders(&self) -> Vec<Option<Participant>> {
        let bots = self.seats.iter().filter(|it| matches!(it, SavedSeat::Bot { .. })).count();
        let holder = |(seat, saved): (usize, &SavedSeat)| match saved {
            SavedSeat::Nobody | SavedSeat::Human { presence: SavedPresence::Expected, .. } => None,
            SavedSeat::Bot { .. } => Some(Participant::bot(seat, bots)),
            SavedSeat::Human { name, account, .. } => Some(Participant::human(seat, name, account)),
        };
        self.seats.iter().enumerate().map(holder).collect()
    }
}
