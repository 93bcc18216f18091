use super::{InputTape, TapeChange, json};
use crate::InputFrame;

/// Plays a tape back, one frame a tick.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// use tickwright::{InputTape, InputTapePlayer};
///
/// let json = r#"{"version":1,"tickRate":60,"tickCount":3,"changes":[
///     {"tick":1,"buttons":{"jump":true}}
/// ]}"#;
/// let player = InputTapePlayer::new(InputTape::from_json(json)?);
/// let jumps: Vec<bool> = player.map(|tick| tick.frame.button("jump")).collect();
/// assert_eq!(jumps, [false, true, true]);
/// # Ok::<(), tickwright_core::TapeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct InputTapePlayer {
    tape: InputTape,
    played: u64,
    /// How many bytes of the tape's changes have been read.
    offset: usize,
    /// The first change that has not been played.
    next_change: Option<TapeChange>,
    frame: InputFrame,
}

/// One tick of a tape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TapeFrame {
    /// The index it was recorded with.
    pub index: u64,
    /// The frame as it was recorded.
    pub frame: InputFrame,
}

impl InputTapePlayer {
    /// A player at the start of `tape`.
    pub fn new(tape: InputTape) -> Self {
        let frame = InputFrame::default();
        let mut player = InputTapePlayer { tape, played: 0, offset: 0, next_change: None, frame };
        player.read_next_change();
        player
    }

    fn read_next_change(&mut self) {
        let line = self.tape.changes[self.offset..].split_inclusive('\n').next();
        self.offset += line.map_or(0, str::len);
        self.next_change = line.map(json::read_line);
    }
}

impl Iterator for InputTapePlayer {
    type Item = TapeFrame;

    fn next(&mut self) -> Option<TapeFrame> {
        if self.played == self.tape.tick_count {
            return None;
        }
        let index = self.tape.first_tick + self.played;
        self.played += 1;
        if let Some(change) = self.next_change.take_if(|change| change.tick == index) {
            change.apply(&mut self.frame);
            self.read_next_change();
        }
        Some(TapeFrame { index, frame: self.frame.clone() })
    }
}
