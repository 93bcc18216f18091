//! A listener's open connections, and which of them makes way for a new one.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;

/// Past this many, each new connection closes the one that was used longest ago.
const COMFORTABLE_COUNT: usize = 3584;

/// The connections of one listener. Upgraded sockets do not count.
#[derive(Default)]
pub(super) struct Connections(Vec<Arc<Connection>>);

/// What the listener knows of a connection. It is open until its task drops this.
pub(super) struct Connection {
    /// The bucket of the address that it is counted against, if there is one.
    owner: Option<u64>,
    opened_at: Instant,
    last_request: Mutex<Option<Instant>>,
    is_closing: AtomicBool,
    must_close: Notify,
}

impl Connections {
    /// Enters a new connection. `share` is its address's bucket and how many that may have.
    ///
    /// An address at its limit gives up an older connection, so one flood cannot shut out a whole
    /// school. Gives `None` if it has twice its limit, as when the older ones are slow to close.
    pub(super) fn admit(&mut self, share: Option<(u64, usize)>) -> Option<Arc<Connection>> {
        self.0.retain(|connection| Arc::strong_count(connection) > 1);
        if let Some((owner, limit)) = share {
            let own = self.0.iter().filter(|connection| connection.owner == Some(owner));
            if own.clone().count() / 2 >= limit {
                return None;
            }
            make_way(own, limit);
        }
        make_way(self.0.iter(), COMFORTABLE_COUNT);
        let connection = Arc::new(Connection {
            owner: share.map(|(owner, _)| owner),
            opened_at: Instant::now(),
            last_request: Mutex::default(),
            is_closing: AtomicBool::new(false),
            must_close: Notify::new(),
        });
        self.0.push(connection.clone());
        Some(connection)
    }
}

impl Connection {
    pub(super) fn note_request(&self) {
        *self.last_request.lock() = Some(Instant::now());
    }

    pub(super) fn has_had_request(&self) -> bool {
        self.last_request.lock().is_some()
    }

    /// When its last request began, or else when it was opened.
    pub(super) fn used_at(&self) -> Instant {
        self.last_request.lock().unwrap_or(self.opened_at)
    }

    /// Completes when it is to make way for another.
    pub(super) async fn displaced(&self) {
        self.must_close.notified().await;
    }
}

/// Closes the one of `connections` that was used longest ago, if `limit` of them are staying.
fn make_way<'a>(connections: impl Iterator<Item = &'a Arc<Connection>> + Clone, limit: usize) {
    let staying = connections.filter(|connection| !connection.is_closing.load(Relaxed));
    if staying.clone().count() >= limit
        && let Some(stalest) = staying.min_by_key(|connection| connection.used_at())
    {
        stalest.is_closing.store(true, Relaxed);
        stalest.must_close.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_makes_way_for_itself_and_a_crowd_for_anyone() {
        let mut connections = Connections::default();
        let closing = |open: &[Arc<Connection>]| {
            Vec::from_iter((0..open.len()).filter(|at| open[*at].is_closing.load(Relaxed)))
        };
        let mut open = vec![connections.admit(None).unwrap()];
        open.extend((0..10).filter_map(|_| connections.admit(Some((7, 2)))));
        assert_eq!((open.len(), closing(&open)), (5, vec![1, 2]));

        open.truncate(1);
        open.extend((0..COMFORTABLE_COUNT).filter_map(|_| connections.admit(None)));
        assert_eq!(closing(&open), [0]);
    }
}
