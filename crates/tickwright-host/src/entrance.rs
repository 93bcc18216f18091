use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use tickwright_core::internal::catch_panic;
use tickwright_core::{Game, Seat};
use tickwright_net::{Player, Room, RoomId, RoomSpec, SavedMatch, Wait};
use tokio::sync::oneshot;

use crate::shard::{Arrival, random_seed};
use crate::{Host, HostConfig, HostError, RoomHandle};

/// The way by which rooms and players come to a [`Host`]: all of it that depends on the game.
pub struct Entrance<G: Game> {
    pub(crate) host: Arc<Host>,
    pub(crate) doors: Vec<SyncSender<Arrival<G>>>,
    pub(crate) config: HostConfig,
    pub(crate) origin: Instant,
}

impl<G: Game> Entrance<G> {
    /// The host that it leads to.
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
        let shard =
            self.host.pool.place(Some(self.config.max_rooms), |it| self.send(it, arrival))?;
        Ok((RoomHandle { id, shard }, answer.await.map_err(|_| HostError::Busy)??))
    }

    /// Keeps a seat in `room` for `player`.
    pub async fn join(&self, room: RoomHandle, player: Player<G>) -> Result<Seat, HostError> {
        let (reply, answer) = oneshot::channel();
        self.send(room.shard, Arrival::Player { id: room.id, player, reply })?;
        answer.await.map_err(|_| HostError::Busy)?
    }

    /// Rebuilds a room from the journal, simulating its match off the async threads.
    pub async fn restore(&self, saved: SavedMatch, wait: Wait) -> Result<RoomHandle, HostError> {
        let (id, pacing, origin) = (saved.id().room, self.config.pacing, self.origin);
        let rebuild =
            move || catch_panic(|| Room::restore(&saved, pacing, origin.elapsed(), random_seed));
        let rebuilt = tokio::task::spawn_blocking(rebuild).await.map_err(|_| HostError::Busy)?;
        let mut room = Box::new(rebuilt.map_err(|_| HostError::Panicked)??);
        room.set_wait(origin.elapsed(), wait);
        let (reply, answer) = oneshot::channel();
        let shard =
            self.host.pool.place(None, |it| self.send(it, Arrival::Rebuilt { room, reply }))?;
        answer.await.map_err(|_| HostError::Busy)??;
        Ok(RoomHandle { id, shard })
    }

    fn send(&self, shard: usize, arrival: Arrival<G>) -> Result<(), HostError> {
        self.doors[shard].try_send(arrival).map_err(|_| HostError::Busy)?;
        self.host.pool.shards[shard].wake();
        Ok(())
    }
}
