//! Saving what can be saved of a journal that is damaged in its middle.

use std::collections::BTreeSet;
use std::sync::Arc;

use tickwright_core::Replay;
use tickwright_core::internal::Reader;

use super::record::{self, Record};
use super::{Journal, JournalError};
use crate::MatchId;

/// Folds in all that follows the first damage, and finds the matches that it has cost.
///
/// One frame holds the records of many rooms, and most of its bytes are still right. So its records
/// are taken too. A replay has checksums of its own, which are checked at the end.
#[derive(Default)]
pub struct Salvage {
    /// The matches that records have been about, though none had opened them.
    unopened: BTreeSet<MatchId>,
    /// The matches whose newest record of seats was in a damaged frame.
    unchecked: BTreeSet<MatchId>,
}

impl Salvage {
    /// Whether `bytes` look like whole records. It refuses other bytes far sooner than a checksum.
    pub fn are_records(bytes: &[u8]) -> bool {
        let mut reader = Reader::new(bytes);
        while !reader.is_empty() {
            if record::take_framing(&mut reader).is_err() {
                return false;
            }
        }
        true
    }

    /// Folds what can be found of rooms and replays in `bytes` into `journal`. Any length in them
    /// may be wrong, so a record is looked for at every offset.
    pub fn apply_damaged(&mut self, journal: &mut Journal, bytes: &[u8]) {
        for offset in 0..bytes.len() {
            let framing = record::take_framing(&mut Reader::new(&bytes[offset..]));
            let Ok((kind, id, body)) = framing else { continue };
            let is_room = kind == record::Kind::Room as u8;
            if !is_room && !journal.matches.contains_key(&id) {
                continue;
            }
            match record::read_body(kind, body) {
                Ok(Some(seats @ (Record::Room(_) | Record::Players(_)))) => {
                    self.unchecked.insert(id);
                    journal.apply_record(id, seats, |_| {});
                }
                Ok(Some(piece @ (Record::Play { .. } | Record::End(_)))) => {
                    journal.apply_record(id, piece, |_| {});
                }
                _ if is_room && offset == 0 && !journal.matches.contains_key(&id) => {
                    self.unopened.insert(id);
                }
                // This may have been a record of its seats.
                Ok(None) | Err(_) if journal.matches.contains_key(&id) => {
                    self.unchecked.insert(id);
                }
                _ => {}
            }
        }
    }

    /// Folds undamaged `records` into `journal`.
    ///
    /// # Errors
    /// At the first record that cannot be understood.
    pub fn apply(&mut self, journal: &mut Journal, records: &[u8]) -> Result<(), JournalError> {
        let mut reader = Reader::new(records);
        while !reader.is_empty() {
            let Some((id, record)) = record::take_record(&mut reader)? else { continue };
            match record {
                Record::Room(_) | Record::Stored { .. } => {
                    self.unopened.remove(&id);
                    self.unchecked.remove(&id);
                }
                Record::Play { .. } | Record::End(_) if !journal.matches.contains_key(&id) => {
                    self.unopened.insert(id);
                }
                _ => {}
            }
            journal.apply_record(id, record, |_| {});
        }
        Ok(())
    }

    /// The matches in `journal` whose seats were read from a damaged frame, and so may be wrong.
    pub fn unchecked(&self, journal: &Journal) -> Vec<MatchId> {
        self.unchecked.iter().copied().filter(|id| journal.matches.contains_key(id)).collect()
    }

    /// Closes each room whose replay is damaged. Its match ends as no contest where the damage
    /// begins, unless it is stored already. Gives every match that has been lost.
    pub fn finish(self, journal: &mut Journal) -> Vec<MatchId> {
        let mut lost = self.unopened;
        let mut endings = Vec::new();
        for saved in journal.matches.values_mut() {
            let intact = Replay::intact_length(saved.replay());
            if intact < saved.sealed.len() {
                Arc::make_mut(&mut saved.sealed).truncate(intact);
                saved.open.clear();
                saved.ended = saved.stored.is_some();
                endings.extend(saved.abandon_records());
                lost.extend(saved.stored.is_none().then_some(saved.id));
            } else if intact < saved.sealed.len() + saved.open.len() {
                // This takes back less than a second.
                saved.open.clear();
            }
        }
        journal.apply(&endings, |_| {}).expect("the matches wrote these records");
        lost.into_iter().collect()
    }
}
