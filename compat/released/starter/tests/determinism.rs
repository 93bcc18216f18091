use released_starter::Rink;

/// Plays at random, and on every tick rewinds, reloads and plays again.
#[test]
fn every_machine_plays_the_same_match() {
    for seed in 0..4 {
        if let Err(mismatch) = tickwright::check_determinism::<Rink>(seed, 2000) {
            panic!("{mismatch}");
        }
    }
}
