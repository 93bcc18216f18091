//! The heartbeat: keeping the lease and the directory, and trading news with the other nodes.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use redis::RedisResult;
use serde_json::json;
use tokio::time::{Instant, sleep, timeout};

use super::cluster::{Cluster, ClusterError, HEARTBEAT, LEASE};
use super::connection::TIME_LIMIT;
use super::members::{Member, MemberState};
use super::scripts::{GOSSIP, JOIN, PUBLISH};
use crate::clock::millis;
use crate::coordination::coordinator::LocalNode;
use crate::model::{Epoch, NO_EPOCH};
use crate::store::StoreError;

const COMPACTION_INTERVAL: Duration = Duration::from_secs(10);

/// Each node's epoch, lease left and state; how many orphans there are; and new sign-outs by id.
type Gossip = (Vec<(Epoch, i64, String)>, usize, Vec<(String, String)>);

/// What Redis knows of this node's lease.
#[derive(PartialEq)]
pub(super) enum LeaseState {
    Held,
    /// Redis has the lease, but not some earlier update.
    Behind,
    /// Redis has no lease, which only the database can tell from a finished takeover.
    Lost,
    /// Another node has ended the lease for good.
    Sealed,
}

impl Cluster {
    /// Beats twice a second, until this future is dropped.
    pub(super) async fn run_heartbeat(&self, node: &dyn LocalNode) {
        let mut last_beat = Instant::now();
        loop {
            sleep(HEARTBEAT).await;
            // A node that has itself been frozen has not seen what happened to Redis meanwhile.
            if last_beat.elapsed() > LEASE / 2 {
                self.redis.reset_uptime();
            }
            last_beat = Instant::now();
            let Err(error) = self.beat(node).await else {
                if self.outage.end() {
                    tracing::info!("this node is back in its cluster");
                }
                continue;
            };
            if self.outage.begin(&error) {
                tracing::error!(%error, "this node is cut off; its matches go on");
            }
            // If only this node is cut off from Redis, the others will have taken its rooms.
            let epoch = self.own_epoch();
            if let Ok(true) = self.is_fenced(epoch).await {
                self.stand_down(node, epoch).await;
            }
        }
    }

    /// Beats once. It takes an epoch if the node has none, and lets go of one that is fenced.
    pub(super) async fn beat(&self, node: &dyn LocalNode) -> Result<(), ClusterError> {
        self.redis.reconnect().await?;
        let epoch = self.own_epoch();
        if epoch == NO_EPOCH {
            self.take_epoch(node).await?;
        } else if !self.renew(node, epoch).await? {
            self.stand_down(node, epoch).await;
        }
        self.check_memory(node).await?;
        self.gossip(node).await?;
        self.make_up_for_lost_events().await;
        Ok(())
    }

    /// Notes whether Redis is full. While it is, the journal is written afresh now and then, which
    /// drops the matches that are no longer needed.
    async fn check_memory(&self, node: &dyn LocalNode) -> RedisResult<()> {
        if !self.redis.is_full().await? {
            if self.memory_outage.end() {
                tracing::info!("Redis has memory again");
            }
            return Ok(());
        }
        if self.memory_outage.begin("Redis is out of memory") {
            tracing::error!("Redis is out of memory; matches go on, but no room is opened");
        }
        if self.take_turn(&format!("compacting:{}", self.own_epoch()), COMPACTION_INTERVAL).await? {
            node.host().rewrite_journal().await;
        }
        Ok(())
    }

    /// Renews the lease, and sends Redis the rooms that have changed.
    pub(super) async fn publish(&self) -> RedisResult<LeaseState> {
        let mut number = self.next_update.lock().await;
        let mut script = self.script(&PUBLISH);
        script.arg(millis(LEASE)).arg(*number);
        for (id, entry) in self.directory.take_changes(*number == 0) {
            let fields = entry.map(|entry| {
                let json = json!(entry).to_string();
                (entry.position, entry.label.code.clone(), entry.is_listed(), json)
            });
            script.arg(id.to_string()).arg(fields.unwrap_or_default());
        }
        // Counted first: if it does not arrive, the next update shows the gap.
        *number += 1;
        let answer: String = self.redis.run(&script).await?;
        Ok(match answer.as_str() {
            "held" => LeaseState::Held,
            "behind" => LeaseState::Behind,
            "sealed" => LeaseState::Sealed,
            _ => LeaseState::Lost,
        })
    }

    /// Renews the lease, puts back whatever Redis has lost, and says whether `epoch` still stands.
    async fn renew(&self, node: &dyn LocalNode, epoch: Epoch) -> Result<bool, ClusterError> {
        match self.publish().await? {
            LeaseState::Held => Ok(self.fenced_epoch.load(SeqCst) != epoch),
            LeaseState::Sealed => Ok(false),
            state @ (LeaseState::Behind | LeaseState::Lost) => {
                self.redis.reset_uptime();
                if state == LeaseState::Lost && self.is_fenced(epoch).await? {
                    return Ok(false);
                }
                self.resend(node, epoch).await
            }
        }
    }

    async fn is_fenced(&self, epoch: Epoch) -> Result<bool, StoreError> {
        timeout(TIME_LIMIT, self.store.is_fenced(epoch)).await.map_err(|_| StoreError::TimedOut)?
    }

    async fn stand_down(&self, node: &dyn LocalNode, epoch: Epoch) {
        if epoch != NO_EPOCH && epoch == self.own_epoch() {
            tracing::warn!(epoch, "this node has been fenced, and lets its rooms go");
            self.release_rooms(node).await;
        }
    }

    async fn take_epoch(&self, node: &dyn LocalNode) -> Result<(), ClusterError> {
        let mut locked_epoch = self.locked_epoch.write().await;
        if *locked_epoch != NO_EPOCH || self.is_leaving.load(SeqCst) {
            return Ok(());
        }
        let epoch = self.store.issue_epoch().await?;
        *locked_epoch = epoch;
        self.epoch.store(epoch, SeqCst);
        self.journal_epoch.store(epoch, SeqCst);
        tracing::info!(epoch, url = self.url, "this node has joined its cluster");
        self.resend(node, epoch).await?;
        Ok(())
    }

    /// Gives Redis the lease, the directory and the journal afresh. Gives false if `epoch` is sealed.
    async fn resend(&self, node: &dyn LocalNode, epoch: Epoch) -> Result<bool, ClusterError> {
        if epoch != self.own_epoch() {
            return Ok(true);
        }
        let mut script = self.script(&JOIN);
        script.arg(millis(LEASE)).arg(&self.mailbox.channel);
        self.redis.run::<()>(&script).await?;
        *self.next_update.lock().await = 0;
        if self.publish().await? == LeaseState::Sealed {
            return Ok(false);
        }
        node.host().rewrite_journal().await;
        Ok(true)
    }

    async fn gossip(&self, node: &dyn LocalNode) -> RedisResult<()> {
        let host = node.host();
        let state = MemberState {
            url: self.url.clone(),
            rules: self.rules.clone(),
            rooms: host.room_count(),
            is_draining: host.is_draining(),
            is_steady: self.is_steady() && node.has_database(),
            takes_rooms: host.outages().is_empty() && self.refusal().is_none(),
        };
        let unsent = self.sign_outs.unsent();
        let mut script = self.script(&GOSSIP);
        script.arg(json!(state).to_string()).arg(json!(node.status()).to_string());
        script.arg(self.sign_outs.cursor()).arg(&unsent);
        let (members, orphans, sign_outs): Gossip = self.redis.run(&script).await?;
        self.has_joined.fetch_or(state.is_steady, SeqCst);

        let member = |(epoch, lease_ms, state): (Epoch, i64, String)| Member {
            epoch,
            is_live: lease_ms > 0,
            state: serde_json::from_str(&state).unwrap_or_default(),
        };
        let members: Vec<Member> = members.into_iter().map(member).collect();
        let is_live = |epoch| members.iter().any(|now| now.epoch == epoch && now.is_live);
        // A node may have died between storing something and telling of it.
        if self.members.all().iter().any(|before| before.is_live && !is_live(before.epoch)) {
            self.inboxes.sync_all();
        }
        self.members.set(members, orphans);
        self.news.notify_one();
        self.sign_outs.mark_sent(unsent.len());
        for (id, entry) in sign_outs {
            if let Some(revocation) = self.sign_outs.read(id, &entry) {
                node.revoke(revocation);
            }
        }
        Ok(())
    }
}
