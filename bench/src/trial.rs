//! One server under load, and readings of it.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;

use crate::generator::LoadGenerator;
use crate::peers::{Http, Peer, Traffic};
use crate::process::{Server, cpu_time, stolen_time};

/// The most of a core that a reading may lose to the hypervisor. A virtual machine that loses more
/// shows its neighbours' load, not the server's, so the reading is taken again.
const MAX_STOLEN_PCT: f64 = 1.0;

pub struct Trial<'a> {
    peer: &'a dyn Peer,
    // Declared first so that the server is ended before its sockets are.
    server: Server,
    generator: LoadGenerator,
    /// Resident memory with one room playing, by when the code in use has been loaded.
    base_kib: u64,
}

/// A stretch of steady play. Message rates are for one player.
#[derive(Clone, Debug, Serialize)]
pub struct Reading {
    pub rooms: usize,
    pub cpu_us_per_room_second: f64,
    pub server_cpu_pct: f64,
    pub generator_cpu_pct: f64,
    pub stolen_cpu_pct: f64,
    pub added_kib_per_room: f64,
    pub messages_up_per_second: f64,
    pub messages_down_per_second: f64,
    pub bytes_down_per_second: f64,
    pub matches_ended: u64,
    /// The median delay from a press to the opponent being told of it.
    pub delay_p50_ms: Option<f64>,
    pub delay_p99_ms: Option<f64>,
    /// How late the slowest 1% of ticks ran, as the upper bound of a histogram's bucket.
    pub lateness_p99_ms: Option<f64>,
    /// Ended matches not yet verified and stored, at the end.
    pub results_waiting: u64,
}

impl<'a> Trial<'a> {
    pub fn start(peer: &'a dyn Peer, traffic: Traffic, cores: impl ToString) -> Result<Trial<'a>> {
        let server = Server::start(peer, traffic, cores)?;
        let mut generator = LoadGenerator::new(traffic)?;
        generator.grow(peer, &server.http, 1)?;
        generator.play(Duration::from_millis(500))?;
        Ok(Trial { peer, base_kib: server.resident_kib()?, server, generator })
    }

    pub fn http(&self) -> Http {
        self.server.http.clone()
    }

    /// Grows to `rooms`, plays for `warm_up`, and then measures for `time`. Of up to `tries`
    /// readings it gives the first that the hypervisor left alone, or else the least disturbed.
    pub fn read(
        &mut self,
        rooms: usize,
        warm_up: Duration,
        time: Duration,
        tries: u32,
    ) -> Result<Reading> {
        self.generator.grow(self.peer, &self.server.http, rooms)?;
        self.generator.play(warm_up)?;
        let mut best = self.measure(time)?;
        for _ in 1..tries {
            if best.stolen_cpu_pct > MAX_STOLEN_PCT {
                let next = self.measure(time)?;
                best = if next.stolen_cpu_pct < best.stolen_cpu_pct { next } else { best };
            }
        }
        Ok(best)
    }

    fn measure(&mut self, time: Duration) -> Result<Reading> {
        let Trial { peer, server, generator, base_kib } = self;
        let rooms = generator.rooms();
        let lateness_before = peer.lateness(&server.http)?;
        // Asking held the players up; let that pass.
        generator.play(Duration::from_millis(250))?;

        let cpu =
            || anyhow::Ok([cpu_time(server.pid())?, cpu_time(std::process::id())?, stolen_time()?]);
        let before = cpu()?;
        let start = Instant::now();
        let mut tally = generator.play(time)?;
        let after = cpu()?;
        generator.check_transport()?;
        let seconds = start.elapsed().as_secs_f64();
        let [server_share, generator_share, stolen_share] =
            [0, 1, 2].map(|it| (after[it] - before[it]).as_secs_f64() / seconds);

        let per_player = |total: u64| total as f64 / seconds / generator.players() as f64;
        tally.delays.sort_unstable();
        let delay =
            |pct: usize| tally.delays.get(tally.delays.len() * pct / 100).copied().map(millis);
        Ok(Reading {
            rooms,
            cpu_us_per_room_second: server_share * 1e6 / rooms as f64,
            server_cpu_pct: server_share * 100.0,
            generator_cpu_pct: generator_share * 100.0,
            stolen_cpu_pct: stolen_share * 100.0,
            added_kib_per_room: server.resident_kib()?.saturating_sub(*base_kib) as f64
                / (rooms - 1).max(1) as f64,
            messages_up_per_second: per_player(tally.messages_up),
            messages_down_per_second: per_player(tally.messages_down),
            bytes_down_per_second: per_player(tally.bytes_down),
            matches_ended: tally.matches_ended,
            delay_p50_ms: delay(50),
            delay_p99_ms: delay(99),
            lateness_p99_ms: p99_between(&lateness_before, &peer.lateness(&server.http)?)
                .map(millis),
            results_waiting: peer.results_waiting(&server.http)?,
        })
    }
}

fn p99_between(before: &[(Duration, u64)], after: &[(Duration, u64)]) -> Option<Duration> {
    let added =
        || after.iter().zip(before).map(|((bound, after), (_, before))| (*bound, after - before));
    let total = added().map(|(_, count)| count).sum::<u64>();
    let mut seen = 0;
    added().find_map(|(bound, count)| {
        seen += count;
        (total > 0 && seen * 100 >= total * 99).then_some(bound)
    })
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_p99_counts_only_what_was_added() {
        let histogram = |counts: [u64; 3]| {
            let bounds = [1, 2, 3].map(Duration::from_millis);
            bounds.into_iter().zip(counts).collect::<Vec<_>>()
        };
        let before = histogram([0, 0, 500]);
        assert_eq!(p99_between(&before, &histogram([98, 1, 501])), Some(Duration::from_millis(2)));
        assert_eq!(p99_between(&before, &histogram([98, 0, 502])), Some(Duration::from_millis(3)));
        assert_eq!(p99_between(&before, &before), None);
    }
}
