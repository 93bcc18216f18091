//! Tells the game's `finished` hook of each stored match.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tickwright_core::{Ending, Seat};
use tickwright_net::{Forfeit, MatchId};

use crate::clock::{millis, now_ms};
use crate::model::Event;
use crate::rooms::RoomService;
use crate::store::{
    HookDelivery, RetryWorker, Store, StoreError, StoredMatch, StoredSeat, retry_at,
};

/// How long other nodes leave a match to the one that took it: twice what a hook may take.
const CLAIM: Duration = Duration::from_secs(20);
const SLOWEST_RETRY: Duration = Duration::from_secs(60);

type HookResult = Result<(), Box<dyn Error + Send + Sync>>;

/// A match that is over and stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FinishedMatch {
    /// The match's id, which no other has.
    pub id: MatchId,
    /// Its room's [`tag`](crate::NewRoom::tag).
    pub tag: String,
    /// How it ended. Placings come from simulating the replay again.
    pub ending: Ending,
    /// Whether it was played for ratings.
    pub ranked: bool,
    /// The queue on whose ladder it was played, if it is `ranked`. It is `""` for the unnamed one.
    pub queue: Option<String>,
    /// Who played, in seat order.
    pub players: Vec<MatchPlayer>,
    /// The seats that won; none in a draw, or if nobody was placed.
    pub winners: Vec<Seat>,
    /// Its replay file, from which [`Playback`](tickwright_core::Playback) gives any state.
    pub replay: Vec<u8>,
}

/// One seat of a finished match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchPlayer {
    /// The seat that they played.
    pub seat: Seat,
    /// Their team, counted from 0, if the match had teams.
    pub team: Option<u8>,
    /// The player's name now; for anyone else, as the others saw it.
    pub name: String,
    /// The id of the player, if they were signed in and still have their account.
    pub player: Option<String>,
    /// The game's own id for a player whom its [`identify`](crate::Hooks::identify) hook vouched for.
    pub account: Option<String>,
    /// Whether a bot played it.
    pub bot: bool,
    /// Their placing, where 1 is first. In a rated match it is the one that was rated, which puts a
    /// leaver last. In any other there is none unless the rules ended the match and placed the seat.
    pub placing: Option<u8>,
    /// Their score, if the rules placed this seat.
    pub score: Option<i32>,
    /// The [figures](tickwright_core::Game::figures) that the rules gave this seat.
    pub figures: BTreeMap<String, i32>,
    /// How they forfeited, if they lost by not being there.
    pub forfeit: Option<Forfeit>,
    /// Their rating afterwards, if the match was rated.
    pub rating: Option<i32>,
    /// How far their rating moved, if the match was rated.
    pub rating_change: Option<i32>,
}

/// The game's `finished` hook.
#[async_trait]
pub(crate) trait FinishedHook: Send + Sync {
    async fn finished(&self, finished: &FinishedMatch, rooms: Arc<RoomService>) -> HookResult;
}

/// Offers each stored match to the hook until it accepts. The database keeps what is yet to be
/// delivered, so a hook that fails for one match holds up neither its players nor other matches.
pub(crate) struct HookDeliveries {
    hook: Arc<dyn FinishedHook>,
    store: Arc<Store>,
    rooms: Arc<RoomService>,
    worker: RetryWorker,
}

impl HookDeliveries {
    pub(crate) fn new(
        hook: Arc<dyn FinishedHook>,
        store: Arc<Store>,
        rooms: Arc<RoomService>,
    ) -> HookDeliveries {
        HookDeliveries { hook, store, rooms, worker: RetryWorker::default() }
    }

    /// Says that a match has been stored.
    pub(super) fn wake(&self) {
        self.worker.wake();
    }

    /// Works until this future is dropped.
    pub(super) async fn run(&self) {
        let next_at = || self.store.next_delivery_at();
        self.worker.run("the game's hook", next_at, || self.deliver_next()).await;
    }

    async fn deliver_next(&self) -> Result<(), StoreError> {
        let claimed = self.store.claim_delivery(now_ms() + millis(CLAIM)).await?;
        let Some(HookDelivery { stored, tag, attempts }) = claimed else { return Ok(()) };
        match self.deliver(&stored, tag).await {
            Ok(()) => {
                self.store.finish_delivery(stored.position).await?;
                let players: Vec<_> =
                    stored.players.into_iter().filter_map(|it| it.player).collect();
                let event = Event::Result { match_id: stored.id, rewards_stored: true };
                self.rooms.coordinator.notify(&players, event).await;
                Ok(())
            }
            Err(error) => {
                let error = error.to_string();
                tracing::warn!(
                    id = stored.id,
                    ?error,
                    "the game's hook will be told of this match again"
                );
                let until = retry_at(attempts, SLOWEST_RETRY);
                self.store.postpone_delivery(stored.position, until).await
            }
        }
    }

    async fn deliver(&self, stored: &StoredMatch, tag: String) -> HookResult {
        let finished = FinishedMatch {
            id: stored.id.parse()?,
            tag,
            ending: stored.ending,
            ranked: stored.ranked,
            queue: stored.ranked.then(|| stored.queue.clone()),
            players: stored.players.iter().cloned().map(MatchPlayer::of).collect(),
            winners: stored.winners.clone(),
            replay: self.store.replay(stored).await?.unwrap_or_default().into(),
        };
        self.hook.finished(&finished, self.rooms.clone()).await
    }
}

impl MatchPlayer {
    fn of(stored: StoredSeat) -> MatchPlayer {
        MatchPlayer {
            seat: stored.seat,
            team: stored.team,
            name: stored.name,
            player: stored.player,
            account: stored.account,
            bot: stored.bot,
            placing: stored.placing,
            score: stored.score,
            figures: stored.figures,
            forfeit: stored.forfeit,
            rating: stored.rating,
            rating_change: stored.rating_change,
        }
    }
}
