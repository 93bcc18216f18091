//! `advance` is exported in parts, so that the caller's callback runs between calls into WASM.

use tickwright_core::{FixedStepper, OverflowPolicy, Step};

use crate::mailbox::{explain, put_numbers};

#[unsafe(no_mangle)]
extern "C" fn stepper_new(tick_rate: f64, cap: u32, carry: bool) -> Option<Box<FixedStepper>> {
    let policy = if carry { OverflowPolicy::Carry } else { OverflowPolicy::Discard };
    let stepper = FixedStepper::new(tick_rate).and_then(|new| new.max_catch_up_ticks(cap));
    Some(Box::new(explain(stepper)?.overflow_policy(policy)))
}

#[unsafe(no_mangle)]
extern "C" fn stepper_free(_: Box<FixedStepper>) {}

#[unsafe(no_mangle)]
extern "C" fn stepper_feed(stepper: &mut FixedStepper, seconds: f64) -> bool {
    explain(stepper.feed(seconds)).is_some()
}

/// Whether another tick of this `advance` runs; if so, it is left in the mailbox.
#[unsafe(no_mangle)]
extern "C" fn stepper_take_due(stepper: &mut FixedStepper, already_run: u32) -> bool {
    stepper.take_due(already_run).map(put_step).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn stepper_take(stepper: &mut FixedStepper) {
    put_step(stepper.take());
}

#[unsafe(no_mangle)]
extern "C" fn stepper_finish(stepper: &mut FixedStepper, ticks: u32) {
    let advance = stepper.finish(ticks);
    put_numbers(&[advance.dropped as f64, advance.alpha]);
}

#[unsafe(no_mangle)]
extern "C" fn stepper_pause(stepper: &mut FixedStepper) {
    stepper.pause();
}

#[unsafe(no_mangle)]
extern "C" fn stepper_resume(stepper: &mut FixedStepper) {
    stepper.resume();
}

#[unsafe(no_mangle)]
extern "C" fn stepper_paused(stepper: &FixedStepper) -> bool {
    stepper.paused()
}

fn put_step(step: Step) {
    put_numbers(&[step.index as f64, step.dt]);
}
