use tickwright_core::internal::{Packed, Payload, Reader, WireError, put_varint};
use tickwright_core::{Controls, Tick};

pub(crate) const MAX_DESYNC_FIELDS: u8 = 12;
pub(crate) const MAX_DESYNC_FIELD_BYTES: u8 = 200;

/// One part of a message from a client. A message is one or more parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Up {
    /// Still here, and still holding the same.
    Heartbeat {
        ping_ms: u32,
    },
    /// Hold these controls from this tick on.
    Controls(Tick, Packed),
    Command(Tick, Payload),
    /// A hash did not match: send the whole state.
    Resync,
    /// Play again, with these options from now on if there are any.
    Rematch(Option<Payload>),
    Leave,
    /// What differed from the state that answered a `Resync`.
    Desync(Tick, Vec<String>),
}

impl Up {
    pub(crate) fn encode<C: Controls>(&self, out: &mut Vec<u8>) {
        let mut start = |kind: u8, number: u32| {
            out.push(kind);
            put_varint(out, number.into());
        };
        match self {
            Up::Heartbeat { ping_ms } => start(1, *ping_ms),
            Up::Controls(tick, controls) => {
                start(2, tick.0);
                put_varint(out, controls.buttons.into());
                out.extend(controls.axes[..C::AXES.len()].iter().map(|&axis| axis as u8));
            }
            Up::Command(tick, payload) => {
                start(3, tick.0);
                payload.encode(out);
            }
            Up::Resync => out.push(4),
            Up::Rematch(None) => out.push(5),
            Up::Rematch(Some(options)) => {
                out.push(8);
                options.encode(out);
            }
            Up::Leave => out.push(6),
            Up::Desync(tick, fields) => {
                start(7, tick.0);
                out.push(fields.len() as u8);
                for field in fields {
                    out.push(field.len() as u8);
                    out.extend_from_slice(field.as_bytes());
                }
            }
        }
    }

    #[inline]
    pub(crate) fn decode<C: Controls>(reader: &mut Reader<'_>) -> Result<Up, WireError> {
        Ok(match reader.byte()? {
            1 => Up::Heartbeat { ping_ms: reader.u32()? },
            2 => Up::Controls(Tick(reader.u32()?), read_controls::<C>(reader)?),
            3 => Up::Command(Tick(reader.u32()?), Payload::read(reader)?),
            4 => Up::Resync,
            5 => Up::Rematch(None),
            6 => Up::Leave,
            7 => Up::Desync(Tick(reader.u32()?), read_fields(reader)?),
            8 => Up::Rematch(Some(Payload::read(reader)?)),
            _ => return Err(WireError::Invalid("kind of message")),
        })
    }
}

fn read_controls<C: Controls>(reader: &mut Reader<'_>) -> Result<Packed, WireError> {
    let mut controls = Packed::of_buttons(reader.u32()?);
    if u64::from(controls.buttons) >> C::BUTTONS.len() != 0 {
        return Err(WireError::Invalid("button"));
    }
    for axis in &mut controls.axes[..C::AXES.len()] {
        *axis = reader.axis()?;
    }
    Ok(controls)
}

fn read_fields(reader: &mut Reader<'_>) -> Result<Vec<String>, WireError> {
    const BAD: WireError = WireError::Invalid("desync report");
    let count = Some(reader.byte()?).filter(|&count| count <= MAX_DESYNC_FIELDS).ok_or(BAD)?;
    let field = |_| {
        let length = Some(reader.byte()?).filter(|&n| n <= MAX_DESYNC_FIELD_BYTES).ok_or(BAD)?;
        String::from_utf8(reader.bytes(length.into())?.to_vec()).map_err(|_| BAD)
    };
    (0..count).map(field).collect()
}
