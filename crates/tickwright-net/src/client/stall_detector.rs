//! Noticing that a socket is losing packets. TCP hides a loss, so all that shows is a stall.

use std::ops::RangeInclusive;
use std::time::Duration;

/// Updates that catch up by this much had been stalled. TCP seldom recovers sooner.
const STALL: Duration = Duration::from_millis(100);
/// A message that is this late had been stalled. A room that catches up makes one seem a little late.
const STALL_ON_THE_WAY_UP: Duration = Duration::from_millis(150);
/// Two stalls show loss if they are this far apart. Any closer, and they are one.
const STALL_GAP: RangeInclusive<Duration> = Duration::from_millis(500)..=Duration::from_secs(20);
/// After the client has itself been held up, updates catch up for this long.
const CATCHING_UP: Duration = Duration::from_millis(50);

/// Takes a link for lossy once it has stalled twice in 20 seconds.
#[derive(Debug, Default)]
pub(super) struct StallDetector {
    /// How late the latest update was since the last stall, in seconds from any fixed moment.
    worst_delay: Option<f64>,
    last_stall: Option<Duration>,
    last_run: Duration,
    /// Until then, a late update is the client's own fault.
    excused_until: Duration,
    is_lossy: bool,
}

impl StallDetector {
    /// Notes that the client is running.
    pub(super) fn note_time(&mut self, now: Duration) {
        if now > self.last_run + STALL {
            self.excused_until = now + CATCHING_UP;
        }
        self.last_run = now;
    }

    /// Notes an update that reaches so many seconds into the match. A server that falls behind makes
    /// updates late for good, so only catching up counts.
    pub(super) fn note_update(&mut self, now: Duration, match_seconds: f64) {
        if now < self.excused_until {
            return;
        }
        let delay = now.as_secs_f64() - match_seconds;
        let worst = self.worst_delay.map_or(delay, |worst| worst.max(delay));
        let has_caught_up = worst - delay > STALL.as_secs_f64();
        self.worst_delay = Some(if has_caught_up { delay } else { worst });
        if has_caught_up {
            self.note_stall(now);
        }
    }

    /// Notes that a message reached the room so many seconds later than they usually do.
    pub(super) fn note_arrival(&mut self, now: Duration, extra_seconds: f64) {
        if extra_seconds > STALL_ON_THE_WAY_UP.as_secs_f64() {
            self.note_stall(now);
        }
    }

    /// Notes that updates now count from another start.
    pub(super) fn begin_match(&mut self) {
        self.worst_delay = None;
    }

    pub(super) fn is_lossy(&self) -> bool {
        self.is_lossy
    }

    fn note_stall(&mut self, now: Duration) {
        let gap = self.last_stall.map(|last| now.saturating_sub(last));
        if gap.is_some_and(|gap| gap < *STALL_GAP.start()) {
            return;
        }
        self.is_lossy |= gap.is_some_and(|gap| STALL_GAP.contains(&gap));
        self.last_stall = Some(now);
    }
}
