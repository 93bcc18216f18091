//! Replays: a match as the inputs that the server applied. `docs/formats.md` gives the bytes.

mod chunk;
mod header;
mod keyframes;
mod playback;
mod read;
mod recorder;
mod sticks;
#[cfg(test)]
mod tests;
mod verify;
mod version;

use std::ops::Range;

pub use playback::Playback;
pub use recorder::Recorder;
pub use verify::{Verdict, Verification};

use crate::change::{Action, Change};
use crate::input::SeatInput;
use crate::{
    Ending, InputTape, InputTapeRecorder, Outcome, Presence, RulesId, Seat, TapeError, Tick,
};
use header::Header;

/// The record of one match. It can be read, listed and turned into tapes under any rules; playing
/// and verifying it take the rules that it was recorded under.
#[derive(Clone, Debug)]
pub struct Replay {
    bytes: Vec<u8>,
    header: Header,
    spans: Vec<Span>,
    end: Option<(Ending, Option<Outcome>)>,
    /// The first damage past the header. What lies beyond it may have been read, but is not
    /// trusted.
    damage: Option<ReplayError>,
}

/// Why a replay cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file does not begin as a replay does.
    #[error("it is not a replay")]
    NotAReplay,
    /// The file ends before it has said what match it is of.
    #[error("it is cut short before its first tick")]
    CutShort,
    /// The file is over [`Replay::MAX_BYTES`], or in version 2 over [`Replay::MAX_LARGE_BYTES`].
    #[error("it is larger than the limit of 32 MiB, or of 160 MiB in version 2")]
    TooLarge,
    /// A later release wrote the file, in the format of this version.
    #[error("its format, version {0}, is newer than this release, which reads version {v}", v = Replay::VERSION)]
    NewerVersion(u16),
    /// The part that starts at this byte is damaged in this way.
    #[error("it is damaged at byte {0}: {1}")]
    Damaged(usize, String),
    /// The replay was recorded under these other rules.
    #[error("it was recorded under other rules, {0}")]
    OtherRules(RulesId),
}

/// A place between two chunks of a replay, from which the rest can be read without what is before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// How many bytes come before it.
    pub offset: usize,
    /// The checksum of the chunk before it, which covers all the earlier ones too.
    pub checksum: u32,
    /// How many ticks come before it.
    pub tick: Tick,
}

/// Up to a second of play.
#[derive(Clone, Debug)]
struct Span {
    ticks: Range<Tick>,
    /// The state's hash at the end of it. Only a replay's last span may lack one.
    hash: Option<u64>,
    /// Where its chunk starts among the replay's bytes.
    offset: usize,
    /// Where its encoded changes are among the replay's bytes.
    changes: Range<usize>,
}

impl Replay {
    /// The newest version of the format that this release reads. It reads every earlier one too,
    /// and writes the lowest that can hold the match.
    #[cfg(not(test))]
    pub const VERSION: u16 = 2;
    /// The unit tests run as a made-up later release, to show that raising the version breaks
    /// nothing.
    #[cfg(test)]
    pub const VERSION: u16 = 100;
    /// The size of the largest replay of version 1, which a match has unless it has more than 16
    /// seats or compensates for lag.
    pub const MAX_BYTES: usize = 32 << 20;
    /// The size of the largest replay of any version. It holds an hour in which 64 players each move
    /// 8 axes 60 times a second.
    pub const MAX_LARGE_BYTES: usize = 160 << 20;

    /// Reads a replay as far as it goes. One that is cut short has no [`ending`](Replay::ending).
    ///
    /// # Errors
    /// If `bytes` are not a replay, are too large, end before the header does, are of a newer
    /// version, or are damaged.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use tickwright_toy::Toy as Tag;
    /// # let bytes = tickwright_toy::replay();
    /// let replay = Replay::read(bytes)?;
    /// println!("{} ticks of {}", replay.ticks(), replay.rules());
    /// assert_eq!(replay.ending(), Some(Ending::Result));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(bytes: impl Into<Vec<u8>>) -> Result<Replay, ReplayError> {
        let replay = read::leniently(bytes.into())?;
        match replay.damage {
            Some(damage) => Err(damage),
            None => Ok(replay),
        }
    }

    /// The rules that the replay was recorded under.
    pub fn rules(&self) -> &RulesId {
        &self.header.rules
    }

    /// How many ticks a second the match ran at.
    pub fn tick_rate(&self) -> u32 {
        self.header.tick_rate
    }

    /// The seed that the match started from.
    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    /// How many seats the match had.
    pub fn seat_count(&self) -> usize {
        self.header.seats.len()
    }

    /// How many ticks the replay holds.
    pub fn ticks(&self) -> u32 {
        self.spans.last().map_or(0, |span| span.ticks.end.0)
    }

    /// How the match ended, unless the replay stops before that.
    pub fn ending(&self) -> Option<Ending> {
        self.end.as_ref().map(|(ending, _)| *ending)
    }

    /// The outcome that the replay claims. Only [`verify`](Replay::verify) proves it.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.end.as_ref()?.1.as_ref()
    }

    /// The buttons and axes of `seat` on every tick; `None` if there is no such seat.
    ///
    /// # Errors
    /// If the seat's input would make a tape of over 32 MiB.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use tickwright_toy::Toy as Tag;
    /// # let bytes = tickwright_toy::replay();
    /// let replay = Replay::read(bytes)?;
    /// let tape = replay.tape(Seat(0)).expect("the match has a first seat")?;
    /// assert_eq!(tape.tick_count(), u64::from(replay.ticks()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tape(&self, seat: Seat) -> Option<Result<InputTape, TapeError>> {
        let has_seat = seat.index() < self.seat_count();
        has_seat.then(|| self.record_tape(seat))
    }

    /// Who starts in a seat, and then each coming and going; `None` is a new player sitting down.
    #[doc(hidden)]
    pub fn attendance(&self) -> impl Iterator<Item = (Tick, Seat, Option<Presence>)> {
        let starts = |seat: &Seat| self.header.seats[seat.index()].is_some();
        let first = Seat::all(self.seat_count()).filter(starts).map(|seat| (Tick(0), seat, None));
        let changes = self.spans.iter().flat_map(|span| self.changes(span));
        first.chain(changes.filter_map(|Change { tick, seat, action }| match action {
            Action::Join(_) => Some((tick, seat, None)),
            Action::Presence(presence) => Some((tick, seat, Some(presence))),
            _ => None,
        }))
    }

    /// Reads only the header and what follows `bookmark`, or gives `None` if that is not a place in
    /// these bytes. No tick before the bookmark can then be played.
    #[doc(hidden)]
    pub fn read_from(bytes: Vec<u8>, bookmark: Bookmark) -> Option<Replay> {
        read::from_bookmark(bytes, bookmark)
    }

    /// How many of `bytes`, from their start, are whole and undamaged chunks of a replay.
    #[doc(hidden)]
    pub fn intact_length(bytes: Vec<u8>) -> usize {
        match read::leniently(bytes) {
            Ok(Replay { damage: Some(ReplayError::Damaged(offset, _)), .. }) => offset,
            Ok(replay) => replay.bytes.len(),
            Err(_) => 0,
        }
    }

    /// The bytes of this replay, ended as no contest if it had no ending. It needs no rules.
    #[doc(hidden)]
    pub fn into_abandoned(self) -> Vec<u8> {
        let mut bytes = self.bytes;
        if self.end.is_none() {
            let mut checksum = chunk::last_checksum(&bytes);
            recorder::put_end(&mut bytes, &mut checksum, Ending::NoContest, None);
        }
        bytes
    }

    fn record_tape(&self, seat: Seat) -> Result<InputTape, TapeError> {
        let mut recorder = InputTapeRecorder::new(self.tick_rate().into())?;
        let mut input = SeatInput::default();
        let all_changes = self.spans.iter().flat_map(|span| self.changes(span));
        let mut changes = all_changes.filter(|change| change.seat == seat).peekable();
        let mut tick = Tick(0);
        while tick.0 < self.ticks() {
            while let Some(change) = changes.next_if(|change| change.tick == tick) {
                input.apply(&change.action);
            }
            let frame = input.held.to_frame(&self.header.buttons, &self.header.axes);
            recorder.record(tick.0.into(), &frame)?;
            let next = changes.peek().map_or(Tick(self.ticks()), |change| change.tick);
            recorder.repeat(next.since(tick) - 1);
            tick = next;
        }
        Ok(recorder.snapshot().clone())
    }

    fn changes(&self, span: &Span) -> Vec<Change> {
        self.read_changes(span).expect("every span was checked when the replay was read")
    }
}
