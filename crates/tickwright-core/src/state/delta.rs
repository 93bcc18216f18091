//! The difference between two flattened states.
//!
//! A delta is the change in length; if that is not 0, where words were inserted or removed; then,
//! for every 64 words, a byte saying which groups of 8 differ, and for each such group a byte
//! saying which words differ, followed by their signed differences.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::walk::{Sink, walk};
use super::{StateError, read};
use crate::wire::{Reader, WireError, put_signed, put_varint};

/// A flattened state: the baseline that deltas are made against and applied to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(Vec<u64>);

impl Sink for Words {
    fn word(&mut self, word: u64) {
        self.0.push(word);
    }
}

impl Words {
    /// Becomes the words of `value`, reusing the allocation.
    pub fn fill(&mut self, value: &impl Serialize) -> Result<(), StateError> {
        self.0.clear();
        walk(value, self)
    }

    /// The value that these words hold.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, StateError> {
        read::read(&self.0)
    }

    /// Appends the delta from these words to `next`, and becomes `next`.
    pub fn advance_to(&mut self, next: &Words, out: &mut Vec<u8>) {
        put_signed(out, (next.0.len() as u64).wrapping_sub(self.0.len() as u64));
        if next.0.len() != self.0.len() {
            let at = best_splice(&self.0, &next.0);
            put_varint(out, at as u64);
            self.splice(at, next.0.len());
        }
        for (old, new) in self.0.chunks(64).zip(next.0.chunks(64)) {
            let groups_at = out.len();
            out.push(0);
            for (group, (old, new)) in old.chunks(8).zip(new.chunks(8)).enumerate() {
                if old != new {
                    out[groups_at] |= 1 << group;
                    put_group(old, new, out);
                }
            }
        }
        self.0.copy_from_slice(&next.0);
    }

    /// Applies a delta. After an error the words are of no further use.
    pub fn apply(&mut self, reader: &mut Reader<'_>) -> Result<(), WireError> {
        const BAD: WireError = WireError::Invalid("delta");
        let length = (self.0.len() as u64).wrapping_add(reader.signed()?);
        // Every 64 words cost a byte, so a short message cannot claim a large state.
        if length / 64 > reader.rest().len() as u64 {
            return Err(BAD);
        }
        let length = length as usize;
        if length != self.0.len() {
            let at = reader.u32()? as usize;
            if at > length.min(self.0.len()) {
                return Err(BAD);
            }
            self.splice(at, length);
        }
        for block in self.0.chunks_mut(64) {
            for group in bits(reader.byte()?) {
                for index in bits(reader.byte()?) {
                    let word = block.get_mut(group * 8 + index).ok_or(BAD)?;
                    *word = word.wrapping_add(reader.signed()?);
                }
            }
        }
        Ok(())
    }

    /// Inserts zeros at `at`, or removes words there, to reach `length`.
    fn splice(&mut self, at: usize, length: usize) {
        let removed = self.0.len().saturating_sub(length);
        let inserted = length.saturating_sub(self.0.len());
        self.0.splice(at..at + removed, std::iter::repeat_n(0, inserted));
    }
}

fn put_group(old: &[u64], new: &[u64], out: &mut Vec<u8>) {
    let mask_at = out.len();
    out.push(0);
    for (index, (old, new)) in old.iter().zip(new).enumerate() {
        if old != new {
            out[mask_at] |= 1 << index;
            put_signed(out, new.wrapping_sub(*old));
        }
    }
}

/// Where to grow or shrink `old` so that the most words line up with `new`. Without this, one more
/// item in a list would shift, and so resend, everything after it.
fn best_splice(old: &[u64], new: &[u64]) -> usize {
    let shared = old.len().min(new.len());
    let (old_tail, new_tail) = (&old[old.len() - shared..], &new[new.len() - shared..]);
    let (mut gain, mut best) = (0, (0, 0));
    for at in 0..shared {
        gain += i32::from(old[at] == new[at]) - i32::from(old_tail[at] == new_tail[at]);
        best = best.max((gain, at + 1));
    }
    best.1
}

fn bits(mask: u8) -> impl Iterator<Item = usize> {
    (0..8).filter(move |bit| mask >> bit & 1 == 1)
}
