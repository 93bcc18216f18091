//! One node's part in a cluster.
//!
//! A node holds its rooms under an epoch from PostgreSQL and a lease in Redis. When the lease runs
//! out, any other node fences the epoch, seals its journal, and splits that into orphans for all to
//! claim. Draining is a node doing the same to itself.

mod journal;
mod lease;
mod link;
mod lookup;
mod mailbox;
mod peers;
mod succession;

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use redis::{Client, Script, ScriptInvocation};
use tickwright_host::JournalStore;
use tokio::sync::{Notify, RwLock, RwLockReadGuard};

use crate::service::Service;
use journal::RedisJournal;
use lease::Revocations;
use link::Link;
use mailbox::Mailbox;
use peers::Peers;

/// How long a node may be silent before its rooms are taken over.
const LEASE: Duration = Duration::from_secs(4);
const BEAT: Duration = Duration::from_millis(500);
/// The epoch of a node that has none.
const NO_EPOCH: i64 = 0;

pub(crate) struct Cluster {
    /// The origin at which players reach this node.
    pub(crate) url: String,
    pub(crate) peers: Peers,
    link: Link,
    rules: String,
    epoch: AtomicI64,
    /// The same, for the journal's thread. It is the last to let an epoch go.
    journal_epoch: Arc<AtomicI64>,
    /// The same again. Whoever adds a room holds it, so that no room outlives its epoch.
    tenure: RwLock<i64>,
    /// The number of the next update of the directory; 0 if that must be whole.
    updates: tokio::sync::Mutex<u64>,
    /// An epoch that the database has refused a result from.
    fenced: AtomicI64,
    is_leaving: AtomicBool,
    /// Whether it may have claimed orphans that it has not rebuilt.
    has_claims: AtomicBool,
    /// Signalled when the heartbeat has brought news of the other nodes.
    news: Notify,
    mailbox: Mailbox,
    revocations: Mutex<Revocations>,
    fault: Mutex<Option<String>>,
}

impl Cluster {
    pub(crate) fn new(
        redis_url: &str,
        url: String,
        rules: String,
        installation: &str,
    ) -> Result<Self, String> {
        let client = Client::open(redis_url)
            .map_err(|_| "--redis-url must be redis://HOST or rediss://HOST")?;
        let link = Link::new(client, installation);
        Ok(Cluster {
            url,
            peers: Peers::default(),
            mailbox: Mailbox::new(&link),
            link,
            rules,
            epoch: NO_EPOCH.into(),
            journal_epoch: Arc::default(),
            tenure: RwLock::new(NO_EPOCH),
            updates: 0.into(),
            fenced: NO_EPOCH.into(),
            is_leaving: false.into(),
            has_claims: false.into(),
            news: Notify::new(),
            revocations: Mutex::default(),
            fault: Mutex::default(),
        })
    }

    pub(crate) fn journal(&self) -> Box<dyn JournalStore> {
        Box::new(RedisJournal::new(&self.link, self.journal_epoch.clone()))
    }

    /// Works until this future is dropped.
    pub(crate) async fn run(&self, service: &Arc<Service>) {
        tokio::join!(self.keep_lease(service), self.inherit(service), self.answer_calls(service));
    }

    pub(crate) fn epoch(&self) -> i64 {
        self.epoch.load(SeqCst)
    }

    /// The epoch for a new room, which stands while this is held; none if the node is between epochs.
    pub(crate) fn tenure(&self) -> Option<RwLockReadGuard<'_, i64>> {
        self.tenure.try_read().ok().filter(|epoch| **epoch != NO_EPOCH)
    }

    pub(crate) fn note_fenced(&self, epoch: Option<i64>) {
        self.fenced.fetch_max(epoch.unwrap_or(NO_EPOCH), SeqCst);
    }

    /// What keeps this node from its cluster, if anything does.
    pub(crate) fn fault(&self) -> Option<String> {
        lock(&self.fault).clone()
    }

    /// Whether Redis has been there for a whole lease, in which every live node has put back what
    /// it lost. Until then, a lease or a room that is missing from it proves nothing.
    fn is_steady(&self) -> bool {
        self.link.unbroken() >= Some(LEASE)
    }

    fn script(&self, script: &'static Script) -> ScriptInvocation<'static> {
        let mut invocation = script.arg(&self.link.prefix);
        invocation.arg(self.epoch());
        invocation
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
