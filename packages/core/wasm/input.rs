//! The input buffer, and the edges between two frames.

use tickwright_core::{LogicalInputBuffer, derive_input_edges};

use crate::mailbox::{explain, put, put_frame, take_frames};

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
