/// Turns elapsed time into whole, numbered ticks, with no drift.
///
/// It owns time and tick numbers, nothing more. Run a mechanic either from its callback or from a
/// game engine's own update, never both: that would run the mechanic twice.
///
/// ```
/// let mut stepper = tickwright_core::FixedStepper::new(60.0)?;
/// let advance = stepper.advance(0.04, |step, _| println!("tick {}", step.index))?;
/// assert_eq!(advance.ticks, 2);
/// # Ok::<(), tickwright_core::StepperError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedStepper {
    tick_rate: f64,
    max_catch_up_ticks: u32,
    overflow_policy: OverflowPolicy,
    paused: bool,
    next_index: u64,
    /// Whole ticks that are due.
    backlog: u64,
    /// The unspent part of a tick, in units of 2^-64.
    fraction: u64,
}

/// What becomes of whole ticks that one `advance` has no room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverflowPolicy {
    /// Ticks past the cap are dropped, and the fraction of a tick is kept.
    #[default]
    Discard,
    /// Ticks past the cap run in later calls.
    Carry,
}

/// One tick, as a callback is told of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The tick's number, counted from 0 with no gaps.
    pub index: u64,
    /// The length of a tick in seconds.
    pub dt: f64,
}

/// What one `advance` did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advance {
    /// How many ticks ran.
    pub ticks: u32,
    /// Whole ticks that were due and will never run.
    pub dropped: u64,
    /// The unspent part of a tick, at least 0 and below 1. For drawing only.
    pub alpha: f64,
}

/// A value that a stepper refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum StepperError {
    /// This tick rate is not a positive, finite number.
    #[error("the tick rate must be a positive, finite number, not {0}")]
    TickRate(f64),
    /// This catch-up cap is not a positive whole number.
    #[error("the catch-up cap must be a positive whole number, not {0}")]
    CatchUp(f64),
    /// This elapsed time is negative or not finite.
    #[error("elapsed seconds must be finite and not negative, not {0}")]
    Seconds(f64),
}

const ONE_TICK: f64 = (1u128 << 64) as f64;

/// Keeps the sum of any delta and the fraction within 128 bits.
const MAX_TICKS_FED: f64 = (1u64 << 63) as f64;

/// A sum within a billionth of a whole tick is that tick. Floats cannot hold 1/60, so without this
/// sixty of them could fall just short of a second.
const TOLERANCE: u64 = 1 << 34;

impl FixedStepper {
    /// A stepper that runs at most 5 ticks in one `advance` and discards the rest.
    ///
    /// # Errors
    /// If `tick_rate` is not a positive, finite number.
    pub fn new(tick_rate: f64) -> Result<Self, StepperError> {
        if !(tick_rate.is_finite() && tick_rate > 0.0) {
            return Err(StepperError::TickRate(tick_rate));
        }
        Ok(FixedStepper {
            tick_rate,
            max_catch_up_ticks: 5,
            overflow_policy: OverflowPolicy::Discard,
            paused: false,
            next_index: 0,
            backlog: 0,
            fraction: 0,
        })
    }

    /// Sets the most ticks that one `advance` runs.
    ///
    /// # Errors
    /// If `ticks` is 0.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// let mut stepper = FixedStepper::new(60.0)?.max_catch_up_ticks(10)?;
    /// let advance = stepper.advance(1.0, |_, _| {})?;
    /// assert_eq!(advance.ticks, 10);
    /// assert_eq!(advance.dropped, 50);
    /// # Ok::<(), StepperError>(())
    /// ```
    pub fn max_catch_up_ticks(self, ticks: u32) -> Result<Self, StepperError> {
        if ticks == 0 {
            return Err(StepperError::CatchUp(0.0));
        }
        Ok(FixedStepper { max_catch_up_ticks: ticks, ..self })
    }

    /// Sets what becomes of ticks past the cap.
    pub fn overflow_policy(self, overflow_policy: OverflowPolicy) -> Self {
        FixedStepper { overflow_policy, ..self }
    }

    /// Feeds in `seconds` and runs the ticks that are due.
    ///
    /// If the callback pauses the stepper, no further tick runs; those left over are treated as
    /// past the cap.
    ///
    /// # Errors
    /// If `seconds` is negative or not finite. No tick runs, and no time is counted.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// let mut stepper = FixedStepper::new(10.0)?;
    /// let mut ticks = Vec::new();
    /// let advance = stepper.advance(0.25, |step, _| ticks.push(step.index))?;
    /// assert_eq!(ticks, [0, 1]);
    /// assert!((advance.alpha - 0.5).abs() < 1e-6);
    /// # Ok::<(), StepperError>(())
    /// ```
    pub fn advance(
        &mut self,
        seconds: f64,
        mut callback: impl FnMut(Step, &mut Self),
    ) -> Result<Advance, StepperError> {
        self.feed(seconds)?;
        let mut ticks = 0;
        while let Some(step) = self.take_due(ticks) {
            ticks += 1;
            callback(step, self);
        }
        Ok(self.finish(ticks))
    }

    /// Runs exactly `count` ticks, paused or not, and leaves the accumulated time alone.
    pub fn step(&mut self, count: u64, mut callback: impl FnMut(Step, &mut Self)) {
        for _ in 0..count {
            callback(self.take(), self);
        }
    }

    /// Ignores time until [`resume`](Self::resume). It is never made up.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Counts time again, after a [`pause`](Self::pause).
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Whether time is being ignored.
    pub fn paused(&self) -> bool {
        self.paused
    }

    /// The unspent part of a tick, at least 0 and below 1.
    pub fn alpha(&self) -> f64 {
        self.fraction as f64 / ONE_TICK
    }
}

/// The parts of `advance` and `step`, for `@tickwright/core`, whose callback must run while the
/// stepper is not borrowed. They may change in any release.
#[doc(hidden)]
impl FixedStepper {
    /// Adds `seconds` to the time that is due.
    pub fn feed(&mut self, seconds: f64) -> Result<(), StepperError> {
        if !(seconds.is_finite() && seconds >= 0.0) {
            return Err(StepperError::Seconds(seconds));
        }
        if !self.paused {
            let fed = ((seconds * self.tick_rate).min(MAX_TICKS_FED) * ONE_TICK) as u128;
            let total = fed + u128::from(self.fraction) + u128::from(TOLERANCE);
            let whole = (total >> 64) as u64;
            let over = total as u64;
            self.backlog = self.backlog.saturating_add(whole);
            self.fraction = if whole > 0 && over < 2 * TOLERANCE { 0 } else { over - TOLERANCE };
        }
        Ok(())
    }

    /// Takes the next tick, if it is due and one `advance` has room for it.
    pub fn take_due(&mut self, already_run: u32) -> Option<Step> {
        if self.paused || self.backlog == 0 || already_run >= self.max_catch_up_ticks {
            return None;
        }
        self.backlog -= 1;
        Some(self.take())
    }

    /// Takes the next tick, whether or not it is due.
    pub fn take(&mut self) -> Step {
        let index = self.next_index;
        self.next_index += 1;
        Step { index, dt: 1.0 / self.tick_rate }
    }

    /// Ends an `advance` that ran this many ticks.
    pub fn finish(&mut self, ticks: u32) -> Advance {
        let dropped = match self.overflow_policy {
            OverflowPolicy::Discard => std::mem::take(&mut self.backlog),
            OverflowPolicy::Carry => 0,
        };
        Advance { ticks, dropped, alpha: self.alpha() }
    }
}
