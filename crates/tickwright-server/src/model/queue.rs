//! The ranked queues that a game has.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::Value;

use super::error::Error;

/// One queue, and the matches that it makes. Its name is also that of its ladder.
#[derive(Clone)]
pub(crate) struct QueueSpec {
    /// It is empty for the queue that every game has.
    pub(crate) name: String,
    pub(crate) settings: Option<Value>,
    pub(crate) players: RangeInclusive<usize>,
    pub(crate) teams: u8,
}

/// The unnamed queue, and then those that the game declares.
#[derive(Clone)]
pub(crate) struct Queues(pub(crate) Arc<[QueueSpec]>);

impl QueueSpec {
    /// Each number of players that a match may have, from the most down. Teams are always even.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = usize> {
        let teams = usize::from(self.teams.max(1));
        self.players.clone().rev().filter(move |size| size % teams == 0)
    }

    /// A party must fit on one team. With no teams it is at most half of a match, so that friends
    /// cannot win points from each other alone.
    pub(crate) fn max_party(&self) -> usize {
        let most = match self.teams {
            0 => self.players.start() / 2,
            teams => self.players.end() / usize::from(teams),
        };
        most.max(1)
    }
}

impl Queues {
    pub(crate) fn find(&self, name: &str) -> Result<&QueueSpec, Error> {
        self.0.iter().find(|queue| queue.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.0.iter().skip(1).map(|queue| &*queue.name).collect();
            Error::invalid(format!("there is no such queue; the named ones are {names:?}"))
        })
    }
}
