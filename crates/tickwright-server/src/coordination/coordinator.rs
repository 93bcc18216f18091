use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;
use tickwright_host::{Host, JournalStore};
use tickwright_net::{RoomId, SavedMatch};
use tokio::sync::RwLockReadGuard;

use super::call::{Call, CallError};
use super::directory::{Directory, RoomFilter};
use super::inboxes::Inboxes;
use super::revocation::Revocation;
use crate::model::{Epoch, Error, Event, NodeStatus, RoomEntry};
use crate::store::StoreError;

/// What the nodes of an installation share: who has which room, the queue, and news of each other.
/// A single server keeps it in memory, and a cluster in Redis.
#[async_trait]
pub(crate) trait Coordinator: Send + Sync {
    // This node's life.

    /// Where this node's journal goes, if not to the file in its data folder.
    fn journal_store(&self) -> Option<Box<dyn JournalStore>>;

    /// Makes `node` a member, and finds a home for the `matches` from its journal's file.
    async fn join(&self, node: &dyn LocalNode, matches: Vec<SavedMatch>) -> Result<(), StoreError>;

    /// Keeps `node` a member until this future is dropped.
    async fn run(self: Arc<Self>, node: Arc<dyn LocalNode>);

    /// Ends the membership of `node` for good, and offers its rooms to the others. Gives false
    /// if they could not be given all of its journal.
    async fn leave(&self, node: &dyn LocalNode) -> bool;

    /// The id by which calls reach this node.
    fn epoch(&self) -> Epoch;

    /// Keeps the epoch from ending while a room is added. Gives `None` between two epochs.
    fn hold_epoch(&self) -> Option<EpochGuard<'_>>;

    /// Notes that the database has refused a result because `epoch` has ended.
    fn note_fenced(&self, epoch: Epoch);

    /// What keeps this node from the others, if anything does.
    fn outage(&self) -> Option<String>;

    // Other nodes.

    /// Whether another node would take this one's rooms over, now or soon.
    fn has_successor(&self) -> bool;

    /// The address at which players reach a node, if there is such a node.
    fn node_url(&self, node: Epoch) -> Option<String>;

    /// Whether `origin` is the address of a node of the cluster, or has been.
    fn is_node_origin(&self, origin: &str) -> bool;

    /// The addresses to give a player in a room on `node`: its own, then a few others.
    fn contacts(&self, node: Epoch) -> Vec<String>;

    /// What each of the other nodes last said of itself.
    async fn other_nodes(&self) -> Vec<NodeStatus>;

    /// Has another node carry out `call`, and gives its answer.
    async fn call(&self, node: Epoch, call: Call) -> Result<Value, CallError>;

    /// Tells the other nodes of `revocation`, as soon as they can be reached.
    fn broadcast(&self, revocation: &Revocation);

    // Events.

    /// The inboxes of this node's events sockets.
    fn inboxes(&self) -> &Inboxes;

    /// Sends `event` to the sockets of `players`, on every node. If it cannot reach one, that is
    /// later told to catch up.
    async fn notify(&self, players: &[String], event: Event);

    // Rooms.

    /// The rooms of this node.
    fn directory(&self) -> &Directory;

    /// Lets the other nodes find this one's rooms now, rather than in a moment.
    async fn publish_rooms(&self);

    /// Picks the node for a new room, other than those that have `declined` it.
    fn choose_node(&self, declined: &[Epoch]) -> Result<Option<Epoch>, Error>;

    /// Finds a room on any node.
    async fn find_room(&self, id: RoomId) -> Result<Option<RoomEntry>, Error>;

    /// Finds the room whose invitation code has this hash, on any node.
    async fn find_code(&self, hash: &str) -> Result<Option<RoomId>, Error>;

    /// Finds the rooms in which `player` holds a seat, on any node. A seat that has just been given
    /// up may still count.
    async fn find_rooms_of(&self, player: &str) -> Result<Vec<RoomEntry>, Error>;

    /// For a room that is not on this node, gives the address of the node that has it. The address
    /// is empty while the room is between nodes.
    async fn locate_room(&self, id: RoomId) -> Result<Option<String>, Error>;

    /// Lists up to `count` rooms of every node before position `before`, newest first.
    async fn list_rooms(
        &self,
        filter: RoomFilter,
        before: i64,
        count: usize,
    ) -> Result<Vec<RoomEntry>, Error>;

    // The queue for ranked matches, which holds a text for each player.

    /// Gives a player's entry in the queue, and the queue's length.
    async fn queue_entry(&self, player: &str) -> Result<(Option<String>, usize), Error>;

    /// Gives the whole queue to one node in each `round`, and nothing to the others. It may wait
    /// while the queue is empty.
    async fn queue_turn(&self, round: Duration) -> Result<Vec<String>, Error>;

    /// Makes all of the changes and gives true, or makes none if any entry is not as expected.
    async fn swap_queue_entries(&self, swaps: Vec<QueueSwap>) -> Result<bool, Error>;
}

/// What a [`Coordinator`] needs of the node that it runs in.
#[async_trait]
pub(crate) trait LocalNode: Send + Sync {
    fn host(&self) -> &Arc<Host>;

    fn status(&self) -> NodeStatus;

    /// Whether its database answered when it was last tried. Without that it can rebuild no room.
    fn has_database(&self) -> bool;

    /// Carries out a call from another node.
    async fn answer(&self, call: Call) -> Result<Value, Error>;

    /// Rebuilds the rooms of `matches`. With an `epoch` they come from another node, and are to be
    /// held under that. After an error nothing has changed.
    async fn recover(
        &self,
        matches: Vec<SavedMatch>,
        epoch: Option<Epoch>,
    ) -> Result<(), StoreError>;

    /// Has this node's rooms act on what another node has broadcast.
    fn revoke(&self, revocation: Revocation);
}

/// While this exists, a node's epoch cannot end, so no room outlives the epoch that it is given.
pub(crate) struct EpochGuard<'a>(pub(super) Option<RwLockReadGuard<'a, Epoch>>);

/// Changes a player's entry in the queue from one text to another. No entry is the empty text.
pub(crate) struct QueueSwap {
    pub(crate) player: String,
    pub(crate) from: String,
    pub(crate) to: String,
}

impl EpochGuard<'_> {
    /// The epoch for a room's label; a single server has none.
    pub(crate) fn epoch(&self) -> Option<Epoch> {
        self.0.as_deref().copied()
    }
}
