/// One button's changes that no tick has taken yet.
///
/// Changes alternate, so a count says all there is to say about them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ButtonQueue {
    waiting: u8,
}

impl ButtonQueue {
    pub(super) const MAX_CHANGES: u8 = 64;

    /// Queues a change. A full queue cancels it against the newest one instead, which loses that
    /// tap but still ends where the device is.
    pub(super) fn push(&mut self) {
        if self.waiting < Self::MAX_CHANGES { self.waiting += 1 } else { self.waiting -= 1 }
    }

    /// Takes a change, and says whether one was waiting.
    pub(super) fn pop(&mut self) -> bool {
        if self.is_empty() {
            return false;
        }
        self.waiting -= 1;
        true
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting == 0
    }
}
