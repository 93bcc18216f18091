use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Remembers that a part of the server is out of order, and why.
///
/// A part that keeps trying reports every attempt here, and logs only when [`begin`](Outage::begin)
/// or [`end`](Outage::end) returns `true`. An outage is then two lines of the log, however long it
/// lasts. Each call takes a lock, so a shard must not make one.
#[derive(Debug, Default)]
pub struct Outage {
    cause: Mutex<Option<String>>,
}

impl Outage {
    /// Records the cause of a failure, and says whether it is the first since things last worked.
    pub fn begin(&self, cause: impl Display) -> bool {
        let cause = cause.to_string();
        self.lock().replace(cause).is_none()
    }

    /// Records that things work, and says whether that ends an outage.
    pub fn end(&self) -> bool {
        self.lock().take().is_some()
    }

    /// The cause of the latest failure, or `None` while things work.
    pub fn cause(&self) -> Option<String> {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Option<String>> {
        self.cause.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_failure_and_the_first_success_after_it_are_news() {
        let outage = Outage::default();
        assert!(!outage.end());

        assert!(outage.begin("the disk is full"));
        assert!(!outage.begin("the disk is gone"));
        assert_eq!(outage.cause().as_deref(), Some("the disk is gone"));

        assert!(outage.end());
        assert!(!outage.end());
        assert_eq!(outage.cause(), None);

        assert!(outage.begin("the disk is full"));
    }
}
