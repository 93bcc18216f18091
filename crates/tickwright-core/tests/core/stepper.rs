use proptest::prelude::*;
use tickwright_core::{Advance, FixedStepper, OverflowPolicy};

const TICK: f64 = 1.0 / 60.0;

fn stepper() -> FixedStepper {
    FixedStepper::new(60.0).unwrap()
}

fn advance(stepper: &mut FixedStepper, seconds: f64) -> Advance {
    stepper.advance(seconds, |_, _| {}).unwrap()
}

fn indices(stepper: &mut FixedStepper, seconds: f64) -> Vec<u64> {
    let mut indices = Vec::new();
    stepper.advance(seconds, |step, _| indices.push(step.index)).unwrap();
    indices
}

#[track_caller]
fn assert_near(alpha: f64, expected: f64) {
    assert!((alpha - expected).abs() < 1e-9, "alpha is {alpha}, not {expected}");
}

#[test]
fn a_call_runs_the_whole_ticks_and_keeps_the_rest_as_alpha() {
    let mut stepper = stepper();
    let mut steps = Vec::new();
    assert_eq!(advance(&mut stepper, 0.25 * TICK).ticks, 0);
    let result = stepper.advance(2.5 * TICK, |step, _| steps.push((step.index, step.dt))).unwrap();
    assert_eq!(steps, [(0, TICK), (1, TICK)]);
    assert_eq!((result.ticks, result.dropped), (2, 0));
    assert_near(result.alpha, 0.75);
}

#[test]
fn an_hour_in_milliseconds_is_exactly_216_000_ticks() {
    let mut stepper = stepper();
    let ticks: u32 = (0..3_600_000).map(|_| advance(&mut stepper, 0.001).ticks).sum();
    assert_eq!((ticks, stepper.alpha()), (216_000, 0.0));
}

#[test]
fn one_over_the_rate_is_one_tick_on_every_call_at_any_rate() {
    for rate in (1..=1000).map(f64::from).chain([0.1, 29.97, 59.94, 44_100.0]) {
        let mut stepper = FixedStepper::new(rate).unwrap();
        for call in 0..200 {
            let result = advance(&mut stepper, 1.0 / rate);
            assert_eq!((result.ticks, result.alpha), (1, 0.0), "call {call} at rate {rate}");
        }
    }
}

#[test]
fn n_calls_of_an_nth_of_a_tick_make_exactly_one() {
    for rate in [7.0, 30.0, 59.94, 60.0, 144.0] {
        let mut stepper = FixedStepper::new(rate).unwrap();
        for n in (1..=200).chain([100_003]) {
            for call in 1..=n {
                let ticks = advance(&mut stepper, 1.0 / rate / f64::from(n)).ticks;
                assert_eq!(ticks, u32::from(call == n), "call {call} of {n} at rate {rate}");
            }
        }
    }
}

#[test]
fn discard_drops_whole_ticks_past_the_cap_and_keeps_the_fraction() {
    let mut stepper = stepper();
    let result = advance(&mut stepper, 5.005);
    assert_eq!((result.ticks, result.dropped), (5, 295));
    assert_near(result.alpha, 0.3);
    assert_eq!(advance(&mut stepper, 0.0).ticks, 0);
    assert_eq!(indices(&mut stepper, 0.7 * TICK), [5]);
}

#[test]
fn carry_drains_the_backlog_in_59_further_calls() {
    let mut stepper = stepper().overflow_policy(OverflowPolicy::Carry);
    for seconds in [5.005].into_iter().chain([0.0; 59]) {
        let result = advance(&mut stepper, seconds);
        assert_eq!((result.ticks, result.dropped), (5, 0));
        assert_near(result.alpha, 0.3);
    }
    assert_eq!(advance(&mut stepper, 0.0).ticks, 0);
}

#[test]
fn the_cap_can_be_changed() {
    let result = advance(&mut stepper().max_catch_up_ticks(8).unwrap(), 1.0);
    assert_eq!((result.ticks, result.dropped), (8, 52));
}

#[test]
fn time_fed_while_paused_is_never_made_up() {
    for policy in [OverflowPolicy::Discard, OverflowPolicy::Carry] {
        let mut stepper = stepper().overflow_policy(policy);
        advance(&mut stepper, 0.5 * TICK);
        stepper.pause();
        let result = advance(&mut stepper, 10.004);
        assert_eq!((stepper.paused(), result.ticks, result.dropped), (true, 0, 0));
        stepper.resume();
        let result = advance(&mut stepper, 0.0);
        assert_eq!((stepper.paused(), result.ticks, result.dropped), (false, 0, 0));
        assert_near(result.alpha, 0.5);
    }
}

#[test]
fn step_runs_past_the_cap_paused_or_not_and_leaves_time_alone() {
    let mut stepper = stepper();
    let mut seen = Vec::new();
    advance(&mut stepper, 1.5 * TICK);
    stepper.step(8, |step, _| seen.push(step.index));
    stepper.pause();
    stepper.step(2, |step, _| seen.push(step.index));
    stepper.step(0, |step, _| seen.push(step.index));
    assert_eq!(seen, Vec::from_iter(1..=10));
    assert!(stepper.paused());
    assert_near(stepper.alpha(), 0.5);
    stepper.resume();
    assert_eq!(indices(&mut stepper, 0.5 * TICK), [11]);
}

#[test]
fn a_callback_that_pauses_ends_the_call() {
    let cases = [(OverflowPolicy::Discard, 2, vec![]), (OverflowPolicy::Carry, 0, vec![2, 3])];
    for (policy, dropped, after_resuming) in cases {
        let mut stepper = stepper().overflow_policy(policy);
        let result = stepper.advance(4.0 * TICK, |step, stepper| {
            assert!(!stepper.paused());
            if step.index == 1 {
                stepper.pause();
            }
        });
        assert_eq!(result.map(|result| (result.ticks, result.dropped)), Ok((2, dropped)));
        assert_eq!(advance(&mut stepper, 1.0).ticks, 0);
        stepper.resume();
        assert_eq!(indices(&mut stepper, 0.0), after_resuming);
    }
}

#[test]
fn a_bad_delta_is_named_and_changes_nothing() {
    let mut stepper = stepper();
    advance(&mut stepper, 1.5 * TICK);
    for (seconds, shown) in [(-0.25, "-0.25"), (f64::NAN, "NaN"), (f64::INFINITY, "inf")] {
        let error = stepper.advance(seconds, |_, _| panic!("no tick is due")).unwrap_err();
        let expected = format!("elapsed seconds must be finite and not negative, not {shown}");
        assert_eq!(error.to_string(), expected);
    }
    assert_near(stepper.alpha(), 0.5);
    assert_eq!(indices(&mut stepper, 0.5 * TICK), [1]);
}

#[test]
fn a_rate_or_cap_that_is_not_positive_is_named() {
    for (rate, shown) in [(0.0, "0"), (-60.0, "-60"), (f64::NAN, "NaN"), (f64::INFINITY, "inf")] {
        let expected = format!("the tick rate must be a positive, finite number, not {shown}");
        assert_eq!(FixedStepper::new(rate).unwrap_err().to_string(), expected);
    }
    let error = stepper().max_catch_up_ticks(0).unwrap_err();
    assert_eq!(error.to_string(), "the catch-up cap must be a positive whole number, not 0");
}

#[test]
fn an_enormous_delta_runs_the_cap_and_leaves_the_stepper_usable() {
    for seconds in [1e12, 1e30, f64::MAX] {
        let mut stepper = stepper();
        let result = advance(&mut stepper, seconds);
        assert_eq!((result.ticks, result.alpha), (5, 0.0), "after {seconds:e} seconds");
        assert_eq!(indices(&mut stepper, TICK), [5]);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn all_time_is_run_dropped_or_left_in_alpha(
        micros in prop::collection::vec(0..200_000u64, 0..200),
    ) {
        let mut stepper = stepper();
        let mut fed = 0;
        let mut run = 0;
        let mut dropped = 0;
        for delta in micros {
            let result = stepper.advance(delta as f64 / 1e6, |step, _| {
                assert_eq!(step.index, run);
                run += 1;
            })?;
            (fed, dropped) = (fed + delta, dropped + result.dropped);
            prop_assert!(result.ticks <= 5 && (0.0..1.0).contains(&result.alpha));
            prop_assert_eq!(run + dropped, fed * 60 / 1_000_000);
        }
    }

    #[test]
    fn alpha_stays_below_one_just_short_of_a_tick(bits in 1..60) {
        let alpha = advance(&mut stepper(), TICK * (1.0 - 0.5f64.powi(bits))).alpha;
        prop_assert!((0.0..1.0).contains(&alpha));
    }
}
