use std::time::Duration;

const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// Evenly spaced moments from an origin. Each is computed afresh, so they never drift.
#[derive(Clone, Debug)]
pub struct Schedule {
    origin: Duration,
    rate: u32,
    /// The number of the next moment.
    slot: u64,
    next: Duration,
}

impl Schedule {
    /// A schedule of `rate` moments a second, the first of which is at `origin`.
    pub fn new(origin: Duration, rate: u32) -> Schedule {
        Schedule { origin, rate, slot: 0, next: origin }
    }

    /// The first moment not yet taken.
    pub fn next(&self) -> Duration {
        self.next
    }

    /// Takes every moment up to `now`, and says how many there were.
    #[inline]
    pub fn take_due(&mut self, now: Duration) -> u64 {
        if now < self.next {
            return 0;
        }
        let first = self.slot;
        self.move_to(first + 1);
        if now >= self.next {
            let nanos = (now - self.origin).as_nanos();
            let last_due = nanos * u128::from(self.rate) / u128::from(NANOS_PER_SECOND);
            self.move_to(last_due as u64 + 1);
        }
        self.slot - first
    }

    fn move_to(&mut self, slot: u64) {
        let rate = u64::from(self.rate);
        let nanos = (slot % rate * NANOS_PER_SECOND).div_ceil(rate);
        self.slot = slot;
        self.next = self.origin + Duration::new(slot / rate, nanos as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_has_exactly_its_ticks_however_it_is_polled() {
        for step_ms in [1, 7, 250] {
            let mut schedule = Schedule::new(Duration::from_millis(1), 60);
            let polls = (0..3_600_000).step_by(step_ms).chain([3_600_000]);
            let ticks: u64 = polls.map(|ms| schedule.take_due(Duration::from_millis(ms))).sum();
            assert_eq!(ticks, 216_000);
        }
    }

    #[test]
    fn waking_at_the_next_moment_takes_exactly_one() {
        let mut schedule = Schedule::new(Duration::from_secs(5), 144);
        assert!((0..1000).all(|_| schedule.take_due(schedule.next()) == 1));
    }
}
