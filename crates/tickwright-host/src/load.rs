use std::time::Duration;

const WINDOW: Duration = Duration::from_millis(250);

/// The share of its time that a shard spends working, over about the last second.
#[derive(Debug, Default)]
pub(crate) struct Load {
    window_start: Duration,
    worked: Duration,
    percent: u64,
}

impl Load {
    /// Past this load a shard takes no new rooms, while those it has still keep time.
    pub(crate) const LIMIT_PERCENT: u64 = 80;

    /// Adds the work of a wake-up that ended `now`, and returns the share in percent.
    pub(crate) fn add(&mut self, now: Duration, worked: Duration) -> u64 {
        self.worked += worked;
        let elapsed = now - self.window_start;
        if elapsed >= WINDOW {
            let latest = (self.worked.as_micros() * 100 / elapsed.as_micros()) as u64;
            self.percent = (self.percent + latest) / 2;
            self.window_start = now;
            self.worked = Duration::ZERO;
        }
        self.percent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_of_overload_passes_the_limit_and_a_short_stall_does_not() {
        let mut load = Load::default();
        let mut now = Duration::ZERO;
        let mut run = |wake_ups: u32, worked_ms: u64| {
            let mut percent = 0;
            for _ in 0..wake_ups {
                now += Duration::from_millis(10);
                percent = load.add(now, Duration::from_millis(worked_ms));
            }
            percent >= Load::LIMIT_PERCENT
        };
        let overloaded = [run(100, 2), run(25, 10), run(100, 2), run(100, 9), run(25, 2)];
        assert_eq!(overloaded, [false, false, false, true, false]);
    }
}
