use super::header::Header;
use super::sticks::Sticks;
use super::version::Version;
use super::{Bookmark, Replay, chunk};
use crate::change::{Action, Change};
use crate::{Ending, Game, Outcome, Setup, Simulation, StateError, Tick};

/// Each ending's byte is its index.
pub(super) const ENDINGS: [Ending; 4] =
    [Ending::Result, Ending::Closed, Ending::Panic, Ending::NoContest];

/// More than one tick's changes, a chunk's framing and the ending can add.
const HEADROOM_BYTES: usize = 64 << 10;

/// Writes a replay as its match runs. Finished chunks can be taken away at any time, so it holds
/// no more than a second of input.
#[derive(Clone, Debug)]
pub struct Recorder {
    version: Version,
    /// The finished chunks that have not been taken.
    sealed: Vec<u8>,
    /// How many bytes of finished chunks have been taken.
    taken_bytes: usize,
    /// The checksum of the last finished chunk.
    checksum: u32,
    /// The first tick of the unfinished span.
    start: Tick,
    /// The tick after the last of the unfinished span.
    end: Tick,
    /// The unfinished span's changes, encoded.
    changes: Vec<u8>,
    /// The tick that the next change's is counted from.
    last_change: Tick,
}

impl Recorder {
    /// Starts the replay of a match.
    ///
    /// # Errors
    /// If the settings or a player's options hold a float, or pack to over 255 bytes.
    pub fn new<G: Game>(seed: u64, setup: &Setup<G>) -> Result<Recorder, StateError> {
        Ok(Recorder::start(&Header::new(seed, setup)?))
    }

    pub(super) fn start(header: &Header) -> Recorder {
        let mut sealed = Vec::new();
        let mut checksum = chunk::put_preamble(&mut sealed, header.version.0);
        chunk::put(&mut sealed, &mut checksum, chunk::HEADER, &[&header.encode()]);
        Recorder { sealed, ..Recorder::at(header.version, Tick(0), checksum) }
    }

    /// Goes on with a replay that has no ending. Its finished chunks count as taken, and it keeps
    /// its version.
    pub fn resume(replay: &Replay) -> Recorder {
        let Some(open) = replay.spans.last().filter(|span| span.hash.is_none()) else {
            return Recorder::after(replay, replay.bytes.len(), Tick(replay.ticks()));
        };
        let mut recorder = Recorder::after(replay, open.offset, open.ticks.start);
        for changes in replay.changes(open).chunk_by(|a, b| a.tick == b.tick) {
            recorder.end = changes[0].tick;
            recorder.tick(changes);
        }
        recorder.end = open.ticks.end;
        recorder
    }

    /// Goes on at `tick`, after the finished chunks in the first `taken_bytes` of `replay`.
    fn after(replay: &Replay, taken_bytes: usize, tick: Tick) -> Recorder {
        let checksum = chunk::last_checksum(&replay.bytes[..taken_bytes]);
        Recorder { taken_bytes, ..Recorder::at(replay.header.version, tick, checksum) }
    }

    /// Holds nothing, and goes on at `tick` after a chunk with this `checksum`.
    fn at(version: Version, tick: Tick, checksum: u32) -> Recorder {
        Recorder {
            version,
            sealed: Vec::new(),
            taken_bytes: 0,
            checksum,
            start: tick,
            end: tick,
            changes: Vec::new(),
            last_change: tick,
        }
    }

    /// Records the next tick. Call it before running the tick, so that a panic is on record.
    #[inline]
    pub fn tick(&mut self, changes: &[Change]) {
        if self.version.has_crowds() {
            self.push_with_sticks_together(changes);
        } else {
            for change in changes {
                self.push(change);
            }
        }
        self.end += 1;
    }

    /// Finishes the span with the hash of the state that it led to. It must be called at least
    /// once a second.
    pub fn seal(&mut self, hash: u64) {
        if self.end > self.start {
            let parts =
                [&[self.end.since(self.start) as u8][..], &hash.to_le_bytes(), &self.changes];
            chunk::put(&mut self.sealed, &mut self.checksum, chunk::PLAY, &parts);
            self.start = self.end;
            self.last_change = self.end;
            self.changes.clear();
        }
    }

    /// Records one tick and runs it, for a match with no server.
    pub fn run<G: Game>(&mut self, simulation: &mut Simulation<G>, changes: &[Change]) {
        self.tick(changes);
        simulation.run(changes, None);
        if simulation.tick().0.is_multiple_of(G::TICK_RATE) || simulation.is_over() {
            self.seal(simulation.hash());
        }
    }

    /// Whether the match must end now for its replay to stay within the size limit.
    pub fn is_full(&self) -> bool {
        self.taken_bytes + self.sealed.len() + self.changes.len()
            > self.version.max_bytes() - HEADROOM_BYTES
    }

    /// The place after the last finished chunk.
    pub fn bookmark(&self) -> Bookmark {
        let offset = self.taken_bytes + self.sealed.len();
        Bookmark { offset, checksum: self.checksum, tick: self.start }
    }

    /// Moves the finished chunks to `out`.
    pub fn take_sealed(&mut self, out: &mut Vec<u8>) {
        self.taken_bytes += self.sealed.len();
        out.append(&mut self.sealed);
    }

    /// Appends the unfinished span as a chunk. After the finished ones, it makes a replay of every
    /// tick so far.
    pub fn peek_open(&self, out: &mut Vec<u8>) {
        self.put_open(out, &mut self.checksum.clone());
    }

    /// Ends the replay, and returns what had not been taken. `outcome` goes with a result.
    pub fn finish(mut self, ending: Ending, outcome: Option<&Outcome>) -> Vec<u8> {
        let mut bytes = std::mem::take(&mut self.sealed);
        let mut checksum = self.checksum;
        self.put_open(&mut bytes, &mut checksum);
        put_end(&mut bytes, &mut checksum, ending, outcome);
        bytes
    }

    #[inline]
    fn push(&mut self, change: &Change) {
        change.encode(self.last_change, &mut self.changes);
        self.last_change = change.tick;
    }

    fn push_with_sticks_together(&mut self, changes: &[Change]) {
        let mut sticks = Sticks::new();
        for change in changes {
            match change.action {
                Action::Axis(index, value) => sticks.set(change.seat, index, value),
                _ => self.push(change),
            }
        }
        if !sticks.is_empty() {
            sticks.encode(self.end, self.last_change, &mut self.changes);
            self.last_change = self.end;
        }
    }

    fn put_open(&self, out: &mut Vec<u8>, checksum: &mut u32) {
        if self.end > self.start {
            let parts = [&[self.end.since(self.start) as u8][..], &self.changes];
            chunk::put(out, checksum, chunk::UNHASHED_PLAY, &parts);
        }
    }
}

pub(super) fn put_end(
    out: &mut Vec<u8>,
    checksum: &mut u32,
    ending: Ending,
    outcome: Option<&Outcome>,
) {
    let code = ENDINGS.iter().position(|known| *known == ending).expect("every ending is listed");
    let mut body = vec![code as u8];
    if ending == Ending::Result {
        let standings = outcome.map_or(&[][..], Outcome::standings);
        body.push(standings.len() as u8);
        for standing in standings {
            body.push(standing.placing);
            body.extend(standing.score.to_le_bytes());
        }
    }
    chunk::put(out, checksum, chunk::END, &[&body]);
}
