use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use tickwright_core::internal::catch_panic;
use tickwright_core::{Game, Seat};
use tickwright_net::{Player, Room, RoomId, RoomSpec, SavedMatch, Wait};
use tokio::sync::oneshot;

use crate::shard::{Arrival, random_seed};
use crate::{Host, HostConfig, HostError, RoomHandle};

/// Brings rooms and players to a [`Host`]. It has every call of the host's that depends on the
/// game.
pub struct Entrance<G: Game> {
    pub(crate) host: Arc<Host>,
    pub(crate) arrivals: Vec<SyncSender<Arrival<G>>>,
    pub(crate) config: HostConfig,
    pub(crate) origin: Instant,
}

impl<G: Game> Entrance<G> {
    /// The host that this entrance leads to.
    pub fn host(&self) -> &Arc<Host> {
        &self.host
    }

    /// Opens a room on the least-loaded shard, with a seat kept for each of its first players.
    pub async fn create_room(
        &self,
        id: RoomId,
        spec: RoomSpec<G>,
        wait: Wait,
        players: Vec<Player<G>>,
    ) -> Result<(RoomHandle, Vec<Seat>), HostError> {
        if self.host.is_draining() {
            return Err(HostError::WindingDown);
        }
        let (reply, answer) = oneshot::channel();
        let arrival = Arrival::New { id, spec, wait, players, reply };
        let max_rooms = Some(self.config.max_rooms);
        let shard = self.host.pool.place(max_rooms, |shard| self.send(shard, arrival))?;
        let seats = answer.await.map_err(|_| HostError::Busy)??;
        Ok((RoomHandle { id, shard }, seats))
    }

    /// Keeps a seat in `room` for `player`.
    pub async fn join(&self, room: RoomHandle, player: Player<G>) -> Result<Seat, HostError> {
        let (reply, answer) = oneshot::channel();
        self.send(room.shard, Arrival::Player { id: room.id, player, reply })?;
        answer.await.map_err(|_| HostError::Busy)?
    }

    /// Rebuilds a room from the journal, simulating its match off the async threads.
    pub async fn restore(&self, saved: SavedMatch, wait: Wait) -> Result<RoomHandle, HostError> {
        let id = saved.id().room;
        let pacing = self.config.pacing;
        let origin = self.origin;
        let rebuild =
            move || catch_panic(|| Room::restore(&saved, pacing, origin.elapsed(), random_seed));
        let rebuilt = tokio::task::spawn_blocking(rebuild).await.map_err(|_| HostError::Busy)?;
        let mut room = Box::new(rebuilt.map_err(|_| HostError::Panicked)??);
        room.set_wait(origin.elapsed(), wait);
        let (reply, answer) = oneshot::channel();
        let arrival = Arrival::Rebuilt { room, reply };
        let shard = self.host.pool.place(None, |shard| self.send(shard, arrival))?;
        answer.await.map_err(|_| HostError::Busy)??;
        Ok(RoomHandle { id, shard })
    }

    fn send(&self, shard: usize, arrival: Arrival<G>) -> Result<(), HostError> {
        self.arrivals[shard].try_send(arrival).map_err(|_| HostError::Busy)?;
        self.host.pool.shards[shard].wake();
        Ok(())
    }
}
