use std::fmt;

use clap::ValueEnum;
use serde::Serialize;

use crate::capacity::Ramp;
use crate::comparison::Comparison;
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
    tls_ratio: Option<f64>,
    /// Tickwright on WebTransport, and Colyseus on its WebSocket with TLS.
    webtransport_ratio: Option<f64>,
    large_room_ratio: Option<f64>,
    /// Of the bytes that a player in a large room is sent.
    large_room_bytes_ratio: Option<f64>,
    /// These three are to Colyseus on Bun.
    bun_default_play_ratio: Option<f64>,
    bun_same_traffic_ratio: Option<f64>,
    bun_large_room_ratio: Option<f64>,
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
const BYTES: Measure = |it| Some(it.bytes_down_per_second);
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
        let of = |peer, traffic, measure: Measure| {
            comparison.spread(peer, traffic, measure).map(|it| it.median)
        };
        let ratio_to = |peer, traffic, measure| {
            over(of(peer, traffic, measure), of("tickwright", traffic, measure))
        };
        let ratio = |traffic, measure| ratio_to("colyseus", traffic, measure);
        let capacity = |peer| median_ramp(&ramps, peer).map(|it| it.capacity as f64);
        let median = |times: &[f64]| Spread::of(times.iter().copied()).map(|it| it.median);
        Report {
            caveat: quick.then_some(QUICK),
            default_play_ratio: ratio(Traffic::DefaultPlay, CPU),
            same_traffic_ratio: ratio(Traffic::Same, CPU),
            tls_ratio: ratio(Traffic::Tls, CPU),
            webtransport_ratio: over(
                of("colyseus", Traffic::Tls, CPU),
                of("tickwright", Traffic::Webtransport, CPU),
            ),
            large_room_ratio: ratio(Traffic::LargeRoom, CPU),
            large_room_bytes_ratio: ratio(Traffic::LargeRoom, BYTES),
            bun_default_play_ratio: ratio_to("colyseus-bun", Traffic::DefaultPlay, CPU),
            bun_same_traffic_ratio: ratio_to("colyseus-bun", Traffic::Same, CPU),
            bun_large_room_ratio: ratio_to("colyseus-bun", Traffic::LargeRoom, CPU),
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
            ("bytes down a second", BYTES),
            ("press to opponent, p50 ms", |it| it.delay_p50_ms),
            ("press to opponent, p99 ms", |it| it.delay_p99_ms),
            ("tick lateness, p99 ms", LATENESS),
            ("generator's CPU, %", |it| Some(it.generator_cpu_pct)),
            ("CPU lost to hypervisor, %", |it| Some(it.stolen_cpu_pct)),
        ];
        let peers = ["colyseus", "colyseus-bun", "tickwright", "floor"];
        writeln!(
            f,
            "\n{:28}{}",
            format!("{traffic:?}, {} rooms", traffic.rooms()),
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
        for &traffic in Traffic::value_variants() {
            self.write_servers(f, traffic)?;
        }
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
            ("default_play_ratio", self.default_play_ratio, 6.5),
            ("same_traffic_ratio", self.same_traffic_ratio, 2.8),
            ("tls_ratio", self.tls_ratio, 5.0),
            ("webtransport_ratio", self.webtransport_ratio, 2.0),
            ("large_room_ratio", self.large_room_ratio, 5.0),
            ("large_room_bytes_ratio", self.large_room_bytes_ratio, 1.0),
            ("bun_default_play_ratio", self.bun_default_play_ratio, 1.0),
            ("bun_same_traffic_ratio", self.bun_same_traffic_ratio, 1.0),
            ("bun_large_room_ratio", self.bun_large_room_ratio, 1.0),
            ("memory_ratio", self.memory_ratio, 10.0),
            ("capacity_ratio", self.capacity_ratio, 3.5),
            ("lateness_ratio", self.lateness_ratio, 10.0),
            ("rollback_ratio", self.rollback_ratio, 3.0),
        ];
        marks.into_iter().try_for_each(|(name, ratio, mark)| match ratio {
            Some(ratio) if ratio >= mark => writeln!(f, "{name:24}{ratio:6.2}  meets {mark}"),
            Some(ratio) => writeln!(f, "{name:24}{ratio:6.2}  MISSES {mark}"),
            None => writeln!(f, "{name:24}  not measured"),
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
