//! The parts of a status that the first release of the protocol has no place for.

use tickwright_core::internal::{Reader, WireError, put_sized, put_varint};

use super::{Forfeit, RoomStatus};

const RANKED: u8 = 1;
const HAS_REFUSAL: u8 = 2;
const HAS_DELAY: u8 = 4;
const HAS_TEAMS: u8 = 8;

/// What goes ahead of a status, in an optional message, and belongs to that status alone. The
/// default is what a status with none ahead of it means.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct StatusDetails {
    ranked: bool,
    /// This is empty if nobody forfeited.
    forfeits: Vec<Option<Forfeit>>,
    rematch_refusal: Option<String>,
    delay_seconds: u32,
    teams: u8,
}

impl StatusDetails {
    /// The details of `status`, unless it has none worth sending.
    pub(crate) fn of(status: &RoomStatus) -> Option<StatusDetails> {
        let mut details = StatusDetails {
            ranked: status.ranked,
            forfeits: Vec::new(),
            rematch_refusal: status.rematch_refusal.clone(),
            delay_seconds: status.delay_seconds,
            teams: status.teams,
        };
        if let Some(result) = &status.result
            && result.forfeits.iter().any(Option::is_some)
        {
            details.forfeits = result.forfeits.clone();
        }
        (details != StatusDetails::default()).then_some(details)
    }

    pub(crate) fn add_to(self, status: &mut RoomStatus) {
        status.ranked = self.ranked;
        status.rematch_refusal = self.rematch_refusal;
        status.delay_seconds = self.delay_seconds;
        status.teams = self.teams;
        if let Some(result) = &mut status.result {
            for (forfeit, sent) in result.forfeits.iter_mut().zip(self.forfeits) {
                *forfeit = sent;
            }
        }
    }

    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        let ranked = if self.ranked { RANKED } else { 0 };
        let has_refusal = if self.rematch_refusal.is_some() { HAS_REFUSAL } else { 0 };
        let has_delay = if self.delay_seconds > 0 { HAS_DELAY } else { 0 };
        let has_teams = if self.teams > 0 { HAS_TEAMS } else { 0 };
        out.push(ranked | has_refusal | has_delay | has_teams);
        put_sized(out, |out| out.extend(self.forfeits.iter().copied().map(forfeit_to_byte)));
        if let Some(refusal) = &self.rematch_refusal {
            put_sized(out, |out| out.extend_from_slice(refusal.as_bytes()));
        }
        if self.delay_seconds > 0 {
            put_varint(out, self.delay_seconds.into());
        }
        if self.teams > 0 {
            out.push(self.teams);
        }
    }

    /// Reads what this release knows of, and leaves whatever a later one has added after it.
    pub(super) fn decode(reader: &mut Reader<'_>) -> Result<StatusDetails, WireError> {
        let flags = reader.byte()?;
        let forfeits = reader.sized()?.iter().copied().map(forfeit_from_byte).collect();
        let mut rematch_refusal = None;
        if flags & HAS_REFUSAL != 0 {
            rematch_refusal = Some(String::from_utf8_lossy(reader.sized()?).into_owned());
        }
        let delay_seconds = if flags & HAS_DELAY != 0 { reader.u32()? } else { 0 };
        let teams = if flags & HAS_TEAMS != 0 { reader.byte()? } else { 0 };
        let ranked = flags & RANKED != 0;
        Ok(StatusDetails { ranked, forfeits, rematch_refusal, delay_seconds, teams })
    }
}

fn forfeit_to_byte(forfeit: Option<Forfeit>) -> u8 {
    match forfeit {
        None => 0,
        Some(Forfeit::Left) => 1,
        Some(Forfeit::CutOff) => 2,
    }
}

/// A kind of forfeit that a later release has added is taken for leaving.
fn forfeit_from_byte(byte: u8) -> Option<Forfeit> {
    match byte {
        0 => None,
        2 => Some(Forfeit::CutOff),
        _ => Some(Forfeit::Left),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn details_keep_their_bytes_and_may_be_followed_by_more() {
        let details = StatusDetails {
            ranked: true,
            forfeits: vec![None, Some(Forfeit::Left), Some(Forfeit::CutOff)],
            rematch_refusal: Some("no".into()),
            delay_seconds: 0,
            teams: 0,
        };
        let mut bytes = Vec::new();
        details.encode(&mut bytes);
        assert_eq!(bytes, [3, 3, 0, 1, 2, 2, b'n', b'o']);

        let details = StatusDetails { delay_seconds: 10, ..details };
        bytes.clear();
        details.encode(&mut bytes);
        assert_eq!(bytes, [7, 3, 0, 1, 2, 2, b'n', b'o', 10]);

        let details = StatusDetails { teams: 2, ..details };
        bytes.clear();
        details.encode(&mut bytes);
        assert_eq!(bytes, [15, 3, 0, 1, 2, 2, b'n', b'o', 10, 2]);

        bytes[0] |= 0x10;
        bytes.push(0xff);
        assert_eq!(StatusDetails::decode(&mut Reader::new(&bytes)), Ok(details));
    }
}
