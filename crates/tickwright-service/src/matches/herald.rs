//! Tells the game's `finished` hook of each stored match.

use std::error::Error;
use std::time::Duration;

use tickwright_core::{Ending, Game};
use tickwright_net::MatchId;
use tokio::time::{Instant, timeout_at};

use crate::Rooms;
use crate::hooks::GuardedHooks;
use crate::store::{MatchPlayer, StoredMatch};

const FIRST_RETRY: Duration = Duration::from_secs(1);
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
    /// Who played, in seat order.
    pub players: Vec<MatchPlayer>,
    /// Its replay file, from which [`Playback`](tickwright_core::Playback) gives any state.
    pub replay: Vec<u8>,
}

/// Works until this future is dropped. The database keeps what is yet to be heard, so a hook that
/// fails for one match holds up neither its players nor the other matches.
pub(crate) async fn announce<G: Game>(hooks: &dyn GuardedHooks<G>, rooms: Rooms<G>) {
    let mut pause = FIRST_RETRY;
    loop {
        let mut position = 0;
        while tell_after(&mut position, hooks, &rooms).await {
            pause = FIRST_RETRY;
            rooms.0.registrar.stored.notified().await;
        }
        // Something failed. Pass on what is new until it is time to start again from the oldest.
        let retry_at = Instant::now() + pause;
        while Instant::now() < retry_at
            && timeout_at(retry_at, rooms.0.registrar.stored.notified()).await.is_ok()
        {
            tell_after(&mut position, hooks, &rooms).await;
        }
        pause = SLOWEST_RETRY.min(pause * 2);
    }
}

/// Offers each unheard match after `position` once, and returns whether all were accepted.
async fn tell_after<G: Game>(
    position: &mut i64,
    hooks: &dyn GuardedHooks<G>,
    rooms: &Rooms<G>,
) -> bool {
    let mut all_accepted = true;
    loop {
        let (stored, tag) = match rooms.0.store.next_unheard(*position).await {
            Ok(Some(next)) => next,
            Ok(None) => return all_accepted,
            Err(error) => {
                tracing::warn!(%error, "finished matches cannot be read for the game's hook");
                return false;
            }
        };
        *position = stored.position;
        if let Err(error) = tell(&stored, tag, hooks, rooms).await {
            let (id, error) = (&stored.id, error.to_string());
            tracing::warn!(%id, ?error, "the game's hook will be told of this match again");
            all_accepted = false;
        }
    }
}

async fn tell<G: Game>(
    stored: &StoredMatch,
    tag: String,
    hooks: &dyn GuardedHooks<G>,
    rooms: &Rooms<G>,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    let store = &rooms.0.store;
    let ending = serde_json::from_value(stored.ending.as_str().into())?;
    let (id, players) = (stored.id.parse()?, stored.players.clone());
    let replay = store.replay(stored).await?.into();
    hooks.finished(&FinishedMatch { id, tag, ending, players, replay }, rooms).await?;
    Ok(store.mark_heard(stored).await?)
}
