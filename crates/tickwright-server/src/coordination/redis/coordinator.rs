//! A cluster as the rest of the server sees it.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use redis::cmd;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tickwright_host::JournalStore;
use tickwright_net::{RoomId, SavedMatch};
use tokio::time::sleep_until;

use super::cluster::{Cluster, ClusterError};
use super::connection::GATHERING_TIME;
use super::journal::RedisJournal;
use super::members::MemberState;
use super::scripts::{LOCATE, PAGE, ROOMS_OF, SWAP};
use crate::coordination::call::{Call, CallError};
use crate::coordination::coordinator::{Coordinator, EpochGuard, LocalNode, QueueSwap};
use crate::coordination::directory::{Directory, RoomFilter};
use crate::coordination::inboxes::Inboxes;
use crate::coordination::revocation::Revocation;
use crate::model::{Epoch, Error, Event, NodeStatus, RoomEntry};
use crate::store::StoreError;

#[async_trait]
impl Coordinator for Cluster {
    fn journal_store(&self) -> Option<Box<dyn JournalStore>> {
        Some(Box::new(RedisJournal::new(&self.redis, self.journal_epoch.clone())))
    }

    async fn join(&self, node: &dyn LocalNode, matches: Vec<SavedMatch>) -> Result<(), StoreError> {
        let refused =
            |why: ClusterError| StoreError::Unusable(format!("cannot join the cluster: {why}"));
        self.beat(node).await.map_err(refused)?;
        if !matches.is_empty() {
            self.offer_rooms(None, &matches).await.map_err(refused)?;
        }
        Ok(())
    }

    async fn run(self: Arc<Self>, node: Arc<dyn LocalNode>) {
        tokio::join!(
            self.run_heartbeat(&*node),
            self.run_takeovers(&*node),
            self.run_mailbox(&node)
        );
    }

    async fn leave(&self, node: &dyn LocalNode) -> bool {
        self.is_leaving.store(true, SeqCst);
        self.release_rooms(node).await
    }

    fn epoch(&self) -> Epoch {
        self.own_epoch()
    }

    fn hold_epoch(&self) -> Option<EpochGuard<'_>> {
        self.lock_epoch()
    }

    fn note_fenced(&self, epoch: Epoch) {
        self.fenced_epoch.fetch_max(epoch, SeqCst);
    }

    fn outage(&self) -> Option<String> {
        // A rolling restart must not stop the next node until this one can take its rooms.
        let is_joining = !self.has_joined.load(SeqCst);
        let joining = is_joining.then(|| "the node is still joining its cluster".into());
        self.outage.cause().or_else(|| self.refusal()).or(joining)
    }

    fn has_successor(&self) -> bool {
        !self.successors().is_empty()
    }

    fn node_url(&self, node: Epoch) -> Option<String> {
        self.members.url(node)
    }

    fn is_node_origin(&self, origin: &str) -> bool {
        self.members.has_had_origin(origin)
    }

    fn contacts(&self, node: Epoch) -> Vec<String> {
        self.members.contacts(node)
    }

    /// Gives none while Redis is away, so that a node which is cut off can still say so.
    async fn other_nodes(&self) -> Vec<NodeStatus> {
        let readings = self.redis.values("readings").await.unwrap_or_default();
        let nodes = readings.into_iter().filter_map(parse::<NodeStatus>);
        nodes.filter(|node| node.id != self.own_epoch()).collect()
    }

    async fn call(&self, node: Epoch, call: Call) -> Result<Value, CallError> {
        self.send_call(node, call).await
    }

    fn broadcast(&self, revocation: &Revocation) {
        self.sign_outs.push(revocation);
    }

    fn inboxes(&self) -> &Inboxes {
        &self.inboxes
    }

    async fn notify(&self, players: &[String], event: Event) {
        if !players.is_empty() {
            self.inboxes.deliver(players, event.clone());
            self.publish_event(Some(players.into()), event).await;
        }
    }

    fn directory(&self) -> &Directory {
        &self.directory
    }

    /// If this fails, the heartbeat sends the rooms later.
    async fn publish_rooms(&self) {
        let asked_at = Instant::now();
        let mut last = self.last_prompt_update.lock().await;
        if let Some(began) = *last {
            // An update that began after this was asked for has taken its changes too.
            if began > asked_at {
                return;
            }
            sleep_until((began + GATHERING_TIME).into()).await;
        }
        let began = Instant::now();
        self.publish().await.ok();
        *last = Some(began);
    }

    fn choose_node(&self, declined: &[Epoch]) -> Result<Option<Epoch>, Error> {
        if self.redis.uptime().is_none() {
            let why = "no room can be opened while the server cannot reach Redis";
            return Err(Error::unavailable(why));
        }
        if let Some(why) = self.refusal() {
            return Err(Error::unavailable(format!("no room can be opened, as {why}")));
        }
        Ok(self.members.choose(&self.rules, declined))
    }

    async fn find_room(&self, id: RoomId) -> Result<Option<RoomEntry>, Error> {
        if let Some(entry) = self.directory.entry(id) {
            return Ok(Some(entry));
        }
        let entry = self.redis.field("cards", &id.to_string()).await?;
        self.trust_absence(entry.and_then(parse))
    }

    async fn find_code(&self, hash: &str) -> Result<Option<RoomId>, Error> {
        if let Some(id) = self.directory.by_code(hash) {
            return Ok(Some(id));
        }
        let id = self.redis.field("codes", hash).await?;
        self.trust_absence(id.and_then(|id| id.parse().ok()))
    }

    async fn find_rooms_of(&self, player: &str) -> Result<Vec<RoomEntry>, Error> {
        let entries: Vec<String> = self.redis.run(self.script(&ROOMS_OF).arg(player)).await?;
        Ok(entries.into_iter().filter_map(parse).collect())
    }

    async fn locate_room(&self, id: RoomId) -> Result<Option<String>, Error> {
        let state: Option<String> =
            self.redis.run(self.script(&LOCATE).arg(id.to_string())).await?;
        let url = state.map(|state| parse::<MemberState>(state).unwrap_or_default().url);
        self.trust_absence(url)
    }

    async fn list_rooms(
        &self,
        filter: RoomFilter,
        before: i64,
        count: usize,
    ) -> Result<Vec<RoomEntry>, Error> {
        let list = match filter {
            RoomFilter::All => "rooms",
            RoomFilter::Listed => "listed",
        };
        let entries: Vec<Option<String>> =
            self.redis.run(self.script(&PAGE).arg((list, before, count))).await?;
        Ok(entries.into_iter().flatten().filter_map(parse).collect())
    }

    async fn queue_entry(&self, player: &str) -> Result<(Option<String>, usize), Error> {
        let queue = self.queue_name();
        let mut length = cmd("HLEN");
        length.arg(self.redis.key(&queue));
        Ok(tokio::try_join!(self.redis.field(&queue, player), self.redis.query(&length))?)
    }

    async fn queue_turn(&self, round: Duration) -> Result<Vec<String>, Error> {
        let queue = self.queue_name();
        if !self.take_turn(&format!("{queue}:turn"), round).await? {
            return Ok(Vec::new());
        }
        Ok(self.redis.values(&queue).await?)
    }

    async fn swap_queue_entries(&self, swaps: Vec<QueueSwap>) -> Result<bool, Error> {
        let mut script = self.script(&SWAP);
        script.arg(self.queue_name());
        for QueueSwap { player, from, to } in swaps {
            script.arg((player, from, to));
        }
        Ok(self.redis.run(&script).await?)
    }
}

impl Cluster {
    /// Each rules id has its own queue, as players of other rules could not meet these.
    fn queue_name(&self) -> String {
        format!("queue:{}", self.rules)
    }

    /// A client that is told its room is gone gives up, so that is said only when it is sure.
    fn trust_absence<T>(&self, found: Option<T>) -> Result<Option<T>, Error> {
        if found.is_none() && !self.is_steady() {
            return Err(Error::unavailable("the cluster's list of rooms is still being rebuilt"));
        }
        Ok(found)
    }
}

fn parse<T: DeserializeOwned>(json: String) -> Option<T> {
    serde_json::from_str(&json).ok()
}
