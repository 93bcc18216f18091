use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use serde_json::Value;
use tickwright_host::JournalStore;
use tickwright_net::{RoomId, SavedMatch};
use tokio::sync::Notify;

use super::call::{Call, CallError};
use super::coordinator::{Coordinator, EpochGuard, LocalNode, QueueSwap};
use super::directory::{Directory, RoomFilter};
use super::inboxes::Inboxes;
use super::revocation::Revocation;
use crate::model::{Epoch, Error, Event, NO_EPOCH, NodeStatus, RoomEntry};
use crate::store::StoreError;

/// The coordinator of a single server, which has no other node to agree with.
pub(crate) struct LocalCoordinator {
    url: String,
    directory: Directory,
    inboxes: Inboxes,
    queue: Mutex<HashMap<String, String>>,
    queue_changed: Notify,
}

impl LocalCoordinator {
    /// `url` is the address at which players reach the server.
    pub(crate) fn new(url: String) -> LocalCoordinator {
        LocalCoordinator {
            url,
            directory: Directory::default(),
            inboxes: Inboxes::default(),
            queue: Mutex::default(),
            queue_changed: Notify::new(),
        }
    }
}

#[async_trait]
impl Coordinator for LocalCoordinator {
    fn journal_store(&self) -> Option<Box<dyn JournalStore>> {
        None
    }

    async fn join(&self, node: &dyn LocalNode, matches: Vec<SavedMatch>) -> Result<(), StoreError> {
        node.recover(matches, None).await
    }

    async fn run(self: Arc<Self>, _: Arc<dyn LocalNode>) {
        std::future::pending().await
    }

    async fn leave(&self, _: &dyn LocalNode) -> bool {
        true
    }

    fn epoch(&self) -> Epoch {
        NO_EPOCH
    }

    fn hold_epoch(&self) -> Option<EpochGuard<'_>> {
        Some(EpochGuard(None))
    }

    fn note_fenced(&self, _: Epoch) {}

    fn outage(&self) -> Option<String> {
        None
    }

    fn has_successor(&self) -> bool {
        false
    }

    fn node_url(&self, node: Epoch) -> Option<String> {
        (node == NO_EPOCH).then(|| self.url.clone())
    }

    fn is_node_origin(&self, _: &str) -> bool {
        false
    }

    fn contacts(&self, _: Epoch) -> Vec<String> {
        Vec::new()
    }

    async fn other_nodes(&self) -> Vec<NodeStatus> {
        Vec::new()
    }

    async fn call(&self, _: Epoch, _: Call) -> Result<Value, CallError> {
        Err(CallError::Failed(Error::not_found("there is no such node")))
    }

    fn broadcast(&self, _: &Revocation) {}

    fn inboxes(&self) -> &Inboxes {
        &self.inboxes
    }

    async fn notify(&self, players: &[String], event: Event) {
        self.inboxes.deliver(players, event);
    }

    fn directory(&self) -> &Directory {
        &self.directory
    }

    async fn publish_rooms(&self) {}

    fn choose_node(&self, declined: &[Epoch]) -> Result<Option<Epoch>, Error> {
        Ok(declined.is_empty().then_some(NO_EPOCH))
    }

    async fn find_room(&self, id: RoomId) -> Result<Option<RoomEntry>, Error> {
        Ok(self.directory.entry(id))
    }

    async fn find_code(&self, hash: &str) -> Result<Option<RoomId>, Error> {
        Ok(self.directory.by_code(hash))
    }

    async fn find_rooms_of(&self, player: &str) -> Result<Vec<RoomEntry>, Error> {
        Ok(self.directory.rooms_of(player))
    }

    async fn locate_room(&self, _: RoomId) -> Result<Option<String>, Error> {
        Ok(None)
    }

    async fn list_rooms(
        &self,
        filter: RoomFilter,
        before: i64,
        count: usize,
    ) -> Result<Vec<RoomEntry>, Error> {
        Ok(self.directory.page(filter, before, count))
    }

    async fn queue_entry(&self, player: &str) -> Result<(Option<String>, usize), Error> {
        let queue = self.queue.lock();
        Ok((queue.get(player).cloned(), queue.len()))
    }

    /// Waits for a player, so that an idle server does not wake.
    async fn queue_turn(&self, _: Duration) -> Result<Vec<String>, Error> {
        while self.queue.lock().is_empty() {
            self.queue_changed.notified().await;
        }
        Ok(self.queue.lock().values().cloned().collect())
    }

    async fn swap_queue_entries(&self, swaps: Vec<QueueSwap>) -> Result<bool, Error> {
        let mut queue = self.queue.lock();
        let is_as_expected =
            |swap: &QueueSwap| queue.get(&swap.player).map_or("", String::as_str) == swap.from;
        if !swaps.iter().all(is_as_expected) {
            return Ok(false);
        }
        for QueueSwap { player, to, .. } in swaps {
            if to.is_empty() {
                queue.remove(&player);
            } else {
                queue.insert(player, to);
            }
        }
        self.queue_changed.notify_one();
        Ok(true)
    }
}
