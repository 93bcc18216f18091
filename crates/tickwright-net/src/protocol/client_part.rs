//! What a client sends.

use tickwright_core::internal::{Packed, Payload, Reader, WireError, put_varint};
use tickwright_core::{Controls, Tick};

use super::Capabilities;
use super::growth::OPTIONAL_KINDS;

pub(crate) const MAX_DESYNC_FIELDS: u8 = 12;
pub(crate) const MAX_DESYNC_FIELD_BYTES: u8 = 200;

/// The longest round trip that a heartbeat can report. Any greater number makes it a hello.
pub(crate) const MAX_PING_MS: u32 = HELLO_BIT - 1;

const HEARTBEAT: u8 = 1;
const CONTROLS: u8 = 2;
const COMMAND: u8 = 3;
const RESYNC: u8 = 4;
const REMATCH: u8 = 5;
const LEAVE: u8 = 6;
const DESYNC_REPORT: u8 = 7;
const REMATCH_WITH_OPTIONS: u8 = 8;
const LAG: u8 = 9;

/// Marks the number in a heartbeat as a set of capabilities.
const HELLO_BIT: u32 = 1 << 31;

/// One part of a message from a client. A message is one or more parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClientPart {
    /// The client is still there, and still holds the same controls.
    Heartbeat { ping_ms: u32 },
    /// The client says what it can do. This is written as a heartbeat, because a room of the first
    /// release closes the connection on a kind that it does not know. Such a room takes the number
    /// for a round trip, so a real heartbeat must follow in the same message.
    Hello(Capabilities),
    /// The player holds these controls from this tick on.
    Controls(Tick, Packed),
    /// The player gives this command on this tick.
    Command(Tick, Payload),
    /// What the player does on this tick, they do looking at the match this many ticks before it.
    Lag(Tick, u8),
    /// A hash did not match, so the client asks for the whole state.
    Resync,
    /// The player asks to play again, and brings these options from then on if there are any.
    Rematch(Option<Payload>),
    /// The player gives the seat up.
    Leave,
    /// These fields differed from the state that answered a `Resync`.
    DesyncReport(Tick, Vec<String>),
}

impl ClientPart {
    pub(crate) fn encode<C: Controls>(&self, out: &mut Vec<u8>) {
        match self {
            ClientPart::Heartbeat { ping_ms } => {
                debug_assert!(*ping_ms <= MAX_PING_MS);
                out.push(HEARTBEAT);
                put_varint(out, (*ping_ms).into());
            }
            ClientPart::Hello(capabilities) => {
                out.push(HEARTBEAT);
                put_varint(out, (HELLO_BIT | capabilities.0).into());
            }
            ClientPart::Controls(tick, controls) => {
                out.push(CONTROLS);
                put_varint(out, tick.0.into());
                put_varint(out, controls.buttons.into());
                out.extend(controls.axes[..C::AXES.len()].iter().map(|&axis| axis as u8));
            }
            ClientPart::Command(tick, payload) => {
                out.push(COMMAND);
                put_varint(out, tick.0.into());
                payload.encode(out);
            }
            ClientPart::Lag(tick, ticks) => {
                out.push(LAG);
                put_varint(out, tick.0.into());
                out.push(*ticks);
            }
            ClientPart::Resync => out.push(RESYNC),
            ClientPart::Rematch(None) => out.push(REMATCH),
            ClientPart::Rematch(Some(options)) => {
                out.push(REMATCH_WITH_OPTIONS);
                options.encode(out);
            }
            ClientPart::Leave => out.push(LEAVE),
            ClientPart::DesyncReport(tick, fields) => {
                out.push(DESYNC_REPORT);
                put_varint(out, tick.0.into());
                put_desync_fields(fields, out);
            }
        }
    }

    /// Reads the next part from a client that has announced the capabilities `sender`. Gives
    /// `None` for an optional part that was skipped.
    #[inline]
    pub(crate) fn decode<C: Controls>(
        reader: &mut Reader<'_>,
        sender: Capabilities,
    ) -> Result<Option<ClientPart>, WireError> {
        let part = match reader.byte()? {
            HEARTBEAT => match reader.u32()? {
                ping_ms @ ..=MAX_PING_MS => ClientPart::Heartbeat { ping_ms },
                bits => ClientPart::Hello(Capabilities(bits & !HELLO_BIT)),
            },
            CONTROLS => ClientPart::Controls(Tick(reader.u32()?), read_controls::<C>(reader)?),
            COMMAND => ClientPart::Command(Tick(reader.u32()?), Payload::read(reader)?),
            LAG => ClientPart::Lag(Tick(reader.u32()?), reader.byte()?),
            RESYNC => ClientPart::Resync,
            REMATCH => ClientPart::Rematch(None),
            REMATCH_WITH_OPTIONS => ClientPart::Rematch(Some(Payload::read(reader)?)),
            LEAVE => ClientPart::Leave,
            DESYNC_REPORT => {
                ClientPart::DesyncReport(Tick(reader.u32()?), read_desync_fields(reader)?)
            }
            // A client that has not said hello knows of no optional kinds, so from it one is noise.
            kind if OPTIONAL_KINDS.contains(&kind) && sender.skips_optional_kinds() => {
                reader.sized()?;
                return Ok(None);
            }
            _ => return Err(WireError::Invalid("kind of message")),
        };
        Ok(Some(part))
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

fn put_desync_fields(fields: &[String], out: &mut Vec<u8>) {
    debug_assert!(fields.len() <= MAX_DESYNC_FIELDS.into());
    out.push(fields.len() as u8);
    for field in fields {
        debug_assert!(field.len() <= MAX_DESYNC_FIELD_BYTES.into());
        out.push(field.len() as u8);
        out.extend_from_slice(field.as_bytes());
    }
}

fn read_desync_fields(reader: &mut Reader<'_>) -> Result<Vec<String>, WireError> {
    const INVALID: WireError = WireError::Invalid("desync report");
    let count = reader.byte()?;
    if count > MAX_DESYNC_FIELDS {
        return Err(INVALID);
    }
    let mut fields = Vec::new();
    for _ in 0..count {
        let length = reader.byte()?;
        if length > MAX_DESYNC_FIELD_BYTES {
            return Err(INVALID);
        }
        let text = str::from_utf8(reader.bytes(length.into())?).map_err(|_| INVALID)?;
        fields.push(text.to_owned());
    }
    Ok(fields)
}
