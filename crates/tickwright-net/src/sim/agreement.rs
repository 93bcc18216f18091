use std::collections::BTreeMap;
use std::time::Duration;

use tickwright_core::{Game, Tick, Viewer, hash};

use super::Network;
use super::page::Page;
use crate::protocol::LINK_TIMEOUT;
use crate::{CloseReason, MatchId, Phase};

/// Long enough to span two hash checks, so that a desync which keeps coming back is not missed.
const AGREEMENT: Duration = Duration::from_secs(2);
/// Long enough to notice a dead socket, a dead attempt to replace it, and then to agree.
const LIMIT: Duration = LINK_TIMEOUT.saturating_mul(4);

/// The hash of what the room would show each page, by tick.
type Hashes = BTreeMap<(MatchId, Tick), Vec<Option<u64>>>;

impl<G: Game> Network<G> {
    /// Runs until every page has been on the server's hash for two seconds, and says whether that
    /// came about within 32. Pages that left or were taken over are not asked.
    pub fn converge(&mut self) -> bool {
        let (mut hashes, mut since) = (Hashes::new(), self.now);
        let mut checked = None;
        self.run_until(LIMIT, |network| {
            // Once for each time that the room wakes is enough.
            let wake = Some(network.room.next_update());
            if std::mem::replace(&mut checked, wake) == wake {
                return false;
            }
            if !network.agrees(&mut hashes) {
                since = network.now;
            }
            network.now >= since + AGREEMENT
        })
    }

    fn agrees(&self, hashes: &mut Hashes) -> bool {
        let Some(simulation) = self.room.simulation() else { return false };
        let id = self.room.match_id();
        let expected = |page: &Page<G>| {
            let viewer = page.place.map_or(Viewer::Spectator, |(seat, _)| Viewer::Seat(seat));
            simulation.view(viewer, hash).ok()
        };
        hashes.insert((id, simulation.tick()), self.pages.iter().map(expected).collect());

        self.pages.iter().enumerate().all(|(number, page)| {
            let client = &page.client;
            if let Some(closed) = client.closed() {
                return matches!(closed.reason, CloseReason::Left | CloseReason::TakenOver);
            }
            let Some((tick, state)) = client.confirmed() else { return false };
            let lag_ms = u64::from(simulation.tick().since(tick)) * 1000 / u64::from(G::TICK_RATE);
            let is_current = match self.room.phase() {
                Phase::Playing => lag_ms <= 1000 + u64::from(page.device.conditions.rtt_ms),
                _ => tick == simulation.tick(),
            };
            is_current && hashes.get(&(id, tick)).is_some_and(|it| it[number] == hash(state).ok())
        })
    }
}
