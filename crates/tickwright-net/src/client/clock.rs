//! Following the server's tick from noisy samples. Every time here is in ticks, with a fraction.

use std::collections::VecDeque;

/// The most that a [`Pace`] runs fast or slow.
const MAX_SLEW: f64 = 0.05;
/// An error too large to slew away, and a drop in delay too large to be jitter.
const FAR_TICKS: f64 = 4.0;

const MAX_SAMPLES: usize = 32;
const MAX_DOUBT_TICKS: f64 = 2.0;

/// The longest delay to plan for, from the delays seen lately.
#[derive(Clone, Debug, Default)]
pub(super) struct DelayBound {
    /// Oldest first, and the same from least to greatest.
    samples: VecDeque<f64>,
    sorted: Vec<f64>,
    /// How many there have ever been, up to as many as are kept.
    seen: usize,
    least: f64,
    bound: Option<f64>,
    /// How far apart the same link's delays have been before, if that is known.
    usual_spread: Option<f64>,
}

impl DelayBound {
    pub(super) fn add(&mut self, sample: f64) {
        // Jitter only ever adds delay. Much less of it means the server's schedule has moved.
        if sample < self.least - FAR_TICKS {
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
        let fence = self.median().map(|median| median + 2.0 * (median - self.least) + 1.5);
        self.bound = self.sorted.iter().copied().rfind(|&sample| Some(sample) <= fence);
    }

    pub(super) fn bound(&self) -> Option<f64> {
        self.bound
    }

    /// Ticks to allow beyond the bound, because a few samples seldom include the worst jitter.
    pub(super) fn doubt(&self) -> f64 {
        let unseen = 1.0 / self.seen as f64 - 1.0 / MAX_SAMPLES as f64;
        let missing = self.usual_spread.map(|usual| (usual - self.spread()).max(0.0));
        (8.0 * unseen).min(MAX_DOUBT_TICKS).min(missing.unwrap_or(f64::MAX))
    }

    /// Takes it that this link's jitter is as `earlier` found it, so that there is less to doubt.
    pub(super) fn expect_jitter_of(&mut self, earlier: &DelayBound) {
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

/// A tick clock that follows a target smoothly and never runs backwards.
#[derive(Clone, Debug)]
pub(super) struct Pace {
    position: f64,
    /// When `position` was worked out.
    at: Option<f64>,
    holding: bool,
}

impl Pace {
    /// A clock that waits at `position` until its target gets there.
    pub(super) fn at(position: f64) -> Pace {
        Pace { position, at: None, holding: true }
    }

    pub(super) fn position(&self) -> f64 {
        self.position
    }

    /// Moves on to `now`: up to 5% faster or slower toward `target`, jumping to it from far behind
    /// and waiting for it from far ahead. Returns whether `limit` held it back.
    pub(super) fn follow(&mut self, now: f64, target: f64, limit: f64) -> bool {
        let elapsed = self.at.replace(now).map(|before| (now - before).max(0.0));
        let free = self.position + elapsed.unwrap_or(0.0);
        let error = target - free;
        self.holding = error < -FAR_TICKS || (self.holding && target < self.position);
        let wanted = match elapsed {
            Some(elapsed) if !self.holding && error <= FAR_TICKS => {
                free + error.clamp(-MAX_SLEW * elapsed, MAX_SLEW * elapsed)
            }
            _ => target,
        };
        self.position = wanted.min(limit).max(self.position);
        wanted > limit
    }

    /// Jumps to `position` if that is ahead.
    pub(super) fn reach(&mut self, position: f64) {
        self.position = self.position.max(position);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_covers_jitter_and_ignores_stalls() {
        let mut delays = DelayBound::default();
        [5.0, 6.1, 5.4, 27.0, 7.0, 5.9, 19.0, 6.5].into_iter().for_each(|it| delays.add(it));
        assert_eq!(delays.bound(), Some(7.0));
    }

    #[test]
    fn only_the_newest_samples_count() {
        let samples = Vec::from_iter((0..200).map(|index| f64::from(index * 7 % 13 + index) / 8.0));
        let mut delays = DelayBound::default();
        for (index, &sample) in samples.iter().enumerate() {
            delays.add(sample);
            let mut newest = samples[(index + 1).saturating_sub(MAX_SAMPLES)..=index].to_vec();
            newest.sort_by(f64::total_cmp);
            assert_eq!(delays.median(), Some(newest[(newest.len() - 1) / 2]));
        }
    }

    #[test]
    fn on_a_known_link_only_jitter_not_yet_seen_again_is_doubted() {
        let mut earlier = DelayBound::default();
        (0..32).for_each(|index| earlier.add(5.0 + f64::from(index % 2)));
        let mut delays = DelayBound::default();
        delays.add(100.0);
        assert_eq!(delays.doubt(), 2.0);
        delays.expect_jitter_of(&earlier);
        assert_eq!(delays.doubt(), 1.0);
        delays.add(100.75);
        assert_eq!(delays.doubt(), 0.25);
    }

    #[test]
    fn a_much_shorter_delay_is_believed_at_once() {
        let mut delays = DelayBound::default();
        [5.0, 6.0, 5.5, -110.0].into_iter().for_each(|it| delays.add(it));
        assert_eq!(delays.bound(), Some(-110.0));
    }

    #[test]
    fn a_small_error_changes_speed_by_five_percent() {
        for (error, moved) in [(3.0, 10.5), (-3.0, 9.5)] {
            let mut pace = Pace::at(0.0);
            pace.follow(0.0, 100.0, f64::MAX);
            pace.follow(10.0, 110.0 + error, f64::MAX);
            assert_eq!(pace.position(), 100.0 + moved);
        }
    }

    #[test]
    fn far_behind_it_jumps_and_far_ahead_it_waits() {
        let mut pace = Pace::at(0.0);
        pace.follow(0.0, 0.0, f64::MAX);
        pace.follow(1.0, 50.0, f64::MAX);
        assert_eq!(pace.position(), 50.0);
        for target in 20..=50 {
            pace.follow(f64::from(target - 18), target.into(), f64::MAX);
            assert!((50.0..51.0).contains(&pace.position()), "{target}: {pace:?}");
        }
    }
}
