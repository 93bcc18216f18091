use std::collections::VecDeque;

use tickwright_core::internal::Packed;

/// Pairs the presses that one player made with those that the room applied.
#[derive(Debug, Default)]
pub(super) struct Presses {
    made: u32,
    applied: u32,
    /// For each button, how many ticks each unapplied press has been waiting, oldest first.
    waiting: [VecDeque<u32>; Packed::MAX_BUTTONS],
}

impl Presses {
    /// The player now holds `buttons`. Returns how many went down, if a match is `running`.
    pub(super) fn make(&mut self, buttons: u32, running: bool) -> u32 {
        let pressed = buttons & !std::mem::replace(&mut self.made, buttons);
        let pressed = if running { pressed } else { 0 };
        self.queues(pressed).for_each(|queue| queue.push_back(0));
        pressed.count_ones()
    }

    /// The room flipped these buttons.
    pub(super) fn apply(&mut self, toggled: u32) {
        self.applied ^= toggled;
        for queue in self.queues(toggled & self.applied) {
            queue.pop_front();
        }
    }

    /// Lets `ticks` pass. Returns how many presses have now waited past `patience`, and are lost.
    pub(super) fn wait(&mut self, ticks: u32, patience: u32) -> u32 {
        let mut lost = 0;
        for queue in self.waiting.iter_mut().filter(|queue| !queue.is_empty()) {
            queue.iter_mut().for_each(|waited| *waited += ticks);
            while queue.pop_front_if(|waited| *waited > patience).is_some() {
                lost += 1;
            }
        }
        lost
    }

    /// No ticks are running, so the presses still on their way have nothing to land in. Play will
    /// go on with the room holding `applied`.
    pub(super) fn stop(&mut self, applied: u32) {
        *self = Presses { made: self.made, applied, ..Presses::default() };
    }

    fn queues(&mut self, buttons: u32) -> impl Iterator<Item = &mut VecDeque<u32>> {
        let queues = self.waiting.iter_mut().enumerate();
        queues.filter(move |(bit, _)| buttons >> bit & 1 == 1).map(|(_, queue)| queue)
    }
}
