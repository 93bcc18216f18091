use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use tickwright_core::internal::InputEffect;
use tickwright_core::{Game, Rng, Setup};

use super::{Conditions, Device, Network, StandIn};
use crate::{JoinError, RoomSpec, Stats, Transport};

const MAX_SECONDS: u32 = 24 * 3600;

/// Who plays in a [`netsim`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crowd {
    /// How many play. By default it is as many as the game's random setup has.
    pub players: Option<u8>,
    /// Whether the players [steer](Network::steer) as well as pressing buttons.
    pub sticks: bool,
    /// The transport that the players ask for.
    pub transport: Transport,
}

/// How a game fared on a virtual network.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NetsimReport {
    /// How many matches were begun.
    pub matches: u32,
    /// How many matches ended with a result. If none did, the end of a match was not tried.
    pub finished: u32,
    /// Whether the players' input made any difference to the state. If not, nothing was tried.
    pub play_changed: bool,
    /// How many ticks the room ran.
    pub ticks: u64,
    /// How many hashes did not match the server's, over all players.
    pub desyncs: u32,
    /// How many buttons were pressed while a match was running.
    pub presses: u64,
    /// How many of the presses the room never applied, unless the match ended first.
    pub lost_presses: u64,
    /// The share of input changes that reached the room after their tick.
    pub late_input_pct: f64,
    /// How far past the room's tick the players addressed their input, on average.
    pub input_lead_ticks: f64,
    /// The share of datagrams that were only repeats, both ways. It is 0 if there were none.
    pub repeat_pct: f64,
    /// How many wrong predictions were corrected, over all players.
    pub rollbacks: u64,
    /// The depth, in ticks, that 99% of rollbacks stayed within. It is 0 if there were none.
    pub rollback_ticks_p99: u32,
    /// Whether every player was on the server's hash once the network had healed.
    pub converged: bool,
    /// Each player's traffic, in seat order.
    pub players: Vec<Traffic>,
}

/// One player's messages and payload bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Traffic {
    /// How many messages the player received a second.
    pub messages_down_per_second: f64,
    /// How many bytes of payload the player received a second.
    pub bytes_down_per_second: f64,
    /// How many messages the player sent a second.
    pub messages_up_per_second: f64,
    /// How many bytes of payload the player sent a second.
    pub bytes_up_per_second: f64,
    /// How many datagrams the player received a second.
    pub datagrams_down_per_second: f64,
    /// How many datagrams the player sent a second.
    pub datagrams_up_per_second: f64,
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
///
/// The players mix random presses with those of the game's best bot. They send its commands, and
/// those of [`Game::random_command`].
///
/// ```
/// # use tickwright_net::sim::{Conditions, Crowd, netsim};
/// # type MyGame = tickwright_toy::Toy;
/// let report = netsim::<MyGame>(7, 10, Conditions::new(150, 20, 1.0), Crowd::default())?;
/// assert!(report.converged && report.desyncs == 0);
/// # Ok::<(), tickwright_net::sim::NetsimError>(())
/// ```
///
/// # Errors
///
/// - [`NetsimError::Seconds`] if `seconds` is 0, or more than a day.
/// - [`NetsimError::Loss`] if the loss is not from 0 to 100.
/// - [`NetsimError::Setup`] if the game refuses the number of players, or its own random setup.
pub fn netsim<G: Game>(
    seed: u64,
    seconds: u32,
    conditions: Conditions,
    crowd: Crowd,
) -> Result<NetsimReport, NetsimError> {
    netsim_with_settings::<G>(seed, seconds, conditions, crowd, None)
}

/// Runs a [`netsim`] with these `settings`, if there are any, in place of random ones.
pub fn netsim_with_settings<G: Game>(
    seed: u64,
    seconds: u32,
    conditions: Conditions,
    crowd: Crowd,
    settings: Option<G::Settings>,
) -> Result<NetsimReport, NetsimError> {
    if !(1..=MAX_SECONDS).contains(&seconds) {
        return Err(NetsimError::Seconds(seconds));
    }
    if !(0.0..=100.0).contains(&conditions.loss_pct) {
        return Err(NetsimError::Loss(conditions.loss_pct));
    }
    let mut network = seat_players::<G>(seed, conditions, crowd, settings)?;
    let mut input_effect = InputEffect::Unknown;
    let mut leads = Vec::new();
    for _ in 0..seconds {
        network.run_until(Duration::from_secs(1), |network| {
            if let Some(simulation) = network.room.simulation() {
                input_effect.follow(simulation);
            }
            false
        });
        leads.extend(mean_input_lead(&network));
        // Nothing reads these, so a long run should not keep them.
        network.drain_reports().for_each(drop);
        for page in &mut network.pages {
            page.log.notices.clear();
        }
    }
    let stats: Vec<Stats> = network.pages.iter().map(|page| page.client.stats()).collect();
    let players = stats.iter().map(|stats| Traffic::of(stats, seconds)).collect();
    let datagrams = network.datagrams.sent + stats.iter().map(|it| it.datagrams_up).sum::<u64>();
    let repeats = network.datagrams.repeats + stats.iter().map(|it| it.repeats_up).sum::<u64>();
    network.heal();
    let converged = network.converge();

    let pages = &network.pages;
    let counters = network.counters();
    let mut depths = BTreeMap::new();
    for (depth, count) in pages.iter().flat_map(|page| &page.log.rollbacks) {
        *depths.entry(*depth).or_default() += count;
    }
    Ok(NetsimReport {
        matches: network.room.match_id().number,
        finished: pages[0].finished_matches.len() as u32,
        play_changed: input_effect.is_seen(),
        ticks: counters.ticks,
        desyncs: pages.iter().map(|page| page.client.counts().desyncs).sum(),
        presses: pages.iter().map(|page| page.log.presses).sum(),
        lost_presses: pages.iter().map(|page| page.log.lost_presses).sum(),
        late_input_pct: 100.0 * counters.late_inputs as f64 / counters.inputs.max(1) as f64,
        input_lead_ticks: leads.iter().sum::<f64>() / leads.len().max(1) as f64,
        repeat_pct: 100.0 * repeats as f64 / datagrams.max(1) as f64,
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
    settings: Option<G::Settings>,
) -> Result<Network<G>, JoinError> {
    let setup = Setup::<G>::random(crowd.players.map(usize::from), settings, &mut Rng::new(!seed));
    setup.check()?;
    let players: Vec<_> = setup.seats.into_iter().flatten().collect();
    let spec =
        RoomSpec { settings: setup.settings, seats: players.len() as u8, ..RoomSpec::default() };
    let mut network = Network::new(seed, spec)?;
    for options in players {
        let page = network.join(options, Device::on(conditions).transport(crowd.transport))?;
        let page = &mut network.pages[page.0];
        page.stand_in = Some((StandIn::playing(network.rng.next_u64()), network.now));
        page.steers = crowd.sticks;
    }
    Ok(network)
}

/// How far past the room's tick the players would address an input now, if they all could.
fn mean_input_lead<G: Game>(network: &Network<G>) -> Option<f64> {
    let room_tick = network.room.simulation()?.tick();
    let mut total = 0.0;
    for page in &network.pages {
        let tick = page.client.input_tick().filter(|_| page.is_in_match)?;
        total += f64::from(tick.0) - f64::from(room_tick.0);
    }
    Some(total / network.pages.len() as f64)
}

impl Traffic {
    fn of(stats: &Stats, seconds: u32) -> Traffic {
        let seconds = f64::from(seconds);
        Traffic {
            messages_down_per_second: f64::from(stats.messages_down) / seconds,
            bytes_down_per_second: stats.bytes_down as f64 / seconds,
            messages_up_per_second: f64::from(stats.messages_up) / seconds,
            bytes_up_per_second: stats.bytes_up as f64 / seconds,
            datagrams_down_per_second: stats.datagrams_down as f64 / seconds,
            datagrams_up_per_second: stats.datagrams_up as f64 / seconds,
        }
    }
}

/// The least value that 99% of those counted do not exceed, or 0 if none were counted.
fn p99(counts: &BTreeMap<u32, u64>) -> u32 {
    let total: u64 = counts.values().sum();
    let mut seen = 0;
    for (value, count) in counts {
        seen += count;
        if seen * 100 >= total * 99 {
            return *value;
        }
    }
    0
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
