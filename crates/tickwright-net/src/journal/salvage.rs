//! Saving what can be saved of a journal that is damaged in its middle.

use std::collections::BTreeSet;

use tickwright_core::Replay;
use tickwright_core::internal::Reader;

use super::record::{self, Record};
use super::{Journal, JournalError};
use crate::MatchId;

/// Folds in all that follows the first damage, and finds the matches that it has cost.
///
/// A replay has checksums of its own. So its pieces are taken even from damaged records, and each
/// replay is checked at the end.
#[derive(Default)]
pub struct Salvage {
    /// The matches that records have been about, though no undamaged one had opened them.
    unopened: BTreeSet<MatchId>,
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

    /// Folds the pieces of replays in `records` into `journal`, though some of the bytes are wrong.
    pub fn apply_damaged(&mut self, journal: &mut Journal, records: &[u8]) {
        let mut reader = Reader::new(records);
        let mut is_first = true;
        while let Ok((kind, id, body)) = record::take_framing(&mut reader) {
            let record = record::read_body(kind, body).ok().flatten();
            // After a wrong length, what looks like a record may be any bytes.
            let is_room = kind == record::Kind::Room as u8 && (is_first || record.is_some());
            if is_room && !journal.matches.contains_key(&id) {
                self.unopened.insert(id);
            }
            if let Some(piece @ (Record::Play { .. } | Record::End(_))) = record {
                journal.apply_record(id, piece, |_| {});
            }
            is_first = false;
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

    /// Closes each room whose replay is damaged. Its match ends as no contest where the damage
    /// begins, unless it is stored already. Gives every match that has been lost.
    pub fn finish(self, journal: &mut Journal) -> Vec<MatchId> {
        let mut lost = self.unopened;
        let mut endings = Vec::new();
        for saved in journal.matches.values_mut() {
            let intact = Replay::intact_length(saved.replay());
            if intact < saved.sealed.len() {
                saved.sealed.truncate(intact);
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
