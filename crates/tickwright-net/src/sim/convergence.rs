//! Waiting until every page agrees with the room.

use std::collections::BTreeMap;
use std::time::Duration;

use tickwright_core::internal::Floats;
use tickwright_core::{Game, Tick, Viewer};

use super::Network;
use super::page::Page;
use crate::protocol::SILENCE_LIMIT;
use crate::{CloseReason, MatchId, Phase};

/// How long agreement must last. It spans two hash checks, so that a desync which keeps coming back
/// is not missed.
const AGREEMENT_TIME: Duration = Duration::from_secs(2);
/// How long agreement is waited for. It is enough to notice a dead socket, and a dead attempt to
/// replace it, and then to agree.
const CONVERGENCE_LIMIT: Duration = SILENCE_LIMIT.saturating_mul(4);

/// For each tick, the hash of what the room would show each page.
type ExpectedHashes = BTreeMap<(MatchId, Tick), Vec<Option<u64>>>;

impl<G: Game> Network<G> {
    /// Runs until every page has been on the server's hash for two seconds, and says whether that
    /// came about within 32. Pages that left or were taken over are not asked. Any delay of
    /// spectators is added to that time.
    pub fn converge(&mut self) -> bool {
        let mut expected = ExpectedHashes::new();
        let mut agreed_since = self.now;
        let mut checked_update = None;
        // A delayed spectator may have to wait for a first picture, and then for a tick that is known.
        let delay = Duration::from_secs(self.room.spectator_delay_seconds().into());
        self.run_until(CONVERGENCE_LIMIT + 2 * delay, |network| {
            // Once for each time that the room wakes is enough.
            let next_update = Some(network.room.next_update());
            if checked_update == next_update {
                return false;
            }
            checked_update = next_update;
            if !network.all_agree(&mut expected) {
                agreed_since = network.now;
            }
            network.now >= agreed_since + AGREEMENT_TIME
        })
    }

    /// Adds the room's present tick to `expected`, and says whether every page is recent and right.
    fn all_agree(&self, expected: &mut ExpectedHashes) -> bool {
        let Some(simulation) = self.room.simulation() else { return false };
        let id = self.room.match_id();
        let hash = |state: &G| Floats::of::<G>().hash(state).ok();
        let view_hash = |page: &Page<G>| {
            let viewer = page.seat.map_or(Viewer::Spectator, Viewer::Seat);
            simulation.view(viewer, hash)
        };
        expected.insert((id, simulation.tick()), self.pages.iter().map(view_hash).collect());

        self.pages.iter().enumerate().all(|(number, page)| {
            if let Some(closed) = page.client.closed() {
                return matches!(closed.reason, CloseReason::Left | CloseReason::TakenOver);
            }
            let Some((tick, state)) = page.client.confirmed() else { return false };
            let Some(hashes) = expected.get(&(id, tick)) else { return false };
            let lag_ms = u64::from(simulation.tick().since(tick)) * 1000 / u64::from(G::TICK_RATE);
            let delay_seconds = page.client.room().map_or(0, |room| room.delay_seconds);
            let allowed_ms = 1000 * (1 + delay_seconds) + page.device.conditions.rtt_ms;
            let is_recent = match self.room.phase() {
                Phase::Playing => lag_ms <= allowed_ms.into(),
                _ => tick == simulation.tick(),
            };
            is_recent && hashes[number] == hash(state)
        })
    }
}
