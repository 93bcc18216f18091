//! Rooms passing from one node to others.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use redis::ScriptInvocation;
use tickwright_host::{decode_journal, encode_journal};
use tickwright_net::{Journal, RoomId};
use tokio::time::timeout;

use super::lease::Trouble;
use super::link::{BEQUEATH, CLAIM, RELEASE, SEAL};
use super::peers::Peer;
use super::{Cluster, NO_EPOCH};
use crate::recovery::take_up;
use crate::service::Service;
use crate::store::StoreError;

/// Heartbeats that a draining node waits, by when it has heard if others are draining too.
const HANDOVER_BEATS: u64 = 3;
const SETTLING_TURN: Duration = Duration::from_secs(2);
/// The most rooms that one round rebuilds.
const MAX_CLAIM: usize = 500;
/// How long a node tries to settle its own epoch, before it leaves that to the others.
const PARTING: Duration = Duration::from_secs(2);

impl Cluster {
    /// Whether another node would take this one's rooms over, now or soon.
    pub(crate) fn has_heir(&self) -> bool {
        self.others().iter().any(|peer| peer.is_heir_to(&self.rules))
    }

    /// Gives up every room, and takes no other epoch.
    pub(crate) async fn leave(&self, service: &Service) {
        self.is_leaving.store(true, SeqCst);
        self.vacate(service).await;
    }

    /// Offers the cluster the rooms in a journal: that of the sealed epoch `from`, or a file's.
    pub(crate) async fn bequeath(
        &self,
        from: Option<i64>,
        journal: &Journal,
    ) -> Result<(), Trouble> {
        let mut script = self.script(&BEQUEATH);
        script.arg(from.map(|epoch| epoch.to_string()).unwrap_or_default());
        for room in Vec::from_iter(journal.matches()).chunk_by(|a, b| a.id().room == b.id().room) {
            let last = room[room.len() - 1];
            script.arg(last.id().room.to_string()).arg(last.rules().as_str());
            script.arg(encode_journal(room.iter().copied()));
        }
        Ok(self.link.run_bulky(&script).await?)
    }

    /// Acts on each heartbeat's news, until this future is dropped.
    pub(super) async fn inherit(&self, service: &Arc<Service>) {
        let (mut was_failing, mut drained_beats) = (false, 0);
        loop {
            self.news.notified().await;
            drained_beats = if service.host.is_draining() { drained_beats + 1 } else { 0 };
            let round = match drained_beats {
                // Nodes that are told to drain together must not take each other for heirs.
                1..HANDOVER_BEATS => continue,
                HANDOVER_BEATS.. if self.has_heir() => self.hand_over(service).await,
                _ => self.succeed(service, drained_beats > 0).await,
            };
            if let (false, Err(error)) =
                (std::mem::replace(&mut was_failing, round.is_err()), round)
            {
                tracing::warn!(%error, "rooms cannot change nodes yet");
            }
        }
    }

    /// Lets every room go without ending it. Its clients dial again, and find its heir.
    pub(super) async fn vacate(&self, service: &Service) {
        let mut tenure = self.tenure.write().await;
        let epoch = std::mem::replace(&mut *tenure, NO_EPOCH);
        if epoch == NO_EPOCH {
            return;
        }
        // The directory goes first, so that a socket which comes meanwhile is told to ask again.
        let updates = self.updates.lock().await;
        self.epoch.store(NO_EPOCH, SeqCst);
        self.has_claims.store(false, SeqCst);
        service.directory.clear();
        drop(updates);
        let host = service.host.clone();
        tokio::task::spawn_blocking(move || host.release_rooms()).await.ok();
        if service.host.is_journal_failing() {
            service.host.rewrite_journal().await;
        }
        self.journal_epoch.store(NO_EPOCH, SeqCst);
        service.host.clear_journal().await;
        if !matches!(timeout(PARTING, self.settle(service, epoch)).await, Ok(Ok(()))) {
            tracing::warn!(
                epoch,
                "this node's rooms will be taken over when its lease has run out"
            );
        }
    }

    async fn hand_over(&self, service: &Service) -> Result<(), Trouble> {
        let is_ready = |it: &Peer| it.is_heir_to(&self.rules) && it.state.is_steady;
        let has_rooms = !service.directory.is_empty() || self.has_claims.load(SeqCst);
        if has_rooms && self.others().iter().any(is_ready) && !service.host.is_journal_failing() {
            // An heir can rebuild nothing while the database is away, so this asks it first.
            service.store.is_fenced(self.epoch()).await?;
            tracing::info!("handing this node's rooms over");
            self.vacate(service).await;
        }
        Ok(())
    }

    /// A node that is draining still takes rooms of its own rules that no other would.
    async fn succeed(&self, service: &Service, is_draining: bool) -> Result<(), Trouble> {
        if !self.is_steady() {
            return Ok(());
        }
        let (live, dead): (Vec<_>, Vec<_>) = self.others().into_iter().partition(|it| it.is_live);
        let mut settled = Ok(());
        for Peer { epoch, state, .. } in dead {
            // A journal can be tens of megabytes, so one node at a time tries.
            if self.link.take_turn(&format!("settling:{epoch}"), SETTLING_TURN).await? {
                tracing::warn!(epoch, url = state.url, "a node's lease has run out");
                settled = settled.and(self.settle(service, epoch).await);
            }
        }
        if self.peers.orphans() > 0 {
            let heirs = live.iter().filter(|peer| peer.is_heir_to(&self.rules)).count();
            let mut script = self.script(&CLAIM);
            script.arg(self.peers.orphans().div_ceil(heirs + 1).clamp(8, MAX_CLAIM));
            // Rooms of other rules are taken, to be ended, only if no node could go on with them.
            script.arg((&self.rules, !is_draining));
            script.arg(Vec::from_iter(live.iter().map(|peer| &peer.state.rules)));
            self.claim(service, &script).await?;
        }
        settled
    }

    /// Ends an epoch for good, and turns its journal into orphans. It may be done twice at once.
    async fn settle(&self, service: &Service, epoch: i64) -> Result<(), Trouble> {
        service.store.fence(epoch).await?;
        let bytes: Vec<u8> = self.link.run_bulky(self.script(&SEAL).arg(epoch)).await?;
        self.bequeath(Some(epoch), &read(&bytes)?).await
    }

    async fn claim(&self, service: &Service, script: &ScriptInvocation<'_>) -> Result<(), Trouble> {
        let Some(epoch) = self.tenure() else { return Ok(()) };
        self.has_claims.store(true, SeqCst);
        let claimed: Vec<(String, Vec<u8>)> = self.link.run_bulky(script).await?;
        let readable =
            claimed.iter().filter_map(|(id, bytes)| Some((id.parse().ok()?, read(bytes).ok()?)));
        let rooms: Vec<(RoomId, Journal)> = readable.collect();
        // An earlier round may have rebuilt some, and then failed to say so.
        let absent = || rooms.iter().filter(|(id, _)| service.directory.handle(*id).is_none());
        let matches = absent().flat_map(|(_, journal)| journal.matches().cloned()).collect();
        take_up(service, matches, Some(*epoch)).await?;
        absent().for_each(|(id, _)| service.directory.remove(*id));
        if !rooms.is_empty() && service.host.rewrite_journal().await {
            self.publish(&service.directory).await?;
            let ids = Vec::from_iter(rooms.iter().map(|(id, _)| id.to_string()));
            self.link.run::<()>(self.script(&RELEASE).arg(ids)).await?;
        }
        self.has_claims.store(rooms.len() < claimed.len(), SeqCst);
        Ok(())
    }

    fn others(&self) -> Vec<Peer> {
        Vec::from_iter(self.peers.all().into_iter().filter(|peer| peer.epoch != self.epoch()))
    }
}

/// A journal that this release cannot read is left for a node that can.
fn read(bytes: &[u8]) -> Result<Journal, StoreError> {
    let unreadable = |why| StoreError::Unusable(format!("another node's journal {why}"));
    decode_journal(bytes).map(|(journal, _)| journal).map_err(unreadable)
}
