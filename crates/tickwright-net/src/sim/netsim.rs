use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use tickwright_core::{Game, Rng, Setup};

use super::{Conditions, Device, Network};
use crate::{JoinError, RoomSpec, Stats};

const MAX_SECONDS: u32 = 24 * 3600;

/// Who plays in a [`netsim`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crowd {
    /// How many; by default, as many as the game's random setup has.
    pub players: Option<u8>,
    /// Whether they [steer](Network::steer) as well as pressing buttons.
    pub sticks: bool,
}

/// How a game fared on a virtual network.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NetsimReport {
    /// Matches begun.
    pub matches: u32,
    /// Ticks that the room ran.
    pub ticks: u64,
    /// Hashes that did not match the server's, over all players.
    pub desyncs: u32,
    /// Buttons pressed while a match was running.
    pub presses: u64,
    /// Those of them that the room never applied, unless the match ended first.
    pub lost_presses: u64,
    /// The share of input changes that reached the room after their tick.
    pub late_input_pct: f64,
    /// Wrong guesses corrected, over all players.
    pub rollbacks: u64,
    /// The depth that 99% of those stayed within; 0 if there were none.
    pub rollback_ticks_p99: u32,
    /// Whether every player was on the server's hash once the network had healed.
    pub converged: bool,
    /// Each player's traffic, in seat order.
    pub players: Vec<Traffic>,
}

/// One player's messages and payload bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Traffic {
    pub messages_down_per_second: f64,
    pub bytes_down_per_second: f64,
    pub messages_up_per_second: f64,
    pub bytes_up_per_second: f64,
}

/// Why a simulation could not be run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NetsimError {
    /// The length is out of range.
    #[error("a simulation runs for 1 to {MAX_SECONDS} seconds, not {0}")]
    Seconds(u32),
    /// The loss is not a percentage.
    #[error("loss is from 0 to 100 percent, not {0}")]
    Loss(f64),
    /// The number of players, or the game's own random setup, was refused.
    #[error("the match cannot be played: {0}")]
    Setup(#[from] JoinError),
}

/// Plays `G` at a human pace for `seconds`, with a random setup and as many rematches as fit, then
/// heals the network and waits for everyone to agree.
pub fn netsim<G: Game>(
    seed: u64,
    seconds: u32,
    conditions: Conditions,
    crowd: Crowd,
) -> Result<NetsimReport, NetsimError> {
    if !(1..=MAX_SECONDS).contains(&seconds) {
        return Err(NetsimError::Seconds(seconds));
    }
    if !(0.0..=100.0).contains(&conditions.loss_pct) {
        return Err(NetsimError::Loss(conditions.loss_pct));
    }
    let mut network = seat_players::<G>(seed, conditions, crowd)?;
    for _ in 0..seconds {
        network.run_for(Duration::from_secs(1));
        // Nothing reads these, so a long run should not keep them.
        network.drain_reports().for_each(drop);
        network.pages.iter_mut().for_each(|page| page.log.notices.clear());
    }
    let players = network.pages.iter().map(|it| Traffic::of(it.client.counts(), seconds)).collect();
    network.heal();
    let converged = network.converge();

    let (pages, counters) = (network.pages.iter(), network.counters());
    let mut depths = BTreeMap::new();
    for (depth, count) in pages.clone().flat_map(|page| &page.log.rollbacks) {
        *depths.entry(*depth).or_default() += count;
    }
    Ok(NetsimReport {
        matches: network.room.match_id().number,
        ticks: counters.ticks,
        desyncs: pages.clone().map(|page| page.client.counts().desyncs).sum(),
        presses: pages.clone().map(|page| page.log.presses).sum(),
        lost_presses: pages.map(|page| page.log.lost_presses).sum(),
        late_input_pct: 100.0 * counters.late_inputs as f64 / counters.inputs.max(1) as f64,
        rollbacks: depths.values().sum(),
        rollback_ticks_p99: p99(&depths),
        converged,
        players,
    })
}

fn seat_players<G: Game>(
    seed: u64,
    conditions: Conditions,
    crowd: Crowd,
) -> Result<Network<G>, JoinError> {
    let setup = Setup::<G>::random(crowd.players.map(usize::from), &mut Rng::new(!seed));
    setup.check()?;
    let players: Vec<_> = setup.seats.into_iter().flatten().collect();
    let spec =
        RoomSpec { settings: setup.settings, seats: players.len() as u8, ..RoomSpec::default() };
    let mut network = Network::new(seed, spec)?;
    for options in players {
        let page = network.join(options, Device::on(conditions))?;
        if crowd.sticks { network.steer(page) } else { network.mash(page) }
    }
    Ok(network)
}

impl Traffic {
    fn of(stats: &Stats, seconds: u32) -> Traffic {
        let seconds = f64::from(seconds);
        Traffic {
            messages_down_per_second: f64::from(stats.messages_down) / seconds,
            bytes_down_per_second: stats.bytes_down as f64 / seconds,
            messages_up_per_second: f64::from(stats.messages_up) / seconds,
            bytes_up_per_second: stats.bytes_up as f64 / seconds,
        }
    }
}

/// The least value that 99% of those counted do not exceed.
fn p99(counts: &BTreeMap<u32, u64>) -> u32 {
    let (total, mut seen) = (counts.values().sum::<u64>(), 0);
    let reached = counts.iter().find(|(_, count)| {
        seen += *count;
        seen * 100 >= total * 99
    });
    reached.map_or(0, |(value, _)| *value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_99th_percentile_leaves_out_one_in_a_hundred_and_no_more() {
        assert_eq!(p99(&[(3, 99), (40, 1)].into()), 3);
        assert_eq!(p99(&[(3, 98), (40, 1), (50, 1)].into()), 40);
        assert_eq!(p99(&BTreeMap::new()), 0);
    }
}
