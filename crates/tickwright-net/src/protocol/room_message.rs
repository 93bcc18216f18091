//! What a room sends, in the kinds that a client must understand.

use tickwright_core::Tick;
use tickwright_core::internal::{Reader, WireError, pack, put_varint, unpack};

use super::growth::OPTIONAL_KINDS;
use super::wire::WireStatus;
use super::{RoomStatus, SeatChanges};

const IDLE: u8 = 0;
const STATUS: u8 = 1;
const SIMULATION: u8 = 2;
const VIEW: u8 = 3;
// The next two kinds are those of pieces.
const SEAT_CHANGES: u8 = 6;

/// The first byte of an update has this bit. Its other bits belong to the header.
const UPDATE: u8 = 0x80;
const HAS_ACK: u8 = 0x40;
const HAS_TIMING: u8 = 0x20;
const HAS_HASH: u8 = 0x10;
const TICKS_MASK: u8 = 0x0f;
/// This number of ticks in the first byte says that the rest of them follow as a varint.
const MANY_TICKS: u32 = TICKS_MASK as u32;

/// The start of a message from the room. A state or an update is followed by its body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RoomMessage {
    /// The room is still there.
    Idle,
    /// The room's status has changed, or the client is new.
    Status(Box<RoomStatus>),
    /// Changes the last status. Only a room of more than 16 seats sends it.
    SeatChanges(Box<SeatChanges>),
    /// Starts the `inputs` feed. The body is the whole simulation, as a delta from nothing.
    Simulation,
    /// Starts the `snapshots` feed. The body is the view, as a delta from nothing.
    View { tick: Tick, interval_ticks: u32 },
    /// Makes more ticks final. On `inputs` the body is their input changes. On `snapshots` it is a
    /// delta of the view, and then events.
    Update(UpdateHeader),
}

/// The fields that an update has on both feeds. Each *age* is a number of ticks, counted back from
/// the tick that the update reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UpdateHeader {
    /// How many more ticks are final.
    pub(crate) ticks: u32,
    /// The age of the newest of the client's own changes that has been applied in full.
    pub(crate) ack_age: Option<u32>,
    pub(crate) timing: Option<Timing>,
    /// The low bits of the state's hash at the last whole second.
    pub(crate) hash: Option<u32>,
}

/// When the client's newest message arrived, from which it knows how early its inputs are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    /// The message's number on this connection, counted from 1 and wrapping.
    pub(crate) message: u8,
    /// The age of the first tick that the message was in time for.
    pub(crate) age: u32,
}

impl RoomMessage {
    #[inline]
    pub(crate) fn encode(self, out: &mut Vec<u8>) {
        match self {
            RoomMessage::Idle => out.push(IDLE),
            RoomMessage::Status(status) => {
                out.push(STATUS);
                let status = WireStatus::from(*status);
                pack(&status, out).expect("a status holds only integers and text");
            }
            RoomMessage::SeatChanges(changes) => {
                out.push(SEAT_CHANGES);
                pack(&changes, out).expect("a status holds only integers and text");
            }
            RoomMessage::Simulation => out.push(SIMULATION),
            RoomMessage::View { tick, interval_ticks } => {
                out.push(VIEW);
                put_varint(out, tick.0.into());
                put_varint(out, interval_ticks.into());
            }
            RoomMessage::Update(header) => header.encode(out),
        }
    }

    /// Reads the start of a message. Gives `None` for an optional message, all of which is skipped.
    pub(crate) fn decode(reader: &mut Reader<'_>) -> Result<Option<RoomMessage>, WireError> {
        let message = match reader.byte()? {
            IDLE => RoomMessage::Idle,
            STATUS => {
                let status: WireStatus =
                    unpack(take_rest(reader)?).map_err(|_| WireError::Invalid("room status"))?;
                RoomMessage::Status(Box::new(status.into()))
            }
            SEAT_CHANGES => RoomMessage::SeatChanges(
                unpack(take_rest(reader)?).map_err(|_| WireError::Invalid("change of seats"))?,
            ),
            SIMULATION => RoomMessage::Simulation,
            VIEW => RoomMessage::View { tick: Tick(reader.u32()?), interval_ticks: reader.u32()? },
            first @ UPDATE.. => RoomMessage::Update(UpdateHeader::decode(first, reader)?),
            kind if OPTIONAL_KINDS.contains(&kind) => {
                take_rest(reader)?;
                return Ok(None);
            }
            _ => return Err(WireError::Invalid("kind of message")),
        };
        Ok(Some(message))
    }
}

impl UpdateHeader {
    fn encode(&self, out: &mut Vec<u8>) {
        let flag = |is_present: bool, bit: u8| if is_present { bit } else { 0 };
        let flags = flag(self.ack_age.is_some(), HAS_ACK)
            | flag(self.timing.is_some(), HAS_TIMING)
            | flag(self.hash.is_some(), HAS_HASH);
        out.push(UPDATE | flags | self.ticks.min(MANY_TICKS) as u8);
        if let Some(rest) = self.ticks.checked_sub(MANY_TICKS) {
            put_varint(out, rest.into());
        }
        if let Some(age) = self.ack_age {
            put_varint(out, age.into());
        }
        if let Some(timing) = self.timing {
            out.push(timing.message);
            put_varint(out, timing.age.into());
        }
        if let Some(hash) = self.hash {
            out.extend(hash.to_le_bytes());
        }
    }

    fn decode(first: u8, reader: &mut Reader<'_>) -> Result<UpdateHeader, WireError> {
        let mut header = UpdateHeader { ticks: (first & TICKS_MASK).into(), ..Self::default() };
        if header.ticks == MANY_TICKS {
            let ticks = MANY_TICKS.checked_add(reader.u32()?);
            header.ticks = ticks.ok_or(WireError::Invalid("number of ticks"))?;
        }
        if first & HAS_ACK != 0 {
            header.ack_age = Some(reader.u32()?);
        }
        if first & HAS_TIMING != 0 {
            header.timing = Some(Timing { message: reader.byte()?, age: reader.u32()? });
        }
        if first & HAS_HASH != 0 {
            header.hash = Some(u32::from_le_bytes(reader.array()?));
        }
        Ok(header)
    }
}

/// The tick that has this `age` in an update that reaches tick `reached`.
pub(crate) fn tick_of_age(reached: Tick, age: u32) -> Result<Tick, WireError> {
    reached.0.checked_sub(age).map(Tick).ok_or(WireError::Invalid("age"))
}

fn take_rest<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8], WireError> {
    reader.bytes(reader.rest().len())
}
