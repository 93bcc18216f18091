use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Names a room, as 16 hexadecimal digits. Whoever knows it may watch, so a host draws it at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u64);

/// Names one match of a room, such as `00c0ffee00c0ffee-2` for its first rematch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MatchId {
    /// The room that the match was played in.
    pub room: RoomId,
    /// The match's number in its room, counted from 1.
    pub number: u32,
}

/// A host's name for one connection to a room. No two open connections may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PeerId(pub usize);

/// A hash of a seat's ticket. A room never sees the ticket itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TicketHash(pub [u8; 32]);

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for RoomId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<RoomId, Self::Err> {
        const INVALID: &str = "not a room id";
        let id = RoomId(u64::from_str_radix(text, 16).map_err(|_| INVALID)?);
        // An id has one spelling, so capitals and missing zeros are refused.
        if id.to_string() == text { Ok(id) } else { Err(INVALID) }
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.room, self.number)
    }
}

impl FromStr for MatchId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<MatchId, Self::Err> {
        const INVALID: &str = "not a match id";
        let (room, number) = text.split_once('-').ok_or(INVALID)?;
        let room = room.parse().map_err(|_| INVALID)?;
        let number = number.parse().map_err(|_| INVALID)?;
        let id = MatchId { room, number };
        if id.to_string() == text { Ok(id) } else { Err(INVALID) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_has_exactly_one_spelling() {
        let id = MatchId { room: RoomId(0xc0ffee), number: 2 };
        assert_eq!("0000000000c0ffee-2".parse(), Ok(id));
        for other in ["c0ffee-2", "0000000000C0FFEE-2", "0000000000c0ffee-02", "../x", ""] {
            assert!(other.parse::<MatchId>().is_err(), "{other}");
        }
    }
}
