use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::{Duration, Instant};

use redis::{Client, RedisError, RedisResult, Script, ScriptInvocation};
use tickwright_host::Outage;
use tokio::sync::{Mutex, Notify, RwLock};

use super::connection::RedisConnection;
use super::mailbox::Mailbox;
use super::members::{Member, Members};
use super::scripts::TURN;
use super::sign_outs::SignOutStream;
use crate::clock::millis;
use crate::coordination::coordinator::EpochGuard;
use crate::coordination::directory::Directory;
use crate::coordination::inboxes::Inboxes;
use crate::model::{Epoch, NO_EPOCH};
use crate::store::{Store, StoreError};

/// How long a node may be silent before its rooms are taken over.
pub(super) const LEASE: Duration = Duration::from_secs(4);
pub(super) const HEARTBEAT: Duration = Duration::from_millis(500);

/// The coordinator of a node in a cluster.
pub(crate) struct Cluster {
    /// The origin at which players reach this node.
    pub(super) url: String,
    pub(super) rules: String,
    pub(super) redis: RedisConnection,
    pub(super) store: Arc<Store>,
    pub(super) directory: Directory,
    pub(super) inboxes: Inboxes,
    pub(super) members: Members,
    pub(super) mailbox: Mailbox,
    pub(super) sign_outs: SignOutStream,

    /// The node's epoch, for reading without a wait.
    pub(super) epoch: AtomicI64,
    /// The epoch that the journal's thread writes under. It is the last to let an epoch go.
    pub(super) journal_epoch: Arc<AtomicI64>,
    /// The epoch behind a lock. Adding a room reads it, and changing the epoch writes it.
    pub(super) locked_epoch: RwLock<Epoch>,
    /// The newest epoch that the database has refused a result from.
    pub(super) fenced_epoch: AtomicI64,

    /// The number of the next update of the directory; 0 if that must be whole.
    pub(super) next_update: Mutex<u64>,
    /// When the last update began that a request waited for.
    pub(super) last_prompt_update: Mutex<Option<Instant>>,
    pub(super) is_leaving: AtomicBool,
    /// Whether the node may have claimed orphans that it has not rebuilt.
    pub(super) has_claims: AtomicBool,
    /// Whether an event has failed to reach Redis since the other nodes were last told to catch up.
    pub(super) has_lost_events: AtomicBool,
    /// Signalled when the heartbeat has brought news of the other nodes.
    pub(super) news: Notify,
    /// Lasts while heartbeats fail.
    pub(super) outage: Outage,
    /// Lasts while Redis will not let the node listen for calls.
    pub(super) mailbox_outage: Outage,
    /// Lasts while Redis is past its `maxmemory`.
    pub(super) memory_outage: Outage,
    /// Whether the node has told the others, at least once, that it would take their rooms over.
    pub(super) has_joined: AtomicBool,
}

/// Why a node could not do its part.
#[derive(Debug, thiserror::Error)]
pub(super) enum ClusterError {
    #[error("Redis failed: {0}")]
    Redis(#[from] RedisError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Cluster {
    /// Prepares a node that players reach at `url`. Nothing is sent until it joins.
    pub(crate) fn new(client: Client, url: String, rules: String, store: Arc<Store>) -> Cluster {
        let redis = RedisConnection::new(client, &store.installation);
        Cluster {
            url,
            rules,
            mailbox: Mailbox::new(&redis),
            redis,
            store,
            directory: Directory::tracking_changes(),
            inboxes: Inboxes::default(),
            members: Members::default(),
            sign_outs: SignOutStream::default(),
            epoch: AtomicI64::new(NO_EPOCH),
            journal_epoch: Arc::new(AtomicI64::new(NO_EPOCH)),
            locked_epoch: RwLock::new(NO_EPOCH),
            fenced_epoch: AtomicI64::new(NO_EPOCH),
            next_update: Mutex::new(0),
            last_prompt_update: Mutex::default(),
            is_leaving: AtomicBool::new(false),
            has_claims: AtomicBool::new(false),
            has_lost_events: AtomicBool::new(false),
            news: Notify::new(),
            outage: Outage::default(),
            mailbox_outage: Outage::default(),
            memory_outage: Outage::default(),
            has_joined: AtomicBool::new(false),
        }
    }

    pub(super) fn own_epoch(&self) -> Epoch {
        self.epoch.load(SeqCst)
    }

    pub(super) fn lock_epoch(&self) -> Option<EpochGuard<'_>> {
        let epoch = self.locked_epoch.try_read().ok()?;
        (*epoch != NO_EPOCH).then_some(EpochGuard(Some(epoch)))
    }

    /// Whether Redis has been there for a whole lease, in which every live node has put back what
    /// it lost. Until then, a lease or a room that is missing from it proves nothing.
    pub(super) fn is_steady(&self) -> bool {
        self.redis.uptime().is_some_and(|uptime| uptime >= LEASE)
    }

    /// Why Redis, though it answers, is of no use for new rooms.
    pub(super) fn refusal(&self) -> Option<String> {
        self.memory_outage.cause().or_else(|| self.mailbox_outage.cause())
    }

    pub(super) fn other_members(&self) -> Vec<Member> {
        let mut members = self.members.all();
        members.retain(|member| member.epoch != self.own_epoch());
        members
    }

    /// The other nodes that would in time take over this one's rooms.
    pub(super) fn successors(&self) -> Vec<Member> {
        let mut members = self.other_members();
        members.retain(|member| member.can_succeed(&self.rules));
        members
    }

    /// Whether this is the first node to ask for `name` in this long.
    pub(super) async fn take_turn(&self, name: &str, length: Duration) -> RedisResult<bool> {
        self.redis.run(self.script(&TURN).arg(name).arg(millis(length))).await
    }

    /// Starts a call of `script` with the two arguments that every script takes.
    pub(super) fn script(&self, script: &'static Script) -> ScriptInvocation<'static> {
        let mut invocation = script.arg(&self.redis.prefix);
        invocation.arg(self.own_epoch());
        invocation
    }
}
