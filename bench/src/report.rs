use std::fmt;

use serde::Serialize;

use crate::capacity::Ramp;
use crate::comparison::{Comparison, ROOMS};
use crate::peers::Traffic;
use crate::rollback::Rollback;
use crate::spread::Spread;
use crate::trial::Reading;

const QUICK: &str = "quick run: one round, a short warm-up that flatters every server, no floor and no capacity ramp";

/// The results of a run. Each ratio is the peer's cost over Tickwright's, so more is better.
#[derive(Serialize)]
pub struct Report {
    caveat: Option<&'static str>,
    default_play_ratio: Option<f64>,
    same_traffic_ratio: Option<f64>,
    memory_ratio: Option<f64>,
    lateness_ratio: Option<f64>,
    capacity_ratio: Option<f64>,
    rollback_ratio: Option<f64>,
    comparison: Comparison,
    ramps: Vec<Ramp>,
    rollback: Rollback,
}

type Measure = fn(&Reading) -> Option<f64>;

const CPU: Measure = |it| Some(it.cpu_us_per_room_second);
const MEMORY: Measure = |it| Some(it.added_kib_per_room);
const LATENESS: Measure = |it| it.lateness_p99_ms;

impl Report {
    pub fn new(
        quick: bool,
        comparison: Comparison,
        ramps: Vec<Ramp>,
        rollback: Rollback,
    ) -> Report {
        let over = |theirs: Option<f64>, ours: Option<f64>| {
            Some(theirs? / ours?).filter(|it| it.is_finite())
        };
        let ratio = |traffic, measure: Measure| {
            let median = |peer| comparison.spread(peer, traffic, measure).map(|it| it.median);
            over(median("colyseus"), median("tickwright"))
        };
        let capacity = |peer| median_ramp(&ramps, peer).map(|it| it.capacity as f64);
        let median = |times: &[f64]| Spread::of(times.iter().copied()).map(|it| it.median);
        Report {
            caveat: quick.then_some(QUICK),
            default_play_ratio: ratio(Traffic::DefaultPlay, CPU),
            same_traffic_ratio: ratio(Traffic::Same, CPU),
            memory_ratio: ratio(Traffic::DefaultPlay, MEMORY),
            lateness_ratio: ratio(Traffic::DefaultPlay, LATENESS),
            capacity_ratio: over(capacity("tickwright"), capacity("colyseus")),
            rollback_ratio: over(median(&rollback.ggrs_ns), median(&rollback.tickwright_ns)),
            comparison,
            ramps,
            rollback,
        }
    }

    /// Returns each server's middle ramp.
    pub fn median_ramps(&self) -> Vec<&Ramp> {
        ["colyseus", "tickwright"].iter().filter_map(|it| median_ramp(&self.ramps, it)).collect()
    }

    fn write_servers(&self, f: &mut fmt::Formatter<'_>, traffic: Traffic) -> fmt::Result {
        let rows: [(&str, Measure); 10] = [
            ("CPU µs per room-second", CPU),
            ("added KiB per room", MEMORY),
            ("messages up a second", |it| Some(it.messages_up_per_second)),
            ("messages down a second", |it| Some(it.messages_down_per_second)),
            ("bytes down a second", |it| Some(it.bytes_down_per_second)),
            ("press to opponent, p50 ms", |it| it.delay_p50_ms),
            ("press to opponent, p99 ms", |it| it.delay_p99_ms),
            ("tick lateness, p99 ms", LATENESS),
            ("generator's CPU, %", |it| Some(it.generator_cpu_pct)),
            ("CPU lost to hypervisor, %", |it| Some(it.stolen_cpu_pct)),
        ];
        let peers = ["colyseus", "tickwright", "floor"];
        writeln!(
            f,
            "\n{:28}{}",
            format!("{traffic:?}, {ROOMS} rooms"),
            peers.map(|it| format!("{it:28}")).concat()
        )?;
        for (name, measure) in rows {
            let cell =
                |peer| format!("{:28}", shown(self.comparison.spread(peer, traffic, measure)));
            writeln!(f, "{name:28}{}", peers.map(cell).concat())?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.caveat.unwrap_or("medians, with the least and the most"))?;
        self.write_servers(f, Traffic::DefaultPlay)?;
        self.write_servers(f, Traffic::Same)?;
        for Ramp { peer, stopped_by, unloaded, steps, .. } in self.median_ramps() {
            let own = self.ramps.iter().filter(|it| it.peer == *peer);
            let rooms = shown(Spread::of(own.map(|it| it.capacity as f64)));
            writeln!(
                f,
                "\n{peer} holds {rooms} rooms; the middle ramp was stopped by {stopped_by}"
            )?;
            writeln!(f, " rooms  p99 ms  CPU µs/room-s  server %  generator %")?;
            for it in [unloaded].into_iter().chain(steps) {
                let delay = it.delay_p99_ms.unwrap_or(f64::NAN);
                let cpu = it.cpu_us_per_room_second;
                writeln!(
                    f,
                    "{:6}{delay:8.1}{cpu:15.0}{:10.0}{:13.0}",
                    it.rooms, it.server_cpu_pct, it.generator_cpu_pct
                )?;
            }
        }
        let Rollback { ggrs_ns, tickwright_ns, bare_ns } = &self.rollback;
        let [ggrs, ours, bare] =
            [ggrs_ns, tickwright_ns, bare_ns].map(|it| shown(Spread::of(it.iter().copied())));
        writeln!(
            f,
            "\n8-tick rollback, ns: GGRS {ggrs}; Tickwright {ours}; the bare steps {bare}\n"
        )?;
        // The least that the project accepts of each ratio.
        let marks = [
            ("default_play_ratio", self.default_play_ratio, 4.0),
            ("same_traffic_ratio", self.same_traffic_ratio, 1.8),
            ("memory_ratio", self.memory_ratio, 10.0),
            ("capacity_ratio", self.capacity_ratio, 3.5),
            ("lateness_ratio", self.lateness_ratio, 10.0),
            ("rollback_ratio", self.rollback_ratio, 1.0),
        ];
        marks.into_iter().try_for_each(|(name, ratio, mark)| match ratio {
            Some(ratio) if ratio >= mark => writeln!(f, "{name:20}{ratio:6.2}  meets {mark}"),
            Some(ratio) => writeln!(f, "{name:20}{ratio:6.2}  MISSES {mark}"),
            None => writeln!(f, "{name:20}  not measured"),
        })
    }
}

fn median_ramp<'a>(ramps: &'a [Ramp], peer: &str) -> Option<&'a Ramp> {
    let mut own: Vec<&Ramp> = ramps.iter().filter(|it| it.peer == peer).collect();
    own.sort_by_key(|it| it.capacity);
    own.get(own.len() / 2).copied()
}

fn shown(spread: Option<Spread>) -> String {
    spread.map_or("-".into(), |it| {
        if it.median < 100.0 { format!("{it:.1}") } else { format!("{it:.0}") }
    })
}
