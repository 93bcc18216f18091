//! The unit of recorded input, and its bytes on the socket and in a replay.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::input::Packed;
use crate::state::{Floats, StateError};
use crate::wire::{Reader, WireError, put_varint};
use crate::{Presence, Seat, Tick};

/// Something that differs about one seat's input from `tick` on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The first tick that the change applies to.
    pub tick: Tick,
    /// The seat whose input changes.
    pub seat: Seat,
    /// What changes.
    pub action: Action,
}

/// What a [`Change`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Flips the buttons whose bits are set.
    Toggle(u32),
    /// Moves the axis of this index to this value.
    Axis(u8, i8),
    /// A packed [`Game::Command`](crate::Game::Command).
    Command(Payload),
    /// The seat's presence changes.
    Presence(Presence),
    /// A new player sits down, with these packed [`Game::Options`](crate::Game::Options).
    Join(Payload),
    /// The player is looking at the match as it was this many ticks ago.
    Lag(u8),
}

/// A small packed value: a command, a player's options or a match's settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Payload(Box<[u8]>);

// The code of a change, which is the low six bits of its second byte. Values below 32 flip the one
// button of that index.
const AXIS: u8 = 32;
const PRESENCE: u8 = 40;
const TOGGLE_MANY: u8 = 44;
const COMMAND: u8 = 45;
const JOIN: u8 = 46;
const LAG: u8 = 47;
/// Stands for the axes of several seats, and only in a replay.
pub(crate) const STICKS: u8 = 48;

/// In the first byte, this gap says that the rest of it follows as a varint.
const LONG_GAP: u32 = 15;

/// The bytes that every change starts with.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub(crate) tick: Tick,
    pub(crate) seat: Seat,
    pub(crate) code: u8,
}

impl Head {
    /// The seat's low four bits go beside the gap, and its other two beside the code.
    #[inline]
    pub(crate) fn encode(self, since: Tick, out: &mut Vec<u8>) {
        let gap = self.tick.since(since);
        out.push((gap.min(LONG_GAP) as u8) << 4 | self.seat.0 & 0x0f);
        if gap >= LONG_GAP {
            put_varint(out, (gap - LONG_GAP).into());
        }
        out.push((self.seat.0 >> 4) << 6 | self.code);
    }

    #[inline]
    pub(crate) fn decode(since: Tick, reader: &mut Reader<'_>) -> Result<Head, WireError> {
        let first = reader.byte()?;
        let gap = u32::from(first >> 4);
        let mut tick = since + gap;
        if gap == LONG_GAP {
            tick += reader.u32()?;
        }
        let second = reader.byte()?;
        Ok(Head { tick, seat: Seat((second >> 6) << 4 | first & 0x0f), code: second & 0x3f })
    }
}

impl Change {
    /// Appends the change, with its tick as a gap from `since`. One button takes two bytes.
    pub fn encode(&self, since: Tick, out: &mut Vec<u8>) {
        let mut put_head =
            |code| Head { tick: self.tick, seat: self.seat, code }.encode(since, out);
        match &self.action {
            Action::Toggle(bits) if bits.is_power_of_two() => put_head(bits.ilog2() as u8),
            Action::Toggle(bits) => {
                put_head(TOGGLE_MANY);
                put_varint(out, (*bits).into());
            }
            Action::Axis(index, value) => {
                put_head(AXIS + index);
                out.push(*value as u8);
            }
            Action::Presence(presence) => put_head(PRESENCE + *presence as u8),
            Action::Command(payload) => {
                put_head(COMMAND);
                payload.encode(out);
            }
            Action::Join(payload) => {
                put_head(JOIN);
                payload.encode(out);
            }
            Action::Lag(ticks) => {
                put_head(LAG);
                out.push(*ticks);
            }
        }
    }

    /// Reads what [`encode`](Change::encode) wrote with the same `since`.
    pub fn decode(since: Tick, reader: &mut Reader<'_>) -> Result<Change, WireError> {
        Change::decode_after(Head::decode(since, reader)?, reader)
    }

    /// Reads the rest of a change that starts with `head`.
    #[inline]
    pub(crate) fn decode_after(head: Head, reader: &mut Reader<'_>) -> Result<Change, WireError> {
        let action = match head.code {
            button @ ..AXIS => Action::Toggle(1 << button),
            axis @ AXIS..PRESENCE => Action::Axis(axis - AXIS, reader.axis()?),
            code @ PRESENCE..TOGGLE_MANY => {
                Action::Presence(Presence::ALL[usize::from(code - PRESENCE)])
            }
            TOGGLE_MANY => Action::Toggle(reader.u32()?),
            COMMAND => Action::Command(Payload::read(reader)?),
            JOIN => Action::Join(Payload::read(reader)?),
            LAG => Action::Lag(reader.byte()?),
            _ => return Err(WireError::Invalid("kind of input change")),
        };
        Ok(Change { tick: head.tick, seat: head.seat, action })
    }
}

/// Appends the changes that take `seat` from holding `from` to holding `to` on `tick`.
pub fn push_control_changes(
    out: &mut Vec<Change>,
    tick: Tick,
    seat: Seat,
    from: Packed,
    to: Packed,
) {
    if from.buttons != to.buttons {
        out.push(Change { tick, seat, action: Action::Toggle(from.buttons ^ to.buttons) });
    }
    if from.axes != to.axes {
        for (index, (old, new)) in (0..).zip(from.axes.into_iter().zip(to.axes)) {
            if old != new {
                out.push(Change { tick, seat, action: Action::Axis(index, new) });
            }
        }
    }
}

impl Payload {
    /// The most bytes a payload holds.
    pub const MAX_BYTES: usize = 255;

    /// Packs `value`, unless it is too large or holds a float that is not finite.
    pub fn of(value: &impl Serialize) -> Result<Payload, StateError> {
        Payload::holding(value, Floats::Finite)
    }

    pub(crate) fn holding(value: &impl Serialize, floats: Floats) -> Result<Payload, StateError> {
        let mut bytes = Vec::new();
        floats.pack(value, &mut bytes)?;
        if bytes.len() > Self::MAX_BYTES {
            let size = bytes.len();
            let limit = Self::MAX_BYTES;
            return Err(StateError::new(format!("it packs to {size} bytes; the limit is {limit}")));
        }
        Ok(Payload(bytes.into()))
    }

    /// The value inside.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, StateError> {
        Floats::Finite.unpack(&self.0)
    }

    /// Appends the length and the bytes.
    pub fn encode(&self, out: &mut Vec<u8>) {
        out.push(self.0.len() as u8);
        out.extend_from_slice(&self.0);
    }

    /// Reads what [`encode`](Payload::encode) wrote.
    pub fn read(reader: &mut Reader<'_>) -> Result<Payload, WireError> {
        let length = reader.byte()?;
        Ok(Payload(reader.bytes(length.into())?.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_change_has_fixed_bytes() {
        let payload = Payload::of(&(1u8, -1i8)).unwrap();
        let cases: [(u32, Action, &[u8]); 8] = [
            (3, Action::Toggle(1 << 9), &[0x32, 9]),
            (14, Action::Toggle(0b101), &[0xe2, 44, 5]),
            (15, Action::Axis(7, -127), &[0xf2, 0, 39, 0x81]),
            (200, Action::Presence(Presence::Left), &[0xf2, 0xb9, 1, 43]),
            (0, Action::Presence(Presence::Absent), &[0x02, 42]),
            (0, Action::Command(payload.clone()), &[0x02, 45, 2, 2, 1]),
            (0, Action::Join(payload), &[0x02, 46, 2, 2, 1]),
            (0, Action::Lag(17), &[0x02, 47, 17]),
        ];
        for (gap, action, expected) in cases {
            let change = Change { tick: Tick(70_000 + gap), seat: Seat(2), action };
            let mut bytes = Vec::new();
            change.encode(Tick(70_000), &mut bytes);
            assert_eq!(bytes, expected);
            assert_eq!(Change::decode(Tick(70_000), &mut Reader::new(&bytes)), Ok(change));
        }
    }

    #[test]
    fn a_seat_past_the_sixteenth_takes_no_more_bytes() {
        let change = Change { tick: Tick(3), seat: Seat(0x2b), action: Action::Toggle(1 << 9) };
        let mut bytes = Vec::new();
        change.encode(Tick(0), &mut bytes);
        assert_eq!(bytes, [0x3b, 0x89]);
    }

    #[test]
    fn an_oversized_payload_names_the_limit() {
        let error = Payload::of(&vec![0u8; 300]).unwrap_err();
        assert_eq!(error.to_string(), "it packs to 302 bytes; the limit is 255");
    }
}
