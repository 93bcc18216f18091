//! Where events wait for this node's events sockets.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::mpsc::{Receiver, Sender, channel};

use crate::model::{Error, ErrorKind, Event};

/// An inbox that would hold more is closed. Its page then connects again, and catches up.
const MAX_UNREAD: usize = 128;
const MAX_OF_A_PLAYER: usize = 16;

/// The open inboxes of each player.
#[derive(Default)]
pub(crate) struct Inboxes(Arc<Mutex<HashMap<String, Vec<Slot>>>>);

struct Slot {
    sign_in: String,
    events: Sender<Arc<Event>>,
}

/// The events for one socket. Dropping it closes it.
pub(crate) struct Inbox {
    all: Inboxes,
    player: String,
    events: Receiver<Arc<Event>>,
}

impl Inboxes {
    pub(crate) fn open(&self, player: &str, sign_in: &str) -> Result<Inbox, Error> {
        let mut all = self.0.lock();
        let slots = all.entry(player.into()).or_default();
        if slots.len() >= MAX_OF_A_PLAYER {
            let why = format!("one player may have {MAX_OF_A_PLAYER} events sockets at once");
            return Err(Error::new(ErrorKind::RateLimited, why));
        }
        let (sender, events) = channel(MAX_UNREAD);
        slots.push(Slot { sign_in: sign_in.into(), events: sender });
        Ok(Inbox { all: Inboxes(self.0.clone()), player: player.into(), events })
    }

    pub(super) fn deliver(&self, players: &[String], event: Event) {
        let event = Arc::new(event);
        let mut all = self.0.lock();
        for player in players {
            if let Some(slots) = all.get_mut(player) {
                slots.retain(|slot| slot.events.try_send(event.clone()).is_ok());
            }
        }
    }

    /// Tells every page that it may have missed something.
    pub(super) fn sync_all(&self) {
        let event = Arc::new(Event::Sync);
        self.retain(|slot| slot.events.try_send(event.clone()).is_ok());
    }

    /// Closes the inboxes of each sign-in that `has_ended`.
    pub(crate) fn close(&self, has_ended: impl Fn(&str) -> bool) {
        self.retain(|slot| !has_ended(&slot.sign_in));
    }

    fn retain(&self, keep: impl Fn(&Slot) -> bool) {
        for slots in self.0.lock().values_mut() {
            slots.retain(&keep);
        }
    }
}

impl Inbox {
    /// Waits for the next event. Gives `None` once the inbox has been closed.
    pub(crate) async fn next(&mut self) -> Option<Arc<Event>> {
        self.events.recv().await
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        self.events.close();
        let mut all = self.all.0.lock();
        let Some(slots) = all.get_mut(&self.player) else { return };
        slots.retain(|slot| !slot.events.is_closed());
        if slots.is_empty() {
            all.remove(&self.player);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_inbox_that_overflows_is_closed_and_nothing_is_left_of_one_that_is_dropped() {
        let inboxes = Inboxes::default();
        let mut inbox = inboxes.open("ada", "phone").unwrap();
        for _ in 0..=MAX_UNREAD {
            inboxes.deliver(&["ada".into()], Event::Party);
        }
        for _ in 0..MAX_UNREAD {
            assert_eq!(inbox.next().await.as_deref(), Some(&Event::Party));
        }
        assert_eq!(inbox.next().await, None);
        drop(inbox);
        assert!(inboxes.0.lock().is_empty());
    }
}
