use tickwright_core::Tick;
use tickwright_core::internal::{Reader, WireError, pack, put_varint, unpack};

use super::RoomStatus;

/// The start of a message from the room. A state or an update is followed by its body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Down {
    /// Still here.
    Idle,
    Status(Box<RoomStatus>),
    /// Starts the `inputs` feed. The body is the whole simulation, as a delta from nothing.
    Simulation,
    /// Starts the `snapshots` feed. The body is the view, as a delta from nothing.
    View {
        tick: Tick,
        interval_ticks: u32,
    },
    /// On `inputs` the body is input changes; on `snapshots`, a delta and then events.
    Update(UpdateHeader),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UpdateHeader {
    /// How many more ticks are final. The ages below count back from the tick that this reaches.
    pub(crate) ticks: u32,
    /// The age of the newest of the client's own changes that has been applied in full.
    pub(crate) settled_age: Option<u32>,
    pub(crate) timing: Option<Timing>,
    /// The low bits of the state's hash at the last whole second.
    pub(crate) hash: Option<u32>,
}

/// When the client's newest message arrived, from which it knows how early its inputs are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    /// The message's number on this socket, counted from 1 and wrapping.
    pub(crate) message: u8,
    /// The age of the first tick that it was in time for.
    pub(crate) age: u32,
}

const UPDATE: u8 = 0x80;
const HAS_SETTLED: u8 = 0x40;
const HAS_TIMING: u8 = 0x20;
const HAS_HASH: u8 = 0x10;
/// The low bits of an update's first byte hold `ticks`; this value says the rest is a varint.
const MANY_TICKS: u32 = 15;

impl Down {
    #[inline]
    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Down::Idle => out.push(0),
            Down::Status(status) => {
                out.push(1);
                pack(status, out).expect("a status holds only integers and text");
            }
            Down::Simulation => out.push(2),
            Down::View { tick, interval_ticks } => {
                out.push(3);
                put_varint(out, tick.0.into());
                put_varint(out, (*interval_ticks).into());
            }
            Down::Update(header) => header.encode(out),
        }
    }

    pub(crate) fn decode(reader: &mut Reader<'_>) -> Result<Down, WireError> {
        Ok(match reader.byte()? {
            0 => Down::Idle,
            1 => {
                let status = unpack(reader.bytes(reader.rest().len())?);
                Down::Status(status.map_err(|_| WireError::Invalid("room status"))?)
            }
            2 => Down::Simulation,
            3 => Down::View { tick: Tick(reader.u32()?), interval_ticks: reader.u32()? },
            first @ UPDATE.. => Down::Update(UpdateHeader::decode(first, reader)?),
            _ => return Err(WireError::Invalid("kind of message")),
        })
    }
}

impl UpdateHeader {
    fn encode(&self, out: &mut Vec<u8>) {
        let flag = |present: bool, bit: u8| if present { bit } else { 0 };
        let flags = flag(self.settled_age.is_some(), HAS_SETTLED)
            | flag(self.timing.is_some(), HAS_TIMING)
            | flag(self.hash.is_some(), HAS_HASH);
        out.push(UPDATE | flags | self.ticks.min(MANY_TICKS) as u8);
        if let Some(rest) = self.ticks.checked_sub(MANY_TICKS) {
            put_varint(out, rest.into());
        }
        if let Some(age) = self.settled_age {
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
        let mut header = UpdateHeader { ticks: u32::from(first) & 15, ..UpdateHeader::default() };
        if header.ticks == MANY_TICKS {
            header.ticks = MANY_TICKS.saturating_add(reader.u32()?);
        }
        if first & HAS_SETTLED != 0 {
            header.settled_age = Some(reader.u32()?);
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
