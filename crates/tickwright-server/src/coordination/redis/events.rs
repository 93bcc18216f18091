//! Events for players whose sockets are on other nodes. Every node hears them all, on one channel.

use std::sync::atomic::Ordering::SeqCst;

use redis::cmd;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cluster::Cluster;
use crate::model::Event;

#[derive(Serialize, Deserialize)]
struct Notice {
    /// The sender's mailbox. It has told its own sockets already.
    from: String,
    /// With none, every socket is to catch up.
    players: Option<Vec<String>>,
    event: Event,
}

impl Cluster {
    pub(super) fn events_channel(&self) -> String {
        self.redis.key("events")
    }

    pub(super) async fn publish_event(&self, players: Option<Vec<String>>, event: Event) {
        let notice = json!(Notice { from: self.mailbox.channel.clone(), players, event });
        let mut publish = cmd("PUBLISH");
        publish.arg(self.events_channel()).arg(notice.to_string());
        if self.mailbox_outage.cause().is_some() || self.redis.query::<()>(&publish).await.is_err()
        {
            self.has_lost_events.store(true, SeqCst);
        }
    }

    /// Has every node's pages catch up, if an event from this one did not reach Redis.
    pub(super) async fn make_up_for_lost_events(&self) {
        if self.has_lost_events.swap(false, SeqCst) {
            self.publish_event(None, Event::Sync).await;
        }
    }

    /// Passes over an event that only a later release knows.
    pub(super) fn receive_event(&self, message: &[u8]) {
        let Ok(Notice { from, players, event }) = serde_json::from_slice(message) else { return };
        match players {
            _ if from == self.mailbox.channel => {}
            Some(players) => self.inboxes.deliver(&players, event),
            None => self.inboxes.sync_all(),
        }
    }
}
