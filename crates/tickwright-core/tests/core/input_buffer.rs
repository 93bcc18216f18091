use proptest::prelude::*;
use tickwright_core::internal::{Packed, PackedBuffer};
use tickwright_core::{
    Controls, FixedStepper, FrameError, InputFrame, LogicalInputBuffer, derive_input_edges,
};

use crate::race::Pad;

fn down(names: &[&str]) -> InputFrame {
    names.iter().fold(InputFrame::default(), |frame, name| frame.with_button(name, true))
}

fn buffer_after(samples: &[InputFrame]) -> LogicalInputBuffer {
    let mut buffer = LogicalInputBuffer::new();
    for sample in samples.iter() {
        buffer.sample_host_frame(sample).unwrap();
    }
    buffer
}

/// The button over the next ticks, `#` for down and `.` for up.
fn trace(buffer: &LogicalInputBuffer, name: &str, ticks: usize) -> String {
    let mut buffer = buffer.clone();
    (0..ticks).map(|_| if buffer.next_tick().button(name) { '#' } else { '.' }).collect()
}

#[test]
fn a_name_left_out_is_neutral_and_stays_in_later_frames() {
    let first = down(&["a"]).with_axis("x", 0.5);
    let mut buffer = buffer_after(std::slice::from_ref(&first));
    assert_eq!(buffer.next_tick(), first);
    buffer.sample_host_frame(&InputFrame::default()).unwrap();
    let neutral = InputFrame::default().with_button("a", false).with_axis("x", 0.0);
    assert_eq!([buffer.next_tick(), buffer.next_tick()], [neutral.clone(), neutral]);
}

#[test]
fn a_tap_between_two_ticks_is_one_pressed_tick_and_one_released() {
    assert_eq!(trace(&buffer_after(&[down(&["a"]), down(&[])]), "a", 4), "#...");
}

#[test]
fn two_taps_take_four_ticks() {
    let taps = [down(&["a"]), down(&[]), down(&["a"]), down(&[]), down(&["a"])];
    assert_eq!(trace(&buffer_after(&taps[..4]), "a", 6), "#.#...");
    assert_eq!(trace(&buffer_after(&taps), "a", 6), "#.#.##");
}

#[test]
fn buttons_do_not_delay_each_other() {
    let buffer = buffer_after(&[down(&["a"]), down(&[]), down(&["a"]), down(&["b"])]);
    assert_eq!([trace(&buffer, "a", 4), trace(&buffer, "b", 4)], ["#.#.", "####"]);
}

#[test]
fn a_held_button_stays_held_and_repeated_samples_queue_nothing() {
    let mut buffer = buffer_after(&vec![down(&["a"]); 10]);
    assert_eq!(trace(&buffer, "a", 12), "#".repeat(12));
    buffer.sample_host_frame(&down(&[])).unwrap();
    assert_eq!(trace(&buffer, "a", 3), "#..");
}

#[test]
fn axes_take_the_newest_sample_through_every_catch_up_tick() {
    let mut buffer = buffer_after(&[1.0, 0.5, -0.25].map(|x| down(&[]).with_axis("x", x)));
    let mut stepper = FixedStepper::new(60.0).unwrap();
    let mut seen = Vec::new();
    stepper.advance(0.05, |_, _| seen.push(buffer.next_tick().axis("x"))).unwrap();
    assert_eq!(seen, [-0.25; 3]);
}

#[test]
fn nothing_is_consumed_while_the_stepper_is_paused() {
    let mut buffer = buffer_after(&[down(&["held", "tap"]), down(&["held"]).with_axis("x", 0.5)]);
    let mut stepper = FixedStepper::new(60.0).unwrap();
    let mut seen = Vec::new();
    stepper.pause();
    stepper.advance(1.0, |_, _| seen.push(buffer.next_tick())).unwrap();
    stepper.resume();
    stepper.advance(2.0 / 60.0, |_, _| seen.push(buffer.next_tick())).unwrap();
    let frame = |tap| down(&["held"]).with_button("tap", tap).with_axis("x", 0.5);
    assert_eq!(seen, [frame(true), frame(false)]);
}

#[test]
fn clear_makes_everything_neutral() {
    let mut buffer = buffer_after(&[down(&["a"]), down(&[]), down(&["a"]).with_axis("x", 1.0)]);
    buffer.next_tick();
    buffer.clear();
    assert_eq!(trace(&buffer, "a", 3), "...");
    assert_eq!(buffer.next_tick(), down(&[]).with_button("a", false).with_axis("x", 0.0));
    buffer.sample_host_frame(&down(&["a"])).unwrap();
    assert_eq!(trace(&buffer, "a", 2), "##");
}

#[test]
fn the_queue_holds_64_changes_and_overflow_never_sticks_a_button() {
    let mash = |changes| {
        let samples = (0..changes).map(|change| down(&[]).with_button("a", change % 2 == 0));
        trace(&buffer_after(&samples.collect::<Vec<_>>()), "a", 70)
    };
    for changes in [64, 66, 1000] {
        assert_eq!(mash(changes), "#.".repeat(32) + "......");
        assert_eq!(mash(changes + 1), "#.".repeat(31) + "########");
    }
}

#[test]
fn a_refused_sample_changes_nothing() {
    let many =
        (0..InputFrame::MAX_NAMES).fold(down(&[]), |f, n| f.with_button(&n.to_string(), true));
    let mut buffer = buffer_after(&[down(&["a"])]);
    let mut refuse = |frame| buffer.sample_host_frame(&frame).unwrap_err();
    let not_finite = refuse(down(&["b"]).with_axis("x", f64::NAN));
    assert_eq!(not_finite.to_string(), "axis \"x\" is NaN, not a finite number");
    assert_eq!(refuse(many), FrameError::TooManyNames);
    assert_eq!(refuse(down(&[&"n".repeat(257)])), FrameError::LongName);
    assert_eq!([buffer.next_tick(), buffer.next_tick()], [down(&["a"]), down(&["a"])]);
}

#[test]
fn edges_are_sorted_and_a_missing_name_is_released() {
    let previous = down(&["held", "z", "gone"]).with_button("b", false).with_button("idle", false);
    let current = down(&["held", "b", "a"]).with_button("z", false).with_axis("x", 1.0);
    let edges = derive_input_edges(&previous, &current);
    assert_eq!(edges.pressed, ["a", "b"]);
    assert_eq!(edges.released, ["gone", "z"]);
}

#[test]
fn packing_quantises_axes_and_names_an_undeclared_control() {
    let steer =
        |value| Packed::from_frame::<Pad>(&down(&[]).with_axis("steer", value)).unwrap().axes[0];
    assert_eq!([-9.0, -1.0, -0.5, 0.003, 0.5, 1.0].map(steer), [-127, -127, -64, 0, 64, 127]);
    assert_eq!(Packed::from_frame::<Pad>(&down(&["run", "fly"])), Err("fly"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// Ticks are sometimes rare enough for the queues to overflow.
    #[test]
    fn the_packed_buffer_agrees_with_the_logical_one(
        samples in prop::collection::vec((0..4u32, -127..=127i8, 0..100), 0..300),
        tick_pct in 0..100,
    ) {
        let mut packed = PackedBuffer::default();
        let mut logical = LogicalInputBuffer::new();
        let pack = |frame: InputFrame| Packed::from_frame::<Pad>(&frame).unwrap();
        for (buttons, steer, roll) in samples {
            let sample = Packed { buttons, axes: [steer, 0, 0, 0, 0, 0, 0, 0] };
            packed.sample(sample);
            logical.sample_host_frame(&sample.to_frame(Pad::BUTTONS, Pad::AXES))?;
            if roll < tick_pct {
                prop_assert_eq!(packed.next_tick(), pack(logical.next_tick()));
            }
        }
        for _ in 0..64 {
            prop_assert_eq!(packed.next_tick(), pack(logical.next_tick()));
        }
        prop_assert!(packed.is_settled());
        prop_assert_eq!(packed.next_tick(), packed.sampled());
    }
}
