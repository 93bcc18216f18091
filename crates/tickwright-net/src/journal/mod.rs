//! What a host must keep for its rooms to outlive it: the replays of running matches as written so
//! far, and who holds their seats. Rooms write records into the [`Outbox`](crate::Outbox); a
//! [`Journal`] folds them into the present state of every room. Files are the host's business.

mod record;
mod saved;

use std::collections::BTreeMap;

use tickwright_core::internal::{Reader, WireError, unpack};

pub(crate) use record::{Kind, put_play, put_record};
pub use saved::{Participant, SavedMatch};
pub(crate) use saved::{SavedPresence, SavedRoom, SavedSeat};

use crate::MatchId;

/// The matches that are still needed: those whose room is open, and those not yet stored.
#[derive(Debug, Default)]
pub struct Journal {
    matches: BTreeMap<MatchId, SavedMatch>,
}

/// Records that no room wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a journal record is unreadable: {0}")]
pub struct JournalError(#[from] WireError);

impl Journal {
    /// Folds in `records`, and hands each match that they end to `ended`.
    pub fn apply(
        &mut self,
        records: &[u8],
        mut ended: impl FnMut(&SavedMatch),
    ) -> Result<(), JournalError> {
        let mut reader = Reader::new(records);
        while !reader.is_empty() {
            let (kind, id, body) = record::take_record(&mut reader)?;
            if kind == Kind::Room {
                self.set_room(id, SavedRoom::decode(body)?);
                continue;
            }
            // A record can trail the end of its match, as when a closed room's result is stored.
            let Some(saved) = self.matches.get_mut(&id) else { continue };
            match kind {
                Kind::Play if !saved.ended => {
                    let (sealed, open) = record::split_play(body)?;
                    saved.sealed.extend_from_slice(sealed);
                    open.clone_into(&mut saved.open);
                }
                Kind::End if !saved.ended => {
                    saved.sealed.extend_from_slice(body);
                    (saved.open, saved.ended) = (Vec::new(), true);
                    ended(saved);
                }
                Kind::Stored => saved.stored = Some(body == [1]),
                Kind::Closed => saved.room_open = false,
                Kind::Players => {
                    saved.players = unpack(body).map_err(|_| WireError::Invalid("players"))?;
                }
                _ => {}
            }
            if !saved.is_needed() {
                self.matches.remove(&id);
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
        put_record(&mut record, Kind::Stored, id, |body| body.push(verified.into()));
        record
    }

    fn set_room(&mut self, id: MatchId, room: SavedRoom) {
        match self.matches.get_mut(&id) {
            Some(saved) => (saved.players, saved.room) = (room.holders(), room),
            None => drop(self.matches.insert(id, SavedMatch::new(id, room))),
        }
        let previous = MatchId { number: id.number.wrapping_sub(1), ..id };
        if let Some(saved) = self.matches.get_mut(&previous) {
            saved.room_open = false;
            if !saved.is_needed() {
                self.matches.remove(&previous);
            }
        }
    }
}
