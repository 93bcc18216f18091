//! Every server at the same number of rooms, taking turns so that a slow minute falls on all.

use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;

use crate::peers::{Peer, Traffic};
use crate::spread::Spread;
use crate::trial::{Reading, Trial};

#[derive(Clone, Copy, Serialize)]
pub struct Plan {
    pub rounds: u32,
    pub warm_up_seconds: u64,
    pub seconds: u64,
    pub tries: u32,
}

#[derive(Serialize)]
pub struct Comparison {
    pub plan: Plan,
    trials: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    peer: &'static str,
    traffic: Traffic,
    #[serde(flatten)]
    reading: Reading,
}

impl Plan {
    pub const FULL: Plan = Plan { rounds: 3, warm_up_seconds: 25, seconds: 10, tries: 2 };
    pub const QUICK: Plan = Plan { rounds: 1, warm_up_seconds: 3, seconds: 3, tries: 1 };
}

impl Comparison {
    pub fn run(peers: &[&dyn Peer], plan: Plan, core: usize) -> Result<Comparison> {
        let [warm_up, time] = [plan.warm_up_seconds, plan.seconds].map(Duration::from_secs);
        let mut trials = Vec::new();
        for round in 1..=plan.rounds {
            for &traffic in Traffic::value_variants() {
                for peer in peers.iter().filter(|peer| peer.serves(traffic)) {
                    let reading = Trial::start(*peer, traffic, core)?.read(
                        traffic.rooms(),
                        warm_up,
                        time,
                        plan.tries,
                    )?;
                    let peer = peer.name();
                    let cpu = reading.cpu_us_per_room_second;
                    eprintln!("round {round}, {traffic:?}, {peer}: {cpu:.0} µs per room-second");
                    trials.push(Entry { peer, traffic, reading });
                }
            }
        }
        Ok(Comparison { plan, trials })
    }

    /// Returns one measure of one server, over the rounds.
    pub fn spread(
        &self,
        peer: &str,
        traffic: Traffic,
        measure: impl Fn(&Reading) -> Option<f64>,
    ) -> Option<Spread> {
        let entries = self.trials.iter().filter(|it| it.peer == peer && it.traffic == traffic);
        Spread::of(entries.filter_map(|entry| measure(&entry.reading)))
    }
}
