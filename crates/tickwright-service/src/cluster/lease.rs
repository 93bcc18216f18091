//! The heartbeat: keeping the lease and the directory, and trading news with the other nodes.

use std::sync::atomic::Ordering::SeqCst;

use redis::RedisResult;
use serde_json::json;
use tokio::time::{Instant, sleep, timeout};

use super::link::{ENLIST, GOSSIP, PUBLISH, TIME_LIMIT};
use super::peers::{Peer, State};
use super::{BEAT, Cluster, LEASE, NO_EPOCH, lock};
use crate::admin::Node;
use crate::clock::{millis, now_ms};
use crate::rooms::{Card, Directory};
use crate::service::Service;
use crate::store::StoreError;

/// Past this many waiting for Redis, the oldest are dropped.
const MAX_UNSENT_REVOCATIONS: usize = 10_000;

/// Sign-ins that have ended, and what their players are told.
type Revocation = (Vec<String>, String);

/// Each node's epoch, lease left and state; how many orphans there are; and new revocations by id.
type Gossip = (Vec<(i64, i64, String)>, usize, Vec<(String, String)>);

pub(super) struct Revocations {
    unsent: Vec<String>,
    /// The id of the last that was read from Redis.
    cursor: String,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Trouble {
    #[error("Redis failed: {0}")]
    Redis(#[from] redis::RedisError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// What Redis made of an update.
#[derive(PartialEq)]
pub(crate) enum Standing {
    Held,
    /// It has the lease, but not some earlier update.
    Behind,
    /// It has no lease, which only the database can tell from a finished takeover.
    Lost,
    Sealed,
}

impl Default for Revocations {
    fn default() -> Revocations {
        Revocations { unsent: Vec::new(), cursor: format!("{}-0", now_ms() - 60_000) }
    }
}

impl Cluster {
    /// Tells the other nodes, as soon as Redis can be reached.
    pub(crate) fn revoke(&self, sign_ins: &[String], why: &str) {
        let unsent = &mut lock(&self.revocations).unsent;
        unsent.push(json!([sign_ins, why]).to_string());
        unsent.drain(..unsent.len().saturating_sub(MAX_UNSENT_REVOCATIONS));
    }

    /// Renews the lease, and sends Redis the rooms that have changed.
    pub(crate) async fn publish(&self, directory: &Directory) -> RedisResult<Standing> {
        let mut number = self.updates.lock().await;
        let mut script = self.script(&PUBLISH);
        script.arg(millis(LEASE)).arg(*number);
        for (id, card) in directory.take_changes(*number == 0) {
            let fields = |it: Card| {
                (it.position, it.label.code.clone(), it.is_listed(), json!(it).to_string())
            };
            script.arg(id.to_string()).arg(card.map(fields).unwrap_or_default());
        }
        // Counted first: if it does not arrive, the next update shows the gap.
        *number += 1;
        Ok(match self.link.run::<String>(&script).await?.as_str() {
            "held" => Standing::Held,
            "behind" => Standing::Behind,
            "sealed" => Standing::Sealed,
            _ => Standing::Lost,
        })
    }

    /// One heartbeat. It takes an epoch if the node has none, and lets go of one that is fenced.
    pub(crate) async fn beat(&self, service: &Service) -> Result<(), Trouble> {
        self.link.mend().await?;
        if self.epoch() == NO_EPOCH {
            self.enlist(service).await?;
        } else {
            let epoch = self.epoch();
            let is_fenced = match self.publish(&service.directory).await? {
                Standing::Held => self.fenced.load(SeqCst) == epoch,
                Standing::Sealed => true,
                standing => {
                    self.link.note_break();
                    (standing == Standing::Lost && self.is_fenced(service, epoch).await?)
                        || !self.resend(service, epoch).await?
                }
            };
            if is_fenced {
                self.stand_down(service, epoch).await;
            }
        }
        Ok(self.gossip(service).await?)
    }

    pub(super) async fn keep_lease(&self, service: &Service) {
        let mut last = Instant::now();
        loop {
            sleep(BEAT).await;
            // A node that has itself been frozen has not seen what happened to Redis meanwhile.
            if std::mem::replace(&mut last, Instant::now()).elapsed() > LEASE / 2 {
                self.link.note_break();
            }
            let fault = self.beat(service).await.err().map(|trouble| trouble.to_string());
            match (std::mem::replace(&mut *lock(&self.fault), fault.clone()), &fault) {
                (None, Some(error)) => {
                    tracing::error!(error, "this node is cut off; its matches go on")
                }
                (Some(_), None) => tracing::info!("this node is back in its cluster"),
                _ => {}
            }
            // If only this node is cut off from Redis, the others will have taken its rooms.
            let epoch = self.epoch();
            if fault.is_some() && self.is_fenced(service, epoch).await.unwrap_or(false) {
                self.stand_down(service, epoch).await;
            }
        }
    }

    async fn is_fenced(&self, service: &Service, epoch: i64) -> Result<bool, StoreError> {
        timeout(TIME_LIMIT, service.store.is_fenced(epoch)).await.map_err(|_| StoreError::Silent)?
    }

    async fn stand_down(&self, service: &Service, epoch: i64) {
        if epoch != NO_EPOCH && epoch == self.epoch() {
            tracing::warn!(epoch, "this node has been fenced, and lets its rooms go");
            self.vacate(service).await;
        }
    }

    async fn enlist(&self, service: &Service) -> Result<(), Trouble> {
        let mut tenure = self.tenure.write().await;
        if *tenure != NO_EPOCH || self.is_leaving.load(SeqCst) {
            return Ok(());
        }
        let epoch = service.store.issue_epoch().await?;
        *tenure = epoch;
        self.epoch.store(epoch, SeqCst);
        self.journal_epoch.store(epoch, SeqCst);
        tracing::info!(epoch, url = self.url, "this node has joined its cluster");
        self.resend(service, epoch).await.map(drop)
    }

    /// Gives Redis the lease, the directory and the journal afresh. False if the epoch is sealed.
    async fn resend(&self, service: &Service, epoch: i64) -> Result<bool, Trouble> {
        if epoch == self.epoch() {
            self.link
                .run::<()>(self.script(&ENLIST).arg(millis(LEASE)).arg(&self.mailbox.name))
                .await?;
            *self.updates.lock().await = 0;
            if self.publish(&service.directory).await? == Standing::Sealed {
                return Ok(false);
            }
            service.host.rewrite_journal().await;
        }
        Ok(true)
    }

    async fn gossip(&self, service: &Service) -> RedisResult<()> {
        let state = State {
            url: self.url.clone(),
            rules: self.rules.clone(),
            rooms: service.host.readings().iter().map(|shard| shard.rooms).sum(),
            is_draining: service.host.is_draining(),
            is_steady: self.is_steady(),
            takes_rooms: service.host.outages().is_empty(),
        };
        let (mut script, readings) = (self.script(&GOSSIP), json!(Node::of(service)).to_string());
        let sent = {
            let Revocations { unsent, cursor } = &*lock(&self.revocations);
            script.arg(json!(state).to_string()).arg(readings).arg(cursor).arg(unsent);
            unsent.len()
        };
        let (nodes, orphans, revoked): Gossip = self.link.run(&script).await?;

        let peer = |(epoch, lease_ms, state): (_, i64, String)| Peer {
            epoch,
            is_live: lease_ms > 0,
            state: serde_json::from_str(&state).unwrap_or_default(),
        };
        self.peers.set(nodes.into_iter().map(peer).collect(), orphans);
        self.news.notify_one();
        lock(&self.revocations).unsent.drain(..sent);
        for (id, json) in revoked {
            if let Ok((sign_ins, why)) = serde_json::from_str::<Revocation>(&json) {
                service.evict(sign_ins, &why);
            }
            lock(&self.revocations).cursor = id;
        }
        Ok(())
    }
}
