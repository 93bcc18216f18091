use std::collections::VecDeque;

use tickwright_core::internal::Packed;

/// Pairs the presses that one player made with those that the room applied.
#[derive(Debug, Default)]
pub(super) struct PressTracker {
    /// The buttons that the player holds.
    held: u32,
    /// The buttons that the room holds for the player.
    applied: u32,
    /// For each button, how many ticks each unapplied press has been waiting, oldest first.
    waiting: [VecDeque<u32>; Packed::MAX_BUTTONS],
}

impl PressTracker {
    /// Notes that the player holds `buttons`, and returns how many went down. Presses outside a
    /// match are not counted.
    pub(super) fn note_held(&mut self, buttons: u32, is_in_match: bool) -> u32 {
        let pressed = if is_in_match { buttons & !self.held } else { 0 };
        self.held = buttons;
        for queue in self.queues(pressed) {
            queue.push_back(0);
        }
        pressed.count_ones()
    }

    /// Notes that the room flipped these buttons.
    pub(super) fn note_applied(&mut self, toggled: u32) {
        self.applied ^= toggled;
        for queue in self.queues(toggled & self.applied) {
            queue.pop_front();
        }
    }

    /// Lets `ticks` pass. Returns how many presses have now waited past the limit, and are lost.
    pub(super) fn wait(&mut self, ticks: u32, limit_ticks: u32) -> u32 {
        let mut lost = 0;
        for queue in self.waiting.iter_mut().filter(|queue| !queue.is_empty()) {
            for waited in queue.iter_mut() {
                *waited += ticks;
            }
            while queue.pop_front_if(|waited| *waited > limit_ticks).is_some() {
                lost += 1;
            }
        }
        lost
    }

    /// Forgets the presses still on their way, as no ticks are running for them to land in. Play
    /// will go on with the room holding `applied`.
    pub(super) fn reset(&mut self, applied: u32) {
        *self = PressTracker { held: self.held, applied, ..PressTracker::default() };
    }

    /// The queue of each button in `buttons`.
    fn queues(&mut self, buttons: u32) -> impl Iterator<Item = &mut VecDeque<u32>> {
        let queues = self.waiting.iter_mut().enumerate();
        queues.filter(move |(bit, _)| buttons & (1 << bit) != 0).map(|(_, queue)| queue)
    }
}
