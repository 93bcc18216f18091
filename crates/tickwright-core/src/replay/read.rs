//! Parsing a replay from anyone's bytes.

use super::chunk::{self, Chunk};
use super::header::Header;
use super::recorder::ENDINGS;
use super::sticks::Sticks;
use super::version::Version;
use super::{Bookmark, Replay, ReplayError, Span};
use crate::change::{Action, Change, Head, STICKS};
use crate::wire::{Reader, WireError};
use crate::{Ending, Outcome, Standing, Tick};

/// A span's changes are read all at once. This is twice what they take if 64 bots each give the longest
/// command 240 times a second.
const MAX_CHANGES_BYTES: usize = 8 << 20;
const BAD_CHECKSUM: &str = "its checksum does not match";

/// Reads on past a bad checksum, noting it, so that verifying can still find where play diverges.
pub(super) fn leniently(bytes: Vec<u8>) -> Result<Replay, ReplayError> {
    let (mut replay, header) = read_header(bytes)?;
    replay.read_chunks(header.end, header.checksum);
    Ok(replay)
}

/// Reads the header and what follows `bookmark`. One span with no changes stands in for the rest.
pub(super) fn from_bookmark(bytes: Vec<u8>, bookmark: Bookmark) -> Option<Replay> {
    let Bookmark { offset, checksum, tick } = bookmark;
    let (mut replay, header) = read_header(bytes).ok()?;
    let before = replay.bytes.get(..offset).filter(|_| offset >= header.end)?;
    if chunk::last_checksum(before) != checksum {
        return None;
    }
    replay.spans.push(Span { ticks: Tick(0)..tick, hash: Some(0), offset, changes: 0..0 });
    replay.read_chunks(offset, checksum);
    replay.damage.is_none().then_some(replay)
}

/// Gives a replay with no ticks yet, and its header's chunk.
fn read_header(bytes: Vec<u8>) -> Result<(Replay, Chunk), ReplayError> {
    let version = read_version(&bytes)?;
    let first = chunk::PREAMBLE_BYTES;
    let damaged = |why: String| ReplayError::Damaged(first, why);
    let last = chunk::take(&bytes, first, version.0.into()).map_err(|error| match error {
        WireError::Truncated => ReplayError::CutShort,
        invalid => damaged(invalid.to_string()),
    })?;
    if last.kind != chunk::HEADER || !last.intact {
        return Err(damaged(BAD_CHECKSUM.into()));
    }
    let header = Header::decode(version, &bytes[last.body.clone()])
        .map_err(|error| damaged(error.to_string()))?;
    Ok((Replay { bytes, header, spans: Vec::new(), end: None, damage: None }, last))
}

/// Checks the size and the magic, and returns the version if this release reads it.
fn read_version(bytes: &[u8]) -> Result<Version, ReplayError> {
    let version = bytes.strip_prefix(&chunk::MAGIC).and_then(<[u8]>::first_chunk);
    let version = version.copied().map(u16::from_le_bytes);
    if bytes.len() > Version(version.unwrap_or(1)).max_bytes() {
        return Err(ReplayError::TooLarge);
    }
    match version {
        None if !bytes.is_empty() && chunk::MAGIC.iter().zip(bytes).all(|(a, b)| a == b) => {
            Err(ReplayError::CutShort)
        }
        None | Some(0) => Err(ReplayError::NotAReplay),
        Some(version @ 1..=Replay::VERSION) => Ok(Version(version)),
        Some(newer) => Err(ReplayError::NewerVersion(newer)),
    }
}

impl Replay {
    /// Reads the chunks from `start` on, the first of which follows one with this `checksum`.
    fn read_chunks(&mut self, mut start: usize, mut checksum: u32) {
        while start < self.bytes.len() {
            match self.read_chunk(start, checksum) {
                Ok(Some(chunk)) => {
                    start = chunk.end;
                    checksum = chunk.checksum;
                }
                Ok(None) => self.bytes.truncate(start),
                Err(error) => return self.note_damage(start, error.to_string()),
            }
        }
    }

    /// Reads and adds the chunk at `start`, or returns `None` if the file ends within it.
    fn read_chunk(&mut self, start: usize, seed: u32) -> Result<Option<Chunk>, WireError> {
        if self.end.is_some() {
            return Err(WireError::Invalid("ending"));
        }
        let chunk = match chunk::take(&self.bytes, start, seed) {
            Err(WireError::Truncated) => return Ok(None),
            taken => taken?,
        };
        if !chunk.intact {
            self.note_damage(start, BAD_CHECKSUM.into());
        }
        self.add(&chunk)?;
        Ok(Some(chunk))
    }

    /// Notes damage in the chunk at `start`, unless some was found before it.
    fn note_damage(&mut self, start: usize, why: String) {
        self.damage.get_or_insert(ReplayError::Damaged(start, why));
    }

    fn add(&mut self, chunk: &Chunk) -> Result<(), WireError> {
        let body = Reader::new(&self.bytes[chunk.body.clone()]);
        match chunk.kind {
            chunk::PLAY | chunk::UNHASHED_PLAY => self.spans.push(self.read_span(chunk, body)?),
            chunk::END => self.end = Some(self.read_end(body)?),
            kind if chunk::SKIPPABLE.contains(&kind) => {}
            _ => return Err(WireError::Invalid("kind of chunk")),
        }
        Ok(())
    }

    fn read_span(&self, chunk: &Chunk, mut body: Reader<'_>) -> Result<Span, WireError> {
        let start = Tick(self.ticks());
        let length = u32::from(body.byte()?);
        let follows_a_hash = self.spans.last().is_none_or(|span| span.hash.is_some());
        let is_valid = follows_a_hash && (1..=self.tick_rate()).contains(&length);
        let end = match start.0.checked_add(length) {
            Some(end) if is_valid => Tick(end),
            _ => return Err(WireError::Invalid("span of ticks")),
        };
        let hash = match chunk.kind {
            chunk::PLAY => Some(u64::from_le_bytes(body.array()?)),
            _ => None,
        };
        let changes = chunk.body.end - body.rest().len()..chunk.body.end;
        if changes.len() > MAX_CHANGES_BYTES {
            return Err(WireError::Invalid("length"));
        }
        let span = Span { ticks: start..end, hash, offset: chunk.start, changes };
        self.read_changes(&span)?;
        Ok(span)
    }

    pub(super) fn read_changes(&self, span: &Span) -> Result<Vec<Change>, WireError> {
        let mut reader = Reader::new(&self.bytes[span.changes.clone()]);
        let mut changes = Vec::new();
        let mut since = span.ticks.start;
        while !reader.is_empty() {
            let head = Head::decode(since, &mut reader)?;
            since = head.tick;
            if head.code == STICKS && self.header.version.has_crowds() {
                Sticks::decode(head.tick, &mut reader, &mut changes)?;
            } else {
                changes.push(Change::decode_after(head, &mut reader)?);
            }
        }
        let is_allowed = |change: &Change| change.tick < span.ticks.end && self.allows(change);
        if !changes.iter().all(is_allowed) {
            return Err(WireError::Invalid("input change"));
        }
        Ok(changes)
    }

    fn allows(&self, change: &Change) -> bool {
        let known = match change.action {
            Action::Toggle(bits) => u64::from(bits) >> self.header.buttons.len() == 0,
            Action::Axis(index, _) => usize::from(index) < self.header.axes.len(),
            Action::Lag(_) => self.header.version.has_crowds(),
            Action::Command(_) | Action::Presence(_) | Action::Join(_) => true,
        };
        known && change.seat.index() < self.seat_count()
    }

    fn read_end(&self, mut body: Reader<'_>) -> Result<(Ending, Option<Outcome>), WireError> {
        let ending = *ENDINGS.get(usize::from(body.byte()?)).ok_or(WireError::Invalid("ending"))?;
        let mut outcome = None;
        if ending == Ending::Result {
            let count = body.byte()?;
            let standing = |_| {
                Ok(Standing { placing: body.byte()?, score: i32::from_le_bytes(body.array()?) })
            };
            let standings: Result<Vec<Standing>, WireError> = (0..count).map(standing).collect();
            outcome = Some(Outcome::new(standings?));
        }
        body.finish()?;
        Ok((ending, outcome))
    }
}
