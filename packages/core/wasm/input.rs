//! The input buffer, and the edges between two frames.

use tickwright_core::{InputFrame, LogicalInputBuffer, derive_input_edges};

use crate::mailbox::{explain, put, take};

/// Takes a list of `N` frames from the mailbox.
pub(crate) fn take_frames<const N: usize>() -> Option<[InputFrame; N]> {
    explain(serde_json::from_slice::<Vec<InputFrame>>(&take()))?.try_into().ok()
}

pub(crate) fn put_frame(frame: &InputFrame) {
    put(serde_json::to_vec(frame).expect("a frame's keys are strings"));
}

#[unsafe(no_mangle)]
extern "C" fn buffer_new() -> Box<LogicalInputBuffer> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn buffer_free(_: Box<LogicalInputBuffer>) {}

#[unsafe(no_mangle)]
extern "C" fn buffer_sample(buffer: &mut LogicalInputBuffer) -> bool {
    take_frames().and_then(|[frame]| explain(buffer.sample_host_frame(&frame))).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn buffer_next_tick(buffer: &mut LogicalInputBuffer) {
    put_frame(&buffer.next_tick());
}

#[unsafe(no_mangle)]
extern "C" fn buffer_clear(buffer: &mut LogicalInputBuffer) {
    buffer.clear();
}

#[unsafe(no_mangle)]
extern "C" fn input_edges() -> bool {
    let Some([previous, current]) = take_frames() else { return false };
    explain(serde_json::to_vec(&derive_input_edges(&previous, &current))).map(put).is_some()
}
