use std::collections::BTreeMap;

use super::button_queue::ButtonQueue;
use super::{FrameError, InputFrame};

/// Turns device samples, taken at any rate, into one frame a tick without losing a short press.
///
/// Each button queues up to 64 changes and gives up one a tick. Past that, the newest taps are
/// lost, but the button still ends where the device is. Axes take the newest sample.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// use tickwright::{InputFrame, LogicalInputBuffer};
///
/// let mut buffer = LogicalInputBuffer::new();
/// // A tap begins and ends between two ticks.
/// buffer.sample_host_frame(&InputFrame::default().with_button("jump", true))?;
/// buffer.sample_host_frame(&InputFrame::default())?;
///
/// assert!(buffer.next_tick().button("jump"));
/// assert!(!buffer.next_tick().button("jump"));
/// # Ok::<(), tickwright::FrameError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct LogicalInputBuffer {
    buttons: BTreeMap<String, Button>,
    axes: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Button {
    held: bool,
    sampled: bool,
    queue: ButtonQueue,
}

impl LogicalInputBuffer {
    /// An empty buffer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes what the devices say now. A refused frame changes nothing.
    ///
    /// # Errors
    /// If an axis is not finite, a name is over 256 bytes, or the buffer would hold more than 256
    /// names of buttons or of axes.
    pub fn sample_host_frame(&mut self, frame: &InputFrame) -> Result<(), FrameError> {
        frame.check()?;
        if !has_room(&self.buttons, &frame.buttons) || !has_room(&self.axes, &frame.axes) {
            return Err(FrameError::TooManyNames);
        }
        learn_names(&mut self.buttons, &frame.buttons);
        learn_names(&mut self.axes, &frame.axes);
        for (name, button) in &mut self.buttons {
            if button.sampled != frame.button(name) {
                button.sampled = !button.sampled;
                button.queue.push();
            }
        }
        for (name, value) in &mut self.axes {
            *value = frame.axis(name);
        }
        Ok(())
    }

    /// One tick's frame, with every name seen so far.
    pub fn next_tick(&mut self) -> InputFrame {
        let buttons = self.buttons.iter_mut().map(|(name, button)| {
            if button.queue.pop() {
                button.held = !button.held;
            }
            (name.clone(), button.held)
        });
        InputFrame { buttons: buttons.collect(), axes: self.axes.clone() }
    }

    /// Releases every button, centres every axis and forgets queued changes.
    pub fn clear(&mut self) {
        for button in self.buttons.values_mut() {
            *button = Button::default();
        }
        for value in self.axes.values_mut() {
            *value = 0.0;
        }
    }
}

fn has_room<A, B>(known: &BTreeMap<String, A>, sample: &BTreeMap<String, B>) -> bool {
    let new = sample.keys().filter(|name| !known.contains_key(*name)).count();
    known.len() + new <= InputFrame::MAX_NAMES
}

fn learn_names<A: Default, B>(known: &mut BTreeMap<String, A>, sample: &BTreeMap<String, B>) {
    for name in sample.keys() {
        if !known.contains_key(name) {
            known.insert(name.clone(), A::default());
        }
    }
}
