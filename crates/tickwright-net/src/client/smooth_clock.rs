//! Following a moving target smoothly. Every time here is in ticks, with a fraction.

/// The most that a [`SmoothClock`] runs fast or slow, as a share of real time.
const MAX_SLEW: f64 = 0.05;
/// An error greater than this is too large to make up by running fast or slow.
const MAX_SLEWED_ERROR_TICKS: f64 = 4.0;

/// A tick clock that follows a target smoothly and never runs backwards.
#[derive(Clone, Debug)]
pub(super) struct SmoothClock {
    position: f64,
    /// When `position` was worked out.
    updated_at: Option<f64>,
    /// Whether the clock stands still until its target catches up.
    is_waiting: bool,
}

impl SmoothClock {
    /// A clock that waits at `position` until its target gets there.
    pub(super) fn at(position: f64) -> SmoothClock {
        SmoothClock { position, updated_at: None, is_waiting: true }
    }

    pub(super) fn position(&self) -> f64 {
        self.position
    }

    /// Moves on to `now`: up to 5% faster or slower toward `target`, jumping to it from far behind
    /// and waiting for it from far ahead. Returns whether `limit` held the clock back.
    pub(super) fn follow(&mut self, now: f64, target: f64, limit: f64) -> bool {
        let elapsed = self.updated_at.map(|before| (now - before).max(0.0));
        self.updated_at = Some(now);
        let uncorrected = self.position + elapsed.unwrap_or(0.0);
        let error = target - uncorrected;
        let is_far_ahead = error < -MAX_SLEWED_ERROR_TICKS;
        self.is_waiting = is_far_ahead || (self.is_waiting && target < self.position);
        let wanted = match elapsed {
            Some(elapsed) if !self.is_waiting && error <= MAX_SLEWED_ERROR_TICKS => {
                uncorrected + error.clamp(-MAX_SLEW * elapsed, MAX_SLEW * elapsed)
            }
            _ => target,
        };
        self.position = wanted.min(limit).max(self.position);
        wanted > limit
    }

    /// Jumps to `position` if that is ahead.
    pub(super) fn skip_to(&mut self, position: f64) {
        self.position = self.position.max(position);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_error_changes_speed_by_five_percent() {
        for (error, moved) in [(3.0, 10.5), (-3.0, 9.5)] {
            let mut clock = SmoothClock::at(0.0);
            clock.follow(0.0, 100.0, f64::MAX);
            clock.follow(10.0, 110.0 + error, f64::MAX);
            assert_eq!(clock.position(), 100.0 + moved);
        }
    }

    #[test]
    fn far_behind_it_jumps_and_far_ahead_it_waits() {
        let mut clock = SmoothClock::at(0.0);
        clock.follow(0.0, 0.0, f64::MAX);
        clock.follow(1.0, 50.0, f64::MAX);
        assert_eq!(clock.position(), 50.0);
        for target in 20..=50 {
            clock.follow(f64::from(target - 18), target.into(), f64::MAX);
            assert!((50.0..51.0).contains(&clock.position()), "{target}: {clock:?}");
        }
    }
}
