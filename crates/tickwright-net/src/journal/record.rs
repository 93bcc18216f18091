//! A record's bytes: its kind, its match, its length and its body.

use tickwright_core::internal::{Reader, Recorder, WireError, put_sized, put_varint};

use super::{Participant, SavedRoom, stored};
use crate::{MatchId, RoomId};

/// Kinds from this one up are left for later releases to add what a reader can do without. Any
/// other unknown kind is an error.
const FIRST_SKIPPABLE_KIND: u8 = 128;

/// What a record says. Each value is the record's first byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The room's settings and seats. It opens the match, and closes the one before.
    Room = 1,
    /// More of the replay: finished chunks to append, and an unfinished one that replaces the last.
    Play = 2,
    /// The rest of the replay.
    End = 3,
    /// The match is stored. The body says whether its replay verified.
    Stored = 4,
    /// The room is gone.
    Closed = 5,
    /// Who played each seat. It follows a `Room` record whose seats do not tell.
    Players = 6,
    /// The state at a recent tick, which replaces the last. The first release skips it.
    Checkpoint = 128,
}

/// The body of a record that has been read. There is a variant for each [`Kind`].
pub(super) enum Record<'a> {
    Room(SavedRoom),
    Play { sealed: &'a [u8], open: &'a [u8] },
    End(&'a [u8]),
    Stored { verified: bool },
    Closed,
    Players(Vec<Option<Participant>>),
    Checkpoint(&'a [u8]),
}

/// Appends a record about match `id`, whose body is what `body` writes.
#[inline]
pub(crate) fn put_record(
    out: &mut Vec<u8>,
    kind: Kind,
    id: MatchId,
    body: impl FnOnce(&mut Vec<u8>),
) {
    out.push(kind as u8);
    out.extend(id.room.0.to_le_bytes());
    put_varint(out, id.number.into());
    put_sized(out, body);
}

/// Appends a `Play` record of all that `recorder` has not yet handed over.
pub(crate) fn put_play(out: &mut Vec<u8>, id: MatchId, recorder: &mut Recorder) {
    put_record(out, Kind::Play, id, |body| {
        put_sized(body, |sealed| recorder.take_sealed(sealed));
        recorder.peek_open(body);
    });
}

/// Reads the next record and the match that it is about, or `None` for one that is to be skipped.
pub(super) fn take_record<'a>(
    reader: &mut Reader<'a>,
) -> Result<Option<(MatchId, Record<'a>)>, WireError> {
    let (code, id, body) = take_framing(reader)?;
    Ok(read_body(code, body)?.map(|record| (id, record)))
}

/// Reads the next record's kind, match and body, without looking into them.
pub(super) fn take_framing<'a>(
    reader: &mut Reader<'a>,
) -> Result<(u8, MatchId, &'a [u8]), WireError> {
    let code = reader.byte()?;
    let room = RoomId(u64::from_le_bytes(reader.array()?));
    let number = reader.u32()?;
    Ok((code, MatchId { room, number }, reader.sized()?))
}

/// Reads the body of a record of the kind `code`, or gives `None` if that is to be skipped.
pub(super) fn read_body(code: u8, body: &[u8]) -> Result<Option<Record<'_>>, WireError> {
    use Kind::*;
    let kinds = [Room, Play, End, Stored, Closed, Players, Checkpoint];
    match kinds.into_iter().find(|kind| *kind as u8 == code) {
        Some(kind) => read_known_body(kind, body).map(Some),
        None if code >= FIRST_SKIPPABLE_KIND => Ok(None),
        None => Err(WireError::Invalid("kind")),
    }
}

fn read_known_body(kind: Kind, body: &[u8]) -> Result<Record<'_>, WireError> {
    match (kind, body) {
        (Kind::Room, _) => stored::read_room(body).map(Record::Room),
        (Kind::Play, _) => {
            let mut reader = Reader::new(body);
            let sealed = reader.sized()?;
            Ok(Record::Play { sealed, open: reader.rest() })
        }
        (Kind::End, _) => Ok(Record::End(body)),
        (Kind::Stored, [0]) => Ok(Record::Stored { verified: false }),
        (Kind::Stored, [1]) => Ok(Record::Stored { verified: true }),
        (Kind::Closed, []) => Ok(Record::Closed),
        (Kind::Stored | Kind::Closed, _) => Err(WireError::Invalid("body")),
        (Kind::Players, _) => stored::read_players(body).map(Record::Players),
        (Kind::Checkpoint, _) => Ok(Record::Checkpoint(body)),
    }
}
