//! Rooms passing from one node to others.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use tickwright_host::{decode_journal, encode_journal};
use tickwright_net::{Journal, RoomId, SavedMatch};
use tokio::time::timeout;

use super::lease::Trouble;
use super::link::{BEQUEATH, CLAIM, RELEASE, SEAL};
use super::{Cluster, NO_EPOCH};
use crate::recovery::take_up;
use crate::service::Service;
use crate::store::StoreError;

/// The most rooms that one round rebuilds, which keeps a claim within Redis's time to answer.
const MAX_CLAIM: usize = 500;
/// How long a node tries to settle its own epoch, before it leaves that to the others.
const PARTING: Duration = Duration::from_secs(2);

impl Cluster {
    /// Whether another node would take this one's rooms over, now or soon.
    pub(crate) fn has_heir(&self) -> bool {
        self.peers.all().iter().any(|it| it.epoch != self.epoch() && it.is_heir_to(&self.rules))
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
        Ok(self.link.run(&script).await?)
    }

    /// Acts on each heartbeat's news, until this future is dropped.
    pub(super) async fn inherit(&self, service: &Arc<Service>) {
        let mut was_failing = false;
        loop {
            self.news.notified().await;
            let round = self.succeed(service).await;
            if let (false, Err(error)) =
                (std::mem::replace(&mut was_failing, round.is_err()), round)
            {
                tracing::warn!(%error, "rooms cannot be taken over yet");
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
        service.directory.clear();
        drop(updates);
        let host = service.host.clone();
        tokio::task::spawn_blocking(move || host.let_go()).await.ok();
        if !service.host.faults().is_empty() {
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

    async fn succeed(&self, service: &Arc<Service>) -> Result<(), Trouble> {
        let mut others = self.peers.all();
        others.retain(|peer| peer.epoch != self.epoch());
        if service.host.is_winding_down() {
            let has_heir = others.iter().any(|it| it.is_heir_to(&self.rules) && it.state.is_steady);
            if has_heir && !service.directory.is_empty() && service.host.faults().is_empty() {
                // An heir can rebuild nothing while the database is away, so this asks it first.
                service.store.is_fenced(self.epoch()).await?;
                tracing::info!("handing this node's rooms over");
                self.vacate(service).await;
            }
            return Ok(());
        }
        if !self.is_steady() {
            return Ok(());
        }
        for dead in others.iter().filter(|peer| !peer.is_live) {
            tracing::warn!(epoch = dead.epoch, url = dead.state.url, "a node's lease has run out");
            self.settle(service, dead.epoch).await?;
        }
        if self.peers.orphans() == 0 {
            return Ok(());
        }
        // Rooms of other rules are taken, to be ended, only if no node could go on with them.
        let heirs = others.iter().filter(|peer| peer.is_heir_to(&peer.state.rules));
        let (alike, unlike): (Vec<_>, Vec<_>) =
            heirs.map(|peer| &peer.state.rules).partition(|rules| **rules == self.rules);
        let share = self.peers.orphans().div_ceil(alike.len() + 1).clamp(8, MAX_CLAIM);
        self.claim(service, share, &unlike).await
    }

    /// Ends an epoch for good, and turns its journal into orphans. It may be done twice at once.
    async fn settle(&self, service: &Service, epoch: i64) -> Result<(), Trouble> {
        service.store.fence(epoch).await?;
        let bytes: Vec<u8> = self.link.run(self.script(&SEAL).arg(epoch)).await?;
        self.bequeath(Some(epoch), &read(&bytes)?).await
    }

    async fn claim(
        &self,
        service: &Service,
        count: usize,
        spared: &[&String],
    ) -> Result<(), Trouble> {
        let Some(epoch) = self.tenure() else { return Ok(()) };
        let claimed: Vec<(String, Vec<u8>)> =
            self.link.run(self.script(&CLAIM).arg(count).arg(spared)).await?;
        let mut matches: Vec<SavedMatch> = Vec::new();
        for (room, bytes) in &claimed {
            // An earlier round may have rebuilt it, and then failed to say so.
            if room.parse::<RoomId>().is_ok_and(|id| service.directory.handle(id).is_none()) {
                matches.extend(read(bytes)?.matches().cloned());
            }
        }
        take_up(service, matches, Some(*epoch)).await?;
        let ids = claimed.iter().filter_map(|(room, _)| room.parse().ok());
        ids.filter(|id| service.directory.handle(*id).is_none())
            .for_each(|id| service.directory.remove(id));
        if !claimed.is_empty() && service.host.rewrite_journal().await {
            self.publish(&service.directory).await?;
            let rooms = Vec::from_iter(claimed.into_iter().map(|(room, _)| room));
            self.link.run::<()>(self.script(&RELEASE).arg(rooms)).await?;
        }
        Ok(())
    }
}

/// A journal that this release cannot read is left for a node that can.
fn read(bytes: &[u8]) -> Result<Journal, StoreError> {
    let unreadable = |why| StoreError::Unusable(format!("another node's journal {why}"));
    decode_journal(bytes).map(|(journal, _)| journal).map_err(unreadable)
}
