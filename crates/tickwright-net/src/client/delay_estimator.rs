//! Estimating a delay from noisy samples. Every time here is in ticks, with a fraction.

use std::collections::VecDeque;

/// A delay that falls by more than this has not done so by jitter.
const MAX_JITTER_DROP_TICKS: f64 = 4.0;
const MAX_SAMPLES: usize = 32;
const MAX_UNCERTAINTY_TICKS: f64 = 2.0;

/// Works out the longest delay to plan for, from the delays seen lately.
#[derive(Clone, Debug, Default)]
pub(super) struct DelayEstimator {
    /// The recent samples, oldest first.
    samples: VecDeque<f64>,
    /// The recent samples, from least to greatest.
    sorted: Vec<f64>,
    /// How many samples there have ever been, up to as many as are kept.
    seen: usize,
    least: f64,
    bound: Option<f64>,
    /// How far apart the same connection's delays have been before, if that is known.
    usual_spread: Option<f64>,
}

impl DelayEstimator {
    pub(super) fn add(&mut self, sample: f64) {
        // Jitter only ever adds delay. Much less of it means the server's schedule has moved.
        if sample < self.least - MAX_JITTER_DROP_TICKS {
            self.samples.clear();
            self.sorted.clear();
        }
        let is_full = self.samples.len() == MAX_SAMPLES;
        if let Some(oldest) = self.samples.pop_front_if(|_| is_full) {
            self.sorted.remove(self.rank(oldest));
        }
        self.samples.push_back(sample);
        self.sorted.insert(self.rank(sample), sample);
        self.seen = MAX_SAMPLES.min(self.seen + 1);

        // Cover jitter but not stalls, which would cost far more delay than they are worth. The
        // spread is taken from the faster half, which stalls do not reach.
        self.least = self.sorted[0];
        let median = self.median().expect("a sample has just been added");
        let stall_threshold = median + 2.0 * (median - self.least) + 1.5;
        self.bound = self.sorted.iter().copied().rfind(|&sample| sample <= stall_threshold);
    }

    /// The longest recent delay that was not a stall, once there is a sample.
    pub(super) fn bound(&self) -> Option<f64> {
        self.bound
    }

    /// How many ticks to allow beyond the bound, as a few samples seldom include the worst jitter.
    pub(super) fn uncertainty(&self) -> f64 {
        // This falls to nothing as the samples fill up.
        let scarcity = 1.0 / self.seen as f64 - 1.0 / MAX_SAMPLES as f64;
        let uncertainty = (8.0 * scarcity).min(MAX_UNCERTAINTY_TICKS);
        match self.usual_spread {
            Some(usual) => uncertainty.min((usual - self.spread()).max(0.0)),
            None => uncertainty,
        }
    }

    /// Takes it that the jitter is as `earlier` found it, which leaves less uncertainty.
    pub(super) fn expect_jitter_of(&mut self, earlier: &DelayEstimator) {
        self.usual_spread = (earlier.seen == MAX_SAMPLES).then(|| earlier.spread());
    }

    fn spread(&self) -> f64 {
        self.bound.map_or(0.0, |bound| bound - self.least)
    }

    pub(super) fn median(&self) -> Option<f64> {
        self.sorted.get(self.sorted.len().saturating_sub(1) / 2).copied()
    }

    /// How many of the samples are less than this one.
    fn rank(&self, sample: f64) -> usize {
        self.sorted.iter().filter(|&&other| other < sample).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_covers_jitter_and_ignores_stalls() {
        let mut delays = DelayEstimator::default();
        for sample in [5.0, 6.1, 5.4, 27.0, 7.0, 5.9, 19.0, 6.5] {
            delays.add(sample);
        }
        assert_eq!(delays.bound(), Some(7.0));
    }

    #[test]
    fn only_the_newest_samples_count() {
        let samples: Vec<f64> =
            (0..200).map(|index| f64::from(index * 7 % 13 + index) / 8.0).collect();
        let mut delays = DelayEstimator::default();
        for (index, &sample) in samples.iter().enumerate() {
            delays.add(sample);
            let mut newest = samples[(index + 1).saturating_sub(MAX_SAMPLES)..=index].to_vec();
            newest.sort_by(f64::total_cmp);
            assert_eq!(delays.median(), Some(newest[(newest.len() - 1) / 2]));
        }
    }

    #[test]
    fn on_a_known_connection_only_jitter_not_yet_seen_again_is_uncertain() {
        let mut earlier = DelayEstimator::default();
        for index in 0..32 {
            earlier.add(5.0 + f64::from(index % 2));
        }
        let mut delays = DelayEstimator::default();
        delays.add(100.0);
        assert_eq!(delays.uncertainty(), 2.0);
        delays.expect_jitter_of(&earlier);
        assert_eq!(delays.uncertainty(), 1.0);
        delays.add(100.75);
        assert_eq!(delays.uncertainty(), 0.25);
    }

    #[test]
    fn a_much_shorter_delay_is_believed_at_once() {
        let mut delays = DelayEstimator::default();
        for sample in [5.0, 6.0, 5.5, -110.0] {
            delays.add(sample);
        }
        assert_eq!(delays.bound(), Some(-110.0));
    }
}
