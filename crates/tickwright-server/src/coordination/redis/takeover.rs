//! Rooms passing from one node to others.

use std::collections::HashSet;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use serde_json::json;
use tickwright_host::{JournalFileError, Outage, decode_journal, encode_journal};
use tickwright_net::{RoomId, SavedMatch};
use tokio::time::timeout;

use super::cluster::{Cluster, ClusterError};
use super::members::Member;
use super::scripts::{CLAIM, OFFER, RELEASE, SEAL, UNCLAIM};
use crate::coordination::coordinator::LocalNode;
use crate::model::{Epoch, NO_EPOCH};

/// Heartbeats that a draining node waits, by when it has heard if others are draining too.
const HANDOVER_BEATS: u64 = 3;
/// How long the other nodes leave a dead one's epoch to the node that began to retire it.
const RETIRING_TURN: Duration = Duration::from_secs(2);
/// The fewest and the most rooms that one round asks for.
const MIN_CLAIM: usize = 8;
const MAX_CLAIM: usize = 500;
/// How long a node tries to retire its own epoch, before it leaves that to the others.
const OWN_RETIREMENT_LIMIT: Duration = Duration::from_secs(2);

/// The journals that this release has found it cannot read. They are left for a node that can.
#[derive(Default)]
struct Unreadable {
    epochs: HashSet<Epoch>,
    rooms: HashSet<String>,
}

impl Cluster {
    /// Acts on each heartbeat's news, until this future is dropped.
    pub(super) async fn run_takeovers(&self, node: &dyn LocalNode) {
        let outage = Outage::default();
        let mut unreadable = Unreadable::default();
        let mut drained_beats = 0;
        loop {
            self.news.notified().await;
            drained_beats = if node.host().is_draining() { drained_beats + 1 } else { 0 };
            let round = match drained_beats {
                // Nodes that are told to drain together must not take each other for successors.
                1..HANDOVER_BEATS => continue,
                HANDOVER_BEATS.. if !self.successors().is_empty() => self.hand_over(node).await,
                _ => self.take_over(node, drained_beats > 0, &mut unreadable).await,
            };
            if let Err(error) = round {
                if outage.begin(&error) {
                    tracing::warn!(%error, "rooms cannot change nodes yet");
                }
            } else {
                outage.end();
            }
        }
    }

    /// Makes orphans of the rooms of `matches`, which are those of the sealed epoch `from`, or
    /// without one a file's. They must be in order of room.
    pub(super) async fn offer_rooms(
        &self,
        from: Option<Epoch>,
        matches: &[SavedMatch],
    ) -> Result<(), ClusterError> {
        let mut script = self.script(&OFFER);
        script.arg(from.map(|epoch| epoch.to_string()).unwrap_or_default());
        for room in matches.chunk_by(|a, b| a.id().room == b.id().room) {
            let newest = &room[room.len() - 1];
            script.arg(newest.id().room.to_string()).arg(newest.rules().as_str());
            script.arg(encode_journal(room));
        }
        Ok(self.redis.run_bulky(&script).await?)
    }

    /// Lets every room go without ending it. Its clients dial again, and find its next node.
    /// Gives false if Redis could not be given all of the journal.
    pub(super) async fn release_rooms(&self, node: &dyn LocalNode) -> bool {
        let mut locked_epoch = self.locked_epoch.write().await;
        let epoch = std::mem::replace(&mut *locked_epoch, NO_EPOCH);
        if epoch == NO_EPOCH {
            return true;
        }
        // The directory goes first, so that a socket which comes meanwhile is told to ask again.
        let no_updates = self.next_update.lock().await;
        self.epoch.store(NO_EPOCH, SeqCst);
        self.has_claims.store(false, SeqCst);
        self.directory.clear();
        drop(no_updates);

        let host = node.host();
        let blocking_host = host.clone();
        tokio::task::spawn_blocking(move || blocking_host.release_rooms()).await.ok();
        let is_saved = !host.is_journal_failing() || host.rewrite_journal().await;
        self.journal_epoch.store(NO_EPOCH, SeqCst);
        host.clear_journal().await;
        let retired = timeout(OWN_RETIREMENT_LIMIT, self.retire(epoch)).await;
        if !matches!(retired, Ok(Ok(true))) {
            tracing::warn!(
                epoch,
                "this node's rooms will be taken over when its lease has run out"
            );
        }
        is_saved
    }

    /// Gives a draining node's rooms up, once another is ready for them.
    async fn hand_over(&self, node: &dyn LocalNode) -> Result<(), ClusterError> {
        let has_rooms = !self.directory.is_empty() || self.has_claims.load(SeqCst);
        let is_expected = self.successors().iter().any(|member| member.state.is_steady);
        if has_rooms && is_expected && !node.host().is_journal_failing() {
            // A successor can rebuild nothing while the database is away, so this asks it first.
            self.store.is_fenced(self.own_epoch()).await?;
            tracing::info!("handing this node's rooms over");
            self.release_rooms(node).await;
        }
        Ok(())
    }

    /// Retires dead nodes' epochs, and rebuilds this node's share of the orphans.
    async fn take_over(
        &self,
        node: &dyn LocalNode,
        is_draining: bool,
        unreadable: &mut Unreadable,
    ) -> Result<(), ClusterError> {
        if !self.is_steady() || !node.has_database() {
            return Ok(());
        }
        // One epoch that cannot be retired must not keep every orphan waiting.
        let retired = self.retire_dead(&mut unreadable.epochs).await;
        if self.members.orphans() == 0 {
            unreadable.rooms.clear();
        } else {
            self.adopt_orphans(node, is_draining, &mut unreadable.rooms).await?;
        }
        retired
    }

    async fn retire_dead(&self, unreadable: &mut HashSet<Epoch>) -> Result<(), ClusterError> {
        let mut dead = self.other_members();
        dead.retain(|member| !member.is_live);
        unreadable.retain(|epoch| dead.iter().any(|member| member.epoch == *epoch));
        dead.retain(|member| !unreadable.contains(&member.epoch));

        let mut result = Ok(());
        for Member { epoch, state, .. } in dead {
            // A journal can be tens of megabytes, so one node at a time tries.
            if !self.take_turn(&format!("settling:{epoch}"), RETIRING_TURN).await? {
                continue;
            }
            tracing::warn!(epoch, url = state.url, "a node's lease has run out");
            match self.retire(epoch).await {
                Ok(true) => {}
                Ok(false) => {
                    unreadable.insert(epoch);
                }
                Err(error) => result = Err(error),
            }
        }
        result
    }

    /// Ends an epoch for good, and turns its journal into orphans. Two nodes may do it at once.
    /// Gives false, and leaves the journal as it is, if this release cannot read it.
    async fn retire(&self, epoch: Epoch) -> Result<bool, ClusterError> {
        self.store.fence(epoch).await?;
        let journal: Vec<u8> = self.redis.run_bulky(self.script(&SEAL).arg(epoch)).await?;
        match read_matches(&journal) {
            Ok(matches) => {
                self.offer_rooms(Some(epoch), &matches).await?;
                Ok(true)
            }
            Err(why) => {
                tracing::error!(epoch, "a dead node's journal {why}; it is left for another node");
                Ok(false)
            }
        }
    }

    async fn adopt_orphans(
        &self,
        node: &dyn LocalNode,
        is_draining: bool,
        unreadable: &mut HashSet<String>,
    ) -> Result<(), ClusterError> {
        let Some(guard) = self.lock_epoch() else { return Ok(()) };
        self.has_claims.store(true, SeqCst);
        let claimed = self.claim(node, is_draining, unreadable).await?;

        let mut rooms: Vec<RoomId> = Vec::new();
        let mut matches = Vec::new();
        let mut refused = Vec::new();
        for (room, journal) in claimed {
            match (room.parse(), read_matches(&journal)) {
                (Ok(id), Ok(saved)) => {
                    rooms.push(id);
                    // An earlier round may have rebuilt it, and then failed to say so.
                    if self.directory.handle(id).is_none() {
                        matches.extend(saved);
                    }
                }
                (_, read) => {
                    let why = read.err().map_or("has a bad id".into(), |why| why.to_string());
                    tracing::error!(room, "a room's journal {why}; it is left for another node");
                    refused.push(room);
                }
            }
        }
        if !refused.is_empty() {
            self.redis.run::<()>(self.script(&UNCLAIM).arg(&refused)).await?;
            unreadable.extend(refused);
        }

        if let Err(error) = node.recover(matches, guard.epoch()).await {
            // Another node may be able to rebuild them.
            let unbuilt = rooms.iter().filter(|id| self.directory.handle(**id).is_none());
            let ids: Vec<String> = unbuilt.map(RoomId::to_string).collect();
            self.redis.run::<()>(self.script(&UNCLAIM).arg(ids)).await?;
            return Err(error.into());
        }
        for id in &rooms {
            if self.directory.handle(*id).is_none() {
                self.directory.remove(*id);
            }
        }
        if !rooms.is_empty() && node.host().rewrite_journal().await {
            self.publish().await?;
            let ids: Vec<String> = rooms.iter().map(RoomId::to_string).collect();
            self.redis.run::<()>(self.script(&RELEASE).arg(ids)).await?;
        }
        self.has_claims.store(false, SeqCst);
        Ok(())
    }

    /// Claims this node's share of the orphans, and gives each one's id and journal. A node that is
    /// draining still takes rooms of its own rules that no other would.
    async fn claim(
        &self,
        node: &dyn LocalNode,
        is_draining: bool,
        unreadable: &HashSet<String>,
    ) -> Result<Vec<(String, Vec<u8>)>, ClusterError> {
        let others = self.successors().into_iter().filter(|member| member.state.is_steady);
        let others: Vec<usize> = others.map(|member| member.state.rooms).collect();
        let share = share_of(self.members.orphans(), node.host().room_count(), others);
        // Rooms of other rules are taken, to be ended, only if no node could go on with them.
        let live = self.other_members().into_iter().filter(|member| member.is_live);
        let live_rules: Vec<String> = live.map(|member| member.state.rules).collect();
        let mut script = self.script(&CLAIM);
        script.arg(share.clamp(MIN_CLAIM, MAX_CLAIM)).arg(&self.rules).arg(!is_draining);
        script.arg(json!(live_rules).to_string()).arg(unreadable);
        Ok(self.redis.run_bulky(&script).await?)
    }
}

/// How many of `orphans` a node with `own` rooms takes, so that it and the nodes that have `others`
/// come out as even as they can.
fn share_of(orphans: usize, own: usize, mut others: Vec<usize>) -> usize {
    others.sort_unstable();
    let mut rooms = orphans + own;
    let mut nodes = 1;
    for other in others {
        // A node that has more than the rest will have takes none.
        if other * nodes < rooms {
            rooms += other;
            nodes += 1;
        }
    }
    rooms.div_ceil(nodes).saturating_sub(own)
}

fn read_matches(journal: &[u8]) -> Result<Vec<SavedMatch>, JournalFileError> {
    let (journal, damage) = decode_journal(journal)?;
    damage.log();
    Ok(journal.matches().cloned().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orphans_go_to_the_nodes_with_the_fewest_rooms() {
        assert_eq!([share_of(600, 0, vec![600]), share_of(600, 600, vec![0])], [600, 0]);
        assert_eq!([share_of(400, 400, vec![400]), share_of(90, 0, vec![5000, 10])], [200, 50]);
    }
}
