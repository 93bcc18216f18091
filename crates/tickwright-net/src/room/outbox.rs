use std::ops::Range;

use tickwright_core::internal::{Change, Words};
use tickwright_core::{Seat, Tick};

use super::RematchRequest;
use crate::protocol::{LAST_PIECE, MAX_STATE_BYTES, MAX_WHOLE_BYTES, PIECE, PIECE_BYTES};
use crate::{CloseReason, MatchId, PeerId, Phase, RoomId};

/// Where rooms put what they want done. A host keeps one for all its rooms and empties it after
/// each call, so a steady tick allocates nothing.
#[derive(Debug, Default)]
pub struct Outbox {
    bytes: Vec<u8>,
    entries: Vec<Entry>,
    reports: Vec<Report>,
    /// What the rooms that share this outbox have done so far.
    pub counters: Counters,
    /// Working space for snapshots, shared so that no room has to keep its own.
    pub(super) words: Words,
    /// Each peer whose state was past the limit and so was not sent, and the state's size.
    pub(super) oversized: Vec<(PeerId, usize)>,
    /// The journal records not yet taken, or `None` if no journal is kept.
    pub(super) journal: Option<Vec<u8>>,
    /// Whether a match ends in the journal records not yet taken.
    pub(super) journal_is_urgent: bool,
    /// The changes that ticks ran with, kept only for a caller that sets this.
    pub(crate) applied_changes: Option<Vec<Change>>,
}

/// Something to do to a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output<'a> {
    /// Send this binary message.
    Send(PeerId, &'a [u8]),
    /// Close with this reason and text. The room has already forgotten the peer.
    Close(PeerId, CloseReason, &'a str),
}

/// Something that a room's host may want to know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// A room's phase or players changed.
    Summary(RoomSummary),
    /// A client's state differed from the room's.
    Desync {
        /// The match that it happened in.
        id: MatchId,
        /// The seat of the client that reported it.
        seat: Seat,
        /// The first tick whose hash did not match.
        tick: Tick,
        /// The fields that differed. They are text from the client, and so not to be trusted.
        fields: Vec<String>,
    },
    /// A player wants other options for the rematch, in a room that has its host review them.
    #[doc(hidden)]
    Rematch(RematchRequest),
    /// A ranked match was called off, or began without some of its players.
    #[doc(hidden)]
    NoShows(NoShows),
}

/// Who did not come to a ranked match, by their [accounts](crate::Player::account).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoShows {
    /// The room that waited for them.
    pub room: RoomId,
    /// Those who did not come, or gave their seats up.
    pub absent: Vec<String>,
    /// Those who have no match because of it.
    pub let_down: Vec<String>,
}

/// A room, as a list of rooms shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomSummary {
    /// The room's id.
    pub id: RoomId,
    /// How far the room's match has got.
    pub phase: Phase,
    /// The names of the players and bots who hold a seat.
    pub players: Vec<String>,
    /// How many seats the room has.
    pub seats: u8,
    /// How many more players could join the room now.
    pub free_seats: u8,
    /// The [`account`](crate::Player::account) of each player who holds a seat and has one.
    #[doc(hidden)]
    pub accounts: Vec<String>,
}

/// Running totals over all rooms that share an [`Outbox`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// How many ticks have run.
    pub ticks: u64,
    /// How many ticks were due, but were dropped for being past the catch-up cap.
    pub dropped_ticks: u64,
    /// How many changes of controls have been received.
    pub inputs: u64,
    /// How many changes of controls arrived after their tick had run.
    pub late_inputs: u64,
}

#[derive(Debug)]
enum Entry {
    Send(PeerId, Range<usize>),
    Close(PeerId, CloseReason, String),
}

impl Outbox {
    /// An outbox that also collects records for a [`Journal`](crate::Journal).
    #[doc(hidden)]
    pub fn journaling() -> Outbox {
        Outbox { journal: Some(Vec::new()), ..Outbox::default() }
    }

    /// Moves the journal records written so far to the end of `records`. Returns whether a match
    /// ends in them, so that players are waiting for them to be stored.
    #[doc(hidden)]
    pub fn take_journal(&mut self, records: &mut Vec<u8>) -> bool {
        if let Some(journal) = &mut self.journal {
            records.append(journal);
        }
        std::mem::take(&mut self.journal_is_urgent)
    }

    /// Hands each output to `handle`, in order, and forgets it.
    #[inline]
    pub fn drain(&mut self, mut handle: impl FnMut(Output<'_>)) {
        for entry in &self.entries {
            handle(match entry {
                Entry::Send(peer, range) => Output::Send(*peer, &self.bytes[range.clone()]),
                Entry::Close(peer, reason, text) => Output::Close(*peer, *reason, text),
            });
        }
        self.entries.clear();
        self.bytes.clear();
    }

    /// Takes the reports made since this was last called. They pile up until it is.
    pub fn drain_reports(&mut self) -> impl Iterator<Item = Report> {
        self.reports.drain(..)
    }

    #[inline]
    pub(super) fn send(&mut self, peer: PeerId, write: impl FnOnce(&mut Vec<u8>)) {
        let range = self.write_shared(|bytes, _| write(bytes));
        if range.len() > MAX_WHOLE_BYTES {
            self.send_in_pieces(peer, range);
        } else {
            self.entries.push(Entry::Send(peer, range));
        }
    }

    #[cold]
    fn send_in_pieces(&mut self, peer: PeerId, message: Range<usize>) {
        if message.len() > MAX_STATE_BYTES {
            self.oversized.push((peer, message.len()));
            self.bytes.truncate(message.start);
            return;
        }
        for start in message.clone().step_by(PIECE_BYTES) {
            let end = message.end.min(start + PIECE_BYTES);
            self.send(peer, |out| {
                out.push(if end == message.end { LAST_PIECE } else { PIECE });
                out.extend_from_within(start..end);
            });
        }
    }

    /// Writes bytes that are not sent themselves, and returns where they are, so that several
    /// messages can copy them with `extend_from_within`.
    #[inline]
    pub(super) fn write_shared(
        &mut self,
        write: impl FnOnce(&mut Vec<u8>, &Words),
    ) -> Range<usize> {
        let start = self.bytes.len();
        write(&mut self.bytes, &self.words);
        start..self.bytes.len()
    }

    pub(super) fn close(&mut self, peer: PeerId, reason: CloseReason, text: impl Into<String>) {
        self.entries.push(Entry::Close(peer, reason, text.into()));
    }

    pub(super) fn report(&mut self, report: Report) {
        self.reports.push(report);
    }
}
