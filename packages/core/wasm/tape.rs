//! The tape recorder and player. A tape crosses as its file does.

use tickwright_core::{InputTape, InputTapePlayer, InputTapeRecorder};

use crate::input::{put_frame, take_frames};
use crate::mailbox::{explain, put, put_numbers, take};

#[unsafe(no_mangle)]
extern "C" fn recorder_new(tick_rate: f64) -> Option<Box<InputTapeRecorder>> {
    explain(InputTapeRecorder::new(tick_rate)).map(Box::new)
}

#[unsafe(no_mangle)]
extern "C" fn recorder_free(_: Box<InputTapeRecorder>) {}

#[unsafe(no_mangle)]
extern "C" fn recorder_record(recorder: &mut InputTapeRecorder, index: f64) -> bool {
    take_frames().and_then(|[frame]| explain(recorder.record(index as u64, &frame))).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn recorder_snapshot(recorder: &InputTapeRecorder) {
    put(recorder.snapshot().to_json());
}

#[unsafe(no_mangle)]
extern "C" fn player_new() -> Option<Box<InputTapePlayer>> {
    explain(InputTape::from_json(take())).map(|tape| Box::new(InputTapePlayer::new(tape)))
}

#[unsafe(no_mangle)]
extern "C" fn player_free(_: Box<InputTapePlayer>) {}

/// Whether there is another tick; if so, its index and frame are left in the mailbox.
#[unsafe(no_mangle)]
extern "C" fn player_next(player: &mut InputTapePlayer) -> bool {
    let Some(tick) = player.next() else { return false };
    put_numbers(&[tick.index as f64]);
    put_frame(&tick.frame);
    true
}
