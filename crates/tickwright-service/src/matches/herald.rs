//! Tells the game's `finished` hook of each stored match.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use tickwright_core::Ending;
use tickwright_net::MatchId;

use crate::agenda::{Agenda, retry_at};
use crate::clock::{millis, now_ms};
use crate::hooks;
use crate::service::Service;
use crate::store::{MatchPlayer, StoreError, StoredMatch, Unheard};

const SLOWEST_RETRY: Duration = Duration::from_secs(60);

/// A match that is over and stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FinishedMatch {
    /// Which match. No other has this id.
    pub id: MatchId,
    /// Its room's [`tag`](crate::NewRoom::tag).
    pub tag: String,
    /// How it ended. Only with [`Ending::Result`] are there placings, and those come from
    /// simulating the replay again.
    pub ending: Ending,
    /// Whether it came from quick match.
    pub ranked: bool,
    /// Who played, in seat order.
    pub players: Vec<MatchPlayer>,
    /// Its replay file, from which [`Playback`](tickwright_core::Playback) gives any state.
    pub replay: Vec<u8>,
}

/// Works until this future is dropped. The database keeps what is yet to be heard, so a hook that
/// fails for one match holds up neither its players nor the other matches.
pub(crate) async fn announce(service: &Arc<Service>, agenda: &Agenda) {
    agenda.run("the game's hook", || service.store.next_unheard_at(), || offer_next(service)).await;
}

async fn offer_next(service: &Arc<Service>) -> Result<(), StoreError> {
    let claimed = service.store.claim_unheard(now_ms() + 2 * millis(hooks::TIME_LIMIT)).await?;
    let Some(Unheard { stored, tag, attempts }) = claimed else { return Ok(()) };
    let Err(error) = tell(service, &stored, tag).await.map_err(|error| error.to_string()) else {
        return service.store.mark_heard(stored.position).await;
    };
    tracing::warn!(id = stored.id, ?error, "the game's hook will be told of this match again");
    service.store.postpone_unheard(stored.position, retry_at(attempts, SLOWEST_RETRY)).await
}

async fn tell(
    service: &Arc<Service>,
    stored: &StoredMatch,
    tag: String,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    let (id, players) = (stored.id.parse()?, stored.players.clone());
    let replay = service.store.replay(stored).await?.unwrap_or_default().into();
    let finished =
        FinishedMatch { id, tag, ending: stored.ending, ranked: stored.ranked, players, replay };
    service.game.finished(&finished, service.clone()).await
}
