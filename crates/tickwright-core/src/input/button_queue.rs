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

    /// Takes a change, if one is waiting.
    pub(super) fn pop(&mut self) -> bool {
        let changed = !self.is_empty();
        self.waiting -= u8::from(changed);
        changed
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting == 0
    }
}
