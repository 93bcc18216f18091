//! The rules that a browser is served play exactly as the server's own do.

use std::process::Command;

use overtime_rules::Overtime;
use tickwright::internal::random_play_hashes;

use crate::harness::Server;

/// How long to compare: ten minutes. A match of three full rounds takes a little over three.
const TICKS: u32 = 36_000;

#[test]
fn the_same_inputs_give_the_same_hash_on_every_tick_natively_and_in_wasm() {
    let server = Server::start();
    for seed in [0, 1, 2, u32::MAX] {
        let output = Command::new("node")
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/overtime/hashes.mjs"))
            .args([server.url.clone(), seed.to_string(), TICKS.to_string()])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let lines = String::from_utf8(output.stdout).unwrap();
        let wasm: Vec<u64> = lines.lines().map(|line| line.parse().unwrap()).collect();

        let native = random_play_hashes::<Overtime>(seed.into(), TICKS);
        let first_difference = native.iter().zip(&wasm).position(|(ours, theirs)| ours != theirs);
        assert_eq!((wasm.len(), first_difference), (TICKS as usize, None), "seed {seed}");
    }
}
