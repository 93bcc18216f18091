use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use futures_util::{StreamExt, stream};
use tickwright_core::internal::catch_panic;
use tickwright_core::{Game, Seat};
use tickwright_net::{Player, Room, RoomId, RoomSpec, SavedMatch, Wait};
use tokio::sync::oneshot;

use crate::shard::{Arrival, random_seed};
use crate::{Host, HostConfig, HostError, RoomHandle};

const REBUILT_AT_ONCE: usize = 8;
/// Each waits for the journal, which writes many together.
const PLACED_AT_ONCE: usize = 256;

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

    /// Rebuilds rooms from the journal, and says what became of each, in their order.
    ///
    /// All their matches are simulated first, off the async threads. Only then does any room begin to
    /// wait for its players, who cannot reach it until this returns.
    pub async fn restore(
        &self,
        rooms: Vec<(Arc<SavedMatch>, Wait)>,
    ) -> Vec<Result<RoomHandle, HostError>> {
        let mut rebuilding = Vec::new();
        for (saved, wait) in rooms {
            rebuilding.push(async move { Ok((self.rebuild(saved).await?, wait)) });
        }
        let rebuilt: Vec<Result<_, HostError>> =
            stream::iter(rebuilding).buffered(REBUILT_AT_ONCE).collect().await;
        let mut placing = Vec::new();
        for room in rebuilt {
            placing.push(async move {
                let (room, wait) = room?;
                self.place_rebuilt(room, wait).await
            });
        }
        stream::iter(placing).buffered(PLACED_AT_ONCE).collect().await
    }

    async fn rebuild(&self, saved: Arc<SavedMatch>) -> Result<Box<Room<G>>, HostError> {
        let pacing = self.config.pacing;
        let origin = self.origin;
        let rebuild =
            move || catch_panic(|| Room::restore(&saved, pacing, origin.elapsed(), random_seed));
        let rebuilt = tokio::task::spawn_blocking(rebuild).await.map_err(|_| HostError::Busy)?;
        Ok(Box::new(rebuilt.map_err(|_| HostError::Panicked)??))
    }

    async fn place_rebuilt(
        &self,
        mut room: Box<Room<G>>,
        wait: Wait,
    ) -> Result<RoomHandle, HostError> {
        let id = room.match_id().room;
        let now = self.origin.elapsed();
        room.restart_waits(now);
        room.set_wait(now, wait);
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
