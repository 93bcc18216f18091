#![no_main]

use tickwright_core::{InputTape, InputTapePlayer};
use tickwright_fuzz::{Edit, edit};

const GOLDEN: &[u8] = include_bytes!("../../crates/tickwright-core/tests/core/golden.tape");

libfuzzer_sys::fuzz_target!(|edits: Vec<Edit>| {
    let Ok(tape) = InputTape::from_json(edit(GOLDEN.into(), edits)) else { return };
    assert_eq!(InputTape::from_json(tape.to_json()).as_ref(), Ok(&tape));
    let expected = tape.tick_count().min(1000);
    assert_eq!(InputTapePlayer::new(tape).take(1000).count() as u64, expected);
});
