//! What a host must keep for its rooms to outlive it: the replays of running matches as written so
//! far, and who holds their seats. Rooms write records into the [`Outbox`](crate::Outbox); a
//! [`Journal`] folds them into the present state of every room. Files are the host's business.

mod checkpoint;
mod record;
mod salvage;
mod saved;
mod stored;

use std::collections::BTreeMap;
use std::sync::Arc;

use tickwright_core::internal::{Reader, WireError};

pub(crate) use checkpoint::Checkpoint;
pub(crate) use record::{Kind, put_play, put_record};
pub use salvage::Salvage;
pub use saved::{Participant, SavedMatch};
pub(crate) use saved::{SavedPresence, SavedRoom, SavedSeat};

use crate::MatchId;
use record::Record;

/// The matches that are still needed: those whose room is open, and those not yet stored.
#[derive(Debug, Default)]
pub struct Journal {
    matches: BTreeMap<MatchId, SavedMatch>,
}

/// A record that this release cannot understand, and may not skip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a journal record is unreadable: {0}")]
pub struct JournalError(#[from] WireError);

impl Journal {
    /// Folds in `records`, and hands each match that they end to `ended`. A record of a kind that
    /// may be skipped leaves no trace.
    ///
    /// # Errors
    /// At the first record that cannot be understood. Those before it have been folded in.
    pub fn apply(
        &mut self,
        records: &[u8],
        mut ended: impl FnMut(&SavedMatch),
    ) -> Result<(), JournalError> {
        let mut reader = Reader::new(records);
        while !reader.is_empty() {
            if let Some((id, record)) = record::take_record(&mut reader)? {
                self.apply_record(id, record, &mut ended);
            }
        }
        Ok(())
    }

    /// Every match still needed, by room and then by number.
    pub fn matches(&self) -> impl Iterator<Item = &SavedMatch> {
        self.matches.values()
    }

    /// The record that says a match is safely stored, and whether its replay verified.
    pub fn stored_record(id: MatchId, verified: bool) -> Vec<u8> {
        let mut record = Vec::new();
        put_record(&mut record, Kind::Stored, id, |body| body.push(u8::from(verified)));
        record
    }

    fn apply_record(&mut self, id: MatchId, record: Record<'_>, ended: impl FnOnce(&SavedMatch)) {
        let Some(saved) = self.matches.get_mut(&id) else {
            // Other records can trail a forgotten match, as when a closed room's result is stored.
            if let Record::Room(room) = record {
                self.matches.insert(id, SavedMatch::new(id, room));
                self.close_match_before(id);
            }
            return;
        };
        match record {
            Record::Room(room) => {
                saved.players = room.holders();
                saved.room = room;
                self.close_match_before(id);
            }
            Record::Play { .. } | Record::End(_) if saved.ended => {}
            Record::Play { sealed, open } => {
                Arc::make_mut(&mut saved.sealed).extend_from_slice(sealed);
                open.clone_into(&mut saved.open);
            }
            Record::End(rest) => {
                Arc::make_mut(&mut saved.sealed).extend_from_slice(rest);
                saved.open = Vec::new();
                saved.ended = true;
                ended(saved);
            }
            Record::Stored { verified } => {
                saved.stored = Some(verified);
                self.forget_unless_needed(id);
            }
            Record::Closed => self.close(id),
            Record::Players(players) => saved.players = players,
            Record::Checkpoint(body) => body.clone_into(&mut saved.checkpoint),
        }
    }

    /// Notes that the room has moved on from the match before `id`.
    fn close_match_before(&mut self, id: MatchId) {
        self.close(MatchId { number: id.number.wrapping_sub(1), ..id });
    }

    fn close(&mut self, id: MatchId) {
        if let Some(saved) = self.matches.get_mut(&id) {
            saved.room_open = false;
            self.forget_unless_needed(id);
        }
    }

    fn forget_unless_needed(&mut self, id: MatchId) {
        if self.matches.get(&id).is_some_and(|saved| !saved.is_needed()) {
            self.matches.remove(&id);
        }
    }
}
