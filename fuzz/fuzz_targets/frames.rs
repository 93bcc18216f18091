#![no_main]

// The host keeps this private, and only its reading half is used here.
#[allow(dead_code)]
#[path = "../../crates/tickwright-host/src/frames.rs"]
mod frames;

use frames::{Assembler, Incoming};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut assembler = Assembler::default();
    let mut bytes = bytes.to_vec();
    let mut start = 0;
    while let Ok(Some((length, incoming))) = assembler.next(&mut bytes[start..]) {
        if let Incoming::Message(message) = incoming {
            assert!(message.len() <= tickwright_net::MAX_MESSAGE_BYTES);
        }
        start += length;
    }
});
