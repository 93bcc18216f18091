use std::collections::VecDeque;
use std::time::Duration;

use tickwright_core::internal::Packed;

/// A tap made while the client is cut off is played if it is no older than this when the client is
/// back. Any later, and the player no longer means it.
const KEPT_FOR: Duration = Duration::from_secs(1);
/// This is more changes of buttons than anyone makes in that time.
const MAX_CHANGES: usize = 64;

/// The taps that a player makes while cut off from a running match.
#[derive(Debug, Default)]
pub(super) struct HeldBackTaps {
    /// Each change of the buttons, oldest first.
    changes: VecDeque<Change>,
    /// The buttons whose press has been forgotten, and which are still down.
    still_held: u32,
    /// How many taps have been dropped, in all.
    pub(super) dropped: u32,
}

#[derive(Debug)]
struct Change {
    at: Duration,
    before: u32,
    after: Packed,
}

impl HeldBackTaps {
    /// Notes that the player went from holding `before` to holding `after`.
    pub(super) fn push(&mut self, now: Duration, before: Packed, after: Packed) {
        if before.buttons == after.buttons {
            return;
        }
        if self.changes.len() == MAX_CHANGES {
            self.drop_oldest();
        }
        self.changes.push_back(Change { at: now, before: before.buttons, after });
    }

    /// Takes what the player has held lately, in order, and drops what is too old.
    pub(super) fn take_recent(&mut self, now: Duration) -> impl Iterator<Item = Packed> {
        while self.changes.front().is_some_and(|change| now > change.at + KEPT_FOR) {
            self.drop_oldest();
        }
        let held_at_first = Packed::of_buttons(std::mem::take(&mut self.still_held));
        [held_at_first].into_iter().chain(self.changes.drain(..).map(|change| change.after))
    }

    /// Drops every tap, as the match has moved on without them.
    pub(super) fn drop_all(&mut self) {
        while !self.changes.is_empty() {
            self.drop_oldest();
        }
        self.still_held = 0;
    }

    /// A press is dropped only with its release, as a button that is still down is played.
    fn drop_oldest(&mut self) {
        let Some(Change { before, after, .. }) = self.changes.pop_front() else { return };
        self.dropped += (self.still_held & !after.buttons).count_ones();
        self.still_held = (self.still_held | !before) & after.buttons;
    }
}
