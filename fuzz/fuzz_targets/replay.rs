#![no_main]

use tickwright_core::internal::{Reader, Recorder, put_varint};
use tickwright_core::{Playback, Replay, Seat, Setup, Tick, Verdict};
use tickwright_fuzz::{Edit, Sturdy, edit};
use xxhash_rust::xxh64::xxh64;

/// A kind and a body.
type Chunk = (u8, Vec<u8>);

/// A replay of an edited header and `chunks`, with every checksum right.
fn framed(is_large: bool, header_edits: Vec<Edit>, chunks: Vec<Chunk>) -> Vec<u8> {
    let mut real = Vec::new();
    let seats = if is_large { 0..64 } else { 0..2 };
    Recorder::new(1, &Setup::<Sturdy>::new(100, seats)).unwrap().take_sealed(&mut real);
    let header = edit(Reader::new(&real[7..]).sized().unwrap().into(), header_edits);
    let mut bytes = real[..6].to_vec();
    let mut checksum = u32::from(real[4]);
    for (kind, body) in [(b'H', header)].into_iter().chain(chunks) {
        let start = bytes.len();
        bytes.push(kind);
        put_varint(&mut bytes, body.len() as u64);
        bytes.extend(body);
        checksum = xxh64(&bytes[start..], checksum.into()) as u32;
        bytes.extend(checksum.to_le_bytes());
    }
    bytes
}

libfuzzer_sys::fuzz_target!(|input: (Vec<Chunk>, Vec<Edit>, Vec<Edit>, bool)| {
    let (chunks, header_edits, file_edits, is_large) = input;
    let bytes = edit(framed(is_large, header_edits, chunks), file_edits);
    let verdict = Replay::verify::<Sturdy>(bytes.clone()).verdict;
    let Ok(replay) = Replay::read(bytes) else {
        return assert!(!matches!(verdict, Verdict::Ok(..)));
    };
    for seat in Seat::all(Seat::LIMIT) {
        drop(replay.tape(seat));
    }
    Recorder::resume(&replay).peek_open(&mut Vec::new());
    assert_eq!(Replay::read(replay.clone().into_abandoned()).unwrap().ticks(), replay.ticks());
    if let Ok(mut playback) = Playback::<Sturdy>::new(replay) {
        for tick in [u32::MAX, 1] {
            playback.seek(Tick(tick));
            playback.peek();
        }
    }
});
