use std::collections::VecDeque;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::lock;

/// Besides a room's own node, how many a player is told of.
const SPARE_CONTACTS: usize = 2;
const MAX_ORIGINS: usize = 1024;

/// Every node of the cluster, this one too, as of the last heartbeat.
#[derive(Default)]
pub(crate) struct Peers {
    nodes: Mutex<Vec<Peer>>,
    /// Those of nodes that have gone too, as a page may outlive the node that served it.
    origins: Mutex<VecDeque<String>>,
    orphans: Mutex<usize>,
}

#[derive(Clone)]
pub(super) struct Peer {
    pub(super) epoch: i64,
    pub(super) is_live: bool,
    pub(super) state: State,
}

/// What a node tells the others. Two releases read it during a deploy, so fields are only added.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub(super) url: String,
    pub(super) rules: String,
    pub(super) rooms: usize,
    pub(super) is_draining: bool,
    /// Whether it would claim orphans now.
    pub(super) is_steady: bool,
    pub(super) takes_rooms: bool,
}

impl Peer {
    /// Whether it would in time take over rooms of these rules.
    pub(super) fn is_heir_to(&self, rules: &str) -> bool {
        self.is_live && !self.state.is_draining && self.state.rules == rules
    }
}

impl Peers {
    pub(super) fn set(&self, nodes: Vec<Peer>, orphans: usize) {
        let mut origins = lock(&self.origins);
        for url in nodes.iter().map(|node| &node.state.url).filter(|url| !url.is_empty()) {
            if !origins.contains(url) {
                origins.push_front(url.clone());
            }
        }
        origins.truncate(MAX_ORIGINS);
        (*lock(&self.nodes), *lock(&self.orphans)) = (nodes, orphans);
    }

    pub(super) fn all(&self) -> Vec<Peer> {
        lock(&self.nodes).clone()
    }

    pub(super) fn orphans(&self) -> usize {
        *lock(&self.orphans)
    }

    pub(crate) fn has_had(&self, origin: &str) -> bool {
        lock(&self.origins).iter().any(|known| known == origin)
    }

    pub(crate) fn url(&self, epoch: i64) -> Option<String> {
        lock(&self.nodes).iter().find(|node| node.epoch == epoch).map(|node| node.state.url.clone())
    }

    /// The address of the node of `epoch`, and then of those that follow it.
    pub(crate) fn contacts(&self, epoch: Option<i64>) -> Vec<String> {
        let mut nodes = self.all();
        nodes.retain(|node| node.is_live && !node.state.url.is_empty());
        nodes.sort_by_key(|node| (Some(node.epoch) < epoch, node.epoch));
        nodes.into_iter().take(1 + SPARE_CONTACTS).map(|node| node.state.url).collect()
    }

    /// Counts a room on the least-loaded node with these rules, so that rooms made between two
    /// heartbeats see each other.
    pub(super) fn choose(&self, rules: &str, except: &[i64]) -> Option<i64> {
        let mut nodes = lock(&self.nodes);
        let able = nodes.iter_mut().filter(|it| it.is_heir_to(rules) && it.state.takes_rooms);
        let node = able.filter(|it| !except.contains(&it.epoch)).min_by_key(|it| it.state.rooms)?;
        node.state.rooms += 1;
        Some(node.epoch)
    }
}
