//! The events that follow the delta of a snapshot.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tickwright_core::Tick;
use tickwright_core::internal::{Reader, WireError, pack, put_sized, put_varint, unpack};

use super::tick_of_age;

/// No event has this age, so in its place it says that a key comes first.
const HAS_KEY: u8 = 0;

/// An event as a snapshot carries it.
pub(crate) struct SentEvent<E> {
    pub(crate) tick: Tick,
    /// The hash of its key, for a client that may have predicted it.
    pub(crate) key: Option<u64>,
    pub(crate) event: E,
}

impl<E: Serialize> SentEvent<E> {
    /// Appends the event to an update that reaches tick `reached`.
    pub(crate) fn encode(&self, reached: Tick, out: &mut Vec<u8>) {
        if let Some(key) = self.key {
            out.push(HAS_KEY);
            out.extend(key.to_le_bytes());
        }
        put_varint(out, reached.since(self.tick).into());
        put_sized(out, |out| {
            let packed = pack(&self.event, out);
            packed.unwrap_or_else(|error| panic!("an event cannot be sent: {error}"));
        });
    }
}

impl<E: DeserializeOwned> SentEvent<E> {
    pub(crate) fn decode(reached: Tick, reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let mut key = None;
        if reader.rest().first() == Some(&HAS_KEY) {
            reader.byte()?;
            key = Some(u64::from_le_bytes(reader.array()?));
        }
        let tick = tick_of_age(reached, reader.u32()?)?;
        let event = unpack(reader.sized()?).map_err(|_| WireError::Invalid("event"))?;
        Ok(SentEvent { tick, key, event })
    }
}
