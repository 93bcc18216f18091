//! A record's bytes: its kind, its match, its length and its body.

use tickwright_core::internal::{Reader, Recorder, WireError, put_sized, put_varint};

use crate::{MatchId, RoomId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The room's settings and seats. It opens the match, and closes the one before.
    Room = 1,
    /// More of the replay: finished chunks to append, and an unfinished one that replaces the last.
    Play,
    /// The rest of the replay.
    End,
    /// The match is stored. The body says whether its replay verified.
    Stored,
    /// The room is gone.
    Closed,
    /// Who played each seat. It follows a `Room` record whose seats do not tell.
    Players,
}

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

pub(super) fn take_record<'a>(
    reader: &mut Reader<'a>,
) -> Result<(Kind, MatchId, &'a [u8]), WireError> {
    let code = reader.byte()?;
    let kinds = [Kind::Room, Kind::Play, Kind::End, Kind::Stored, Kind::Closed, Kind::Players];
    let kind =
        kinds.into_iter().find(|kind| *kind as u8 == code).ok_or(WireError::Invalid("kind"))?;
    let id = MatchId { room: RoomId(u64::from_le_bytes(reader.array()?)), number: reader.u32()? };
    Ok((kind, id, reader.sized()?))
}

/// Appends a `Play` record of all that `recorder` has not yet handed over.
pub(crate) fn put_play(out: &mut Vec<u8>, id: MatchId, recorder: &mut Recorder) {
    put_record(out, Kind::Play, id, |body| {
        put_sized(body, |sealed| recorder.take_sealed(sealed));
        recorder.peek_open(body);
    });
}

/// The finished and the unfinished chunks of a `Play` record.
pub(super) fn split_play(body: &[u8]) -> Result<(&[u8], &[u8]), WireError> {
    let mut reader = Reader::new(body);
    Ok((reader.sized()?, reader.rest()))
}
