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
    /// When each change was made, and which of the buttons pressed in this cut were then down.
    changes: VecDeque<(Duration, u32)>,
    /// The buttons that were pressed in this cut and are down now.
    pressed: u32,
    /// The buttons that were down before the oldest change that is kept.
    down_at_first: u32,
    /// How many taps have been dropped, in all.
    pub(super) dropped: u32,
}

impl HeldBackTaps {
    /// Notes that the player went from holding the buttons `before` to holding those `after`.
    pub(super) fn push(&mut self, now: Duration, before: u32, after: u32) {
        let pressed = (self.pressed | !before) & after;
        if pressed == std::mem::replace(&mut self.pressed, pressed) {
            return;
        }
        if self.changes.len() == MAX_CHANGES {
            self.drop_oldest();
        }
        self.changes.push_back((now, pressed));
    }

    /// Takes the recent taps, as the controls to hold one after another, and drops those too old.
    pub(super) fn take_recent(&mut self, now: Duration) -> impl Iterator<Item = Packed> {
        while self.changes.front().is_some_and(|&(at, _)| now > at + KEPT_FOR) {
            self.drop_oldest();
        }
        self.pressed = 0;
        let later = self.changes.drain(..).map(|(_, buttons)| buttons);
        [std::mem::take(&mut self.down_at_first)].into_iter().chain(later).map(Packed::of_buttons)
    }

    /// Drops every tap, as the match has moved on without them.
    pub(super) fn drop_all(&mut self) {
        while !self.changes.is_empty() {
            self.drop_oldest();
        }
        self.pressed = 0;
        self.down_at_first = 0;
    }

    /// A press is dropped only with its release, as a button that is still down is played.
    fn drop_oldest(&mut self) {
        let Some((_, buttons)) = self.changes.pop_front() else { return };
        self.dropped += (self.down_at_first & !buttons).count_ones();
        self.down_at_first = buttons;
    }
}
