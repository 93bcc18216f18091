//! One serde walk flattens any state into 64-bit words. The hash, the packed bytes, the delta and
//! the diff are all read off those words, so an author writes none of them.

mod delta;
mod diff;
mod read;
mod splice;
mod walk;

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh64::Xxh64;

pub use delta::Words;
pub use diff::{FieldDiff, diff};

use crate::wire::{Reader, WireError, put_signed};
use walk::{Sink, walk};

/// Why a value could not be hashed, packed or read back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StateError(Box<str>);

/// A hash of `value` that is the same on every target and in every release: XXH64 of its words.
///
/// # Errors
/// If `value` holds a float, or uses serde's `flatten` or `skip_serializing_if`.
///
/// # Examples
/// ```
/// # use tickwright_core::*;
/// assert_eq!(hash(&Vec2::px(1, 2))?, hash(&Vec2::px(1, 2))?);
/// assert!(hash(&0.5).is_err());
/// # Ok::<(), StateError>(())
/// ```
pub fn hash(value: &impl Serialize) -> Result<u64, StateError> {
    let mut hasher = Xxh64::new(0);
    walk(value, &mut hasher)?;
    Ok(hasher.digest())
}

/// Appends `value` as one signed varint a word.
///
/// # Errors
/// If `value` holds a float, or uses serde's `flatten` or `skip_serializing_if`.
pub fn pack(value: &impl Serialize, out: &mut Vec<u8>) -> Result<(), StateError> {
    walk(value, out)
}

/// Reads back what [`pack`] wrote, which must be all of `bytes`.
///
/// # Errors
/// If `bytes` are not exactly one packed `T`.
pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, StateError> {
    let mut reader = Reader::new(bytes);
    let mut words = Vec::new();
    while !reader.is_empty() {
        words.push(reader.signed()?);
    }
    read::read(&words)
}

impl Sink for Xxh64 {
    fn word(&mut self, word: u64) {
        self.update(&word.to_le_bytes());
    }
}

impl Sink for Vec<u8> {
    fn word(&mut self, word: u64) {
        put_signed(self, word);
    }
}

impl StateError {
    pub(crate) fn new(message: impl Into<Box<str>>) -> StateError {
        StateError(message.into())
    }
}

impl From<WireError> for StateError {
    fn from(error: WireError) -> StateError {
        StateError::new(error.to_string())
    }
}

impl serde::ser::Error for StateError {
    fn custom<T: fmt::Display>(message: T) -> StateError {
        StateError::new(message.to_string())
    }
}

impl serde::de::Error for StateError {
    fn custom<T: fmt::Display>(message: T) -> StateError {
        StateError::new(message.to_string())
    }
}
