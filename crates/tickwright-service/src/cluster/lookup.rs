//! What requests need of Redis: the rooms of other nodes, their readings, and the queue.

use std::time::Duration;

use redis::{RedisResult, cmd};
use serde::de::DeserializeOwned;
use tickwright_net::RoomId;

use super::Cluster;
use super::link::{LOCATE, PAGE, SWAP};
use super::peers::State;
use crate::admin::Node;
use crate::competition::Swap;
use crate::problem::Problem;
use crate::rooms::Card;

impl Cluster {
    /// The node for a new room, other than those that have just declined it.
    pub(crate) fn choose_node(&self, declined: &[i64]) -> Result<Option<i64>, Problem> {
        if self.link.unbroken().is_none() {
            return Err(Problem::unavailable(
                "no room can be opened while the server cannot reach Redis",
            ));
        }
        Ok(self.peers.choose(&self.rules, declined))
    }

    pub(crate) async fn room(&self, id: RoomId) -> Result<Option<Card>, Problem> {
        let card: Option<String> = self.field("cards", &id.to_string()).await?;
        self.believe(card.and_then(parse))
    }

    pub(crate) async fn room_by_code(&self, hash: &str) -> Result<Option<RoomId>, Problem> {
        let id = self.field("codes", hash).await?;
        self.believe(id.and_then(|id| id.parse().ok()))
    }

    /// The address of the node that has a room; empty while it is between nodes.
    pub(crate) async fn whereabouts(&self, id: RoomId) -> Result<Option<String>, Problem> {
        let node: Option<String> = self.link.run(self.script(&LOCATE).arg(id.to_string())).await?;
        self.believe(node.map(|state| parse::<State>(state).unwrap_or_default().url))
    }

    /// Up to `count` rooms before position `before`, newest first.
    pub(crate) async fn rooms(
        &self,
        only_listed: bool,
        before: i64,
        count: usize,
    ) -> Result<Vec<Card>, Problem> {
        let list = if only_listed { "listed" } else { "rooms" };
        let cards: Vec<Option<String>> =
            self.link.run(self.script(&PAGE).arg((list, before, count))).await?;
        Ok(cards.into_iter().flatten().filter_map(parse).collect())
    }

    pub(crate) async fn readings(&self) -> RedisResult<Vec<Node>> {
        let nodes: Vec<String> =
            self.link.query(cmd("HVALS").arg(self.link.key("readings"))).await?;
        Ok(nodes.into_iter().filter_map(parse).collect())
    }

    /// A player's ticket, and how many there are in all.
    pub(crate) async fn ticket(&self, player: &str) -> RedisResult<(Option<String>, usize)> {
        let (queue, mut length) = (self.queue(), cmd("HLEN"));
        length.arg(self.link.key(&queue));
        tokio::try_join!(self.field(&queue, player), self.link.query(&length))
    }

    /// Every ticket, for the first node to ask in each `round`.
    pub(crate) async fn tickets(&self, round: Duration) -> RedisResult<Vec<String>> {
        if !self.link.take_turn(&format!("{}:turn", self.queue()), round).await? {
            return Ok(Vec::new());
        }
        self.link.query(cmd("HVALS").arg(self.link.key(&self.queue()))).await
    }

    pub(crate) async fn swap_tickets(&self, swaps: &[Swap]) -> RedisResult<bool> {
        let changes = Vec::from_iter(swaps.iter().map(|it| (&it.player, &it.from, &it.to)));
        self.link.run(self.script(&SWAP).arg(self.queue()).arg(changes)).await
    }

    /// Players of other rules could not meet these.
    fn queue(&self) -> String {
        format!("queue:{}", self.rules)
    }

    async fn field(&self, hash: &str, name: &str) -> RedisResult<Option<String>> {
        self.link.query(cmd("HGET").arg(self.link.key(hash)).arg(name)).await
    }

    /// A client that is told its room is gone gives up, so that is said only when it is sure.
    fn believe<T>(&self, found: Option<T>) -> Result<Option<T>, Problem> {
        if found.is_none() && !self.is_steady() {
            return Err(Problem::unavailable("the cluster's list of rooms is still being rebuilt"));
        }
        Ok(found)
    }
}

fn parse<T: DeserializeOwned>(json: String) -> Option<T> {
    serde_json::from_str(&json).ok()
}
