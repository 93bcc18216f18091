//! Tells the game's `finished` hook of each stored match.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use tickwright_core::{Ending, Seat};
use tickwright_net::MatchId;

use crate::agenda::{Agenda, retry_at};
use crate::clock::{millis, now_ms};
use crate::hooks;
use crate::service::Service;
use crate::store::{StoreError, StoredMatch, StoredSeat, Unheard};

const SLOWEST_RETRY: Duration = Duration::from_secs(60);

/// A match that is over and stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FinishedMatch {
    /// Which match. No other has this id.
    pub id: MatchId,
    /// Its room's [`tag`](crate::NewRoom::tag).
    pub tag: String,
    /// How it ended. Placings come from simulating the replay again.
    pub ending: Ending,
    /// Whether it came from quick match.
    pub ranked: bool,
    /// Who played, in seat order.
    pub players: Vec<MatchPlayer>,
    /// Its replay file, from which [`Playback`](tickwright_core::Playback) gives any state.
    pub replay: Vec<u8>,
}

/// One seat of a finished match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchPlayer {
    /// Which seat.
    pub seat: Seat,
    /// The player's name now; for anyone else, as the others saw it.
    pub name: String,
    /// The id of the player, if they were signed in and still have their account.
    pub player: Option<String>,
    /// The game's own id for a player whom its [`identify`](crate::Hooks::identify) hook vouched for.
    pub account: Option<String>,
    /// Whether a bot played it.
    pub bot: bool,
    /// 1 is first. In a rated match it is the one that was rated, which puts a leaver last. In any
    /// other there is none unless the rules ended the match and placed this seat.
    pub placing: Option<u8>,
    /// There if the rules placed this seat.
    pub score: Option<i32>,
    /// Their rating afterwards, if the match was rated.
    pub rating: Option<i32>,
    /// How far that moved.
    pub rating_change: Option<i32>,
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
    let player =
        |StoredSeat { seat, name, player, account, bot, placing, score, rating, rating_change }| {
            MatchPlayer { seat, name, player, account, bot, placing, score, rating, rating_change }
        };
    let (id, players) = (stored.id.parse()?, stored.players.iter().cloned().map(player).collect());
    let replay = service.store.replay(stored).await?.unwrap_or_default().into();
    let finished =
        FinishedMatch { id, tag, ending: stored.ending, ranked: stored.ranked, players, replay };
    service.game.finished(&finished, service.clone()).await
}
