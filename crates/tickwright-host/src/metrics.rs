//! What each shard measures. A shard only stores to atomics, so a scrape never holds it up.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, MetricEncoder, NoLabelSet};
use prometheus_client::metrics::MetricType;
use tickwright_net::{Counters, DatagramCounts};

/// The upper bounds of a histogram's buckets; one more takes the rest.
const BOUNDS_MICROS: [u64; 14] =
    [50, 100, 250, 500, 750, 1000, 1500, 2500, 5000, 10_000, 17_000, 50_000, 250_000, 1_000_000];

#[derive(Debug, Default)]
pub(crate) struct ShardMetrics {
    /// Raised when a room is placed, before the shard has it, so that placement sees it at once.
    pub(crate) rooms: AtomicUsize,
    pub(crate) connections: AtomicUsize,
    pub(crate) busy_percent: AtomicUsize,
    /// How many rooms the shard expects to bear, counting those that it has.
    pub(crate) room_limit: AtomicUsize,
    pub(crate) recovered: AtomicU64,
    pub(crate) panics: AtomicU64,
    pub(crate) iteration: Histogram,
    pub(crate) lateness: Histogram,
    ticks: AtomicU64,
    dropped_ticks: AtomicU64,
    inputs: AtomicU64,
    late_inputs: AtomicU64,
    on_datagrams: AtomicUsize,
    datagrams_sent: AtomicU64,
    datagram_repeats: AtomicU64,
    datagrams_received: AtomicU64,
    datagrams_lost: AtomicU64,
}

/// A histogram with one writer.
#[derive(Debug, Default)]
pub(crate) struct Histogram {
    buckets: [AtomicU64; BOUNDS_MICROS.len() + 1],
    sum_micros: AtomicU64,
}

/// Every shard's metrics, labelled by `shard`.
#[derive(Debug)]
pub(crate) struct HostMetrics(pub(crate) Vec<Arc<ShardMetrics>>);

/// What one shard has done since it started.
#[derive(Clone, Debug)]
pub struct ShardReading {
    /// The rooms that it has open.
    pub rooms: usize,
    /// The sockets that it has open.
    pub connections: usize,
    /// The share of about the last second that it spent working.
    pub busy_percent: usize,
    /// The ticks that its rooms have run.
    pub ticks: u64,
    /// The ticks that its rooms were too far behind to run.
    pub dropped_ticks: u64,
    /// The input changes that missed their tick.
    pub late_inputs: u64,
    /// How many wake-ups were timed, and their total work in microseconds.
    pub iterations: (u64, u64),
    /// How many ticks were timed, and their total lateness in microseconds.
    pub lateness: (u64, u64),
}

impl ShardMetrics {
    pub(crate) fn read(&self) -> ShardReading {
        ShardReading {
            rooms: self.rooms.load(Relaxed),
            connections: self.connections.load(Relaxed),
            busy_percent: self.busy_percent.load(Relaxed),
            ticks: self.ticks.load(Relaxed),
            dropped_ticks: self.dropped_ticks.load(Relaxed),
            late_inputs: self.late_inputs.load(Relaxed),
            iterations: self.iteration.totals(),
            lateness: self.lateness.totals(),
        }
    }

    pub(crate) fn publish(&self, counters: &Counters) {
        self.ticks.store(counters.ticks, Relaxed);
        self.dropped_ticks.store(counters.dropped_ticks, Relaxed);
        self.inputs.store(counters.inputs, Relaxed);
        self.late_inputs.store(counters.late_inputs, Relaxed);
    }

    pub(crate) fn publish_datagrams(&self, connections: usize, counts: &DatagramCounts) {
        self.on_datagrams.store(connections, Relaxed);
        self.datagrams_sent.store(counts.sent, Relaxed);
        self.datagram_repeats.store(counts.repeats, Relaxed);
        self.datagrams_received.store(counts.received, Relaxed);
        self.datagrams_lost.store(counts.lost, Relaxed);
    }
}

impl Histogram {
    #[inline]
    pub(crate) fn observe(&self, time: Duration) {
        let micros = time.as_secs() * 1_000_000 + u64::from(time.subsec_micros());
        let bucket = &self.buckets[BOUNDS_MICROS.partition_point(|&bound| bound < micros)];
        bucket.store(bucket.load(Relaxed) + 1, Relaxed);
        self.sum_micros.store(self.sum_micros.load(Relaxed) + micros, Relaxed);
    }

    fn totals(&self) -> (u64, u64) {
        let count = self.buckets.iter().map(|bucket| bucket.load(Relaxed)).sum();
        (count, self.sum_micros.load(Relaxed))
    }

    fn encode(&self, mut encoder: MetricEncoder<'_>) -> fmt::Result {
        let bounds = BOUNDS_MICROS.iter().map(|&micros| micros as f64 / 1e6).chain([f64::INFINITY]);
        let buckets: Vec<_> = bounds.zip(self.buckets.iter().map(|it| it.load(Relaxed))).collect();
        let sum = self.sum_micros.load(Relaxed) as f64 / 1e6;
        let count = buckets.iter().map(|(_, count)| count).sum();
        encoder.encode_histogram::<NoLabelSet>(sum, count, &buckets, None)
    }
}

impl Collector for HostMetrics {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        type Pick<T> = (&'static str, &'static str, fn(&ShardMetrics) -> &T);
        let gauges: [Pick<AtomicUsize>; 4] = [
            ("tickwright_rooms", "Rooms open.", |it| &it.rooms),
            ("tickwright_connections", "Sockets open.", |it| &it.connections),
            ("tickwright_webtransport_connections", "Sockets that use WebTransport.", |it| {
                &it.on_datagrams
            }),
            ("tickwright_busy_percent", "Share of time spent working.", |it| &it.busy_percent),
        ];
        let counters: [Pick<AtomicU64>; 10] = [
            ("tickwright_ticks", "Ticks run.", |it| &it.ticks),
            ("tickwright_dropped_ticks", "Ticks past the catch-up cap.", |it| &it.dropped_ticks),
            ("tickwright_inputs", "Input changes received.", |it| &it.inputs),
            ("tickwright_late_inputs", "Input changes that missed their tick.", |it| {
                &it.late_inputs
            }),
            ("tickwright_datagrams_sent", "Datagrams sent.", |it| &it.datagrams_sent),
            ("tickwright_datagram_repeats", "Datagrams sent only to repeat.", |it| {
                &it.datagram_repeats
            }),
            ("tickwright_datagrams_received", "Datagrams received.", |it| &it.datagrams_received),
            ("tickwright_datagrams_lost", "Datagrams that never came.", |it| &it.datagrams_lost),
            ("tickwright_rooms_recovered", "Rooms rebuilt after a restart.", |it| &it.recovered),
            ("tickwright_room_panics", "Rooms ended by a panic.", |it| &it.panics),
        ];
        let histograms: [Pick<Histogram>; 2] = [
            ("tickwright_iteration_seconds", "Work done in one wake-up.", |it| &it.iteration),
            ("tickwright_tick_lateness_seconds", "From a tick due to its run.", |it| &it.lateness),
        ];
        for (name, help, pick) in gauges {
            self.family(&mut encoder, name, help, MetricType::Gauge, |shard, mut out| {
                out.encode_gauge(&(pick(shard).load(Relaxed) as i64))
            })?;
        }
        for (name, help, pick) in counters {
            self.family(&mut encoder, name, help, MetricType::Counter, |shard, mut out| {
                out.encode_counter::<NoLabelSet, _, u64>(&pick(shard).load(Relaxed), None)
            })?;
        }
        for (name, help, pick) in histograms {
            let encode = |shard: &ShardMetrics, out: MetricEncoder<'_>| pick(shard).encode(out);
            self.family(&mut encoder, name, help, MetricType::Histogram, encode)?;
        }
        Ok(())
    }
}

impl HostMetrics {
    fn family(
        &self,
        encoder: &mut DescriptorEncoder<'_>,
        name: &str,
        help: &str,
        kind: MetricType,
        encode: impl Fn(&ShardMetrics, MetricEncoder<'_>) -> fmt::Result,
    ) -> fmt::Result {
        let mut family = encoder.encode_descriptor(name, help, None, kind)?;
        for (shard, index) in self.0.iter().zip(0u32..) {
            encode(shard, family.encode_family(&[("shard", index)])?)?;
        }
        Ok(())
    }
}
