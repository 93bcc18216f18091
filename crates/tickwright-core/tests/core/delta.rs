use proptest::prelude::*;
use serde::Serialize;
use tickwright_core::Rng;
use tickwright_core::internal::{Reader, WireError, Words, put_varint};

use crate::shapes::{Shapes, any_shapes, example};

fn words(value: &impl Serialize) -> Words {
    let mut words = Words::default();
    words.fill(value).unwrap();
    words
}

/// The delta between two values, after checking that it takes both ends from one to the other.
fn delta(old: &impl Serialize, new: &impl Serialize) -> Vec<u8> {
    let mut sender = words(old);
    let mut receiver = words(old);
    let new = words(new);
    let mut bytes = vec![];
    sender.advance_to(&new, &mut bytes);
    let mut reader = Reader::new(&bytes);
    receiver.apply(&mut reader).unwrap();
    assert_eq!((&sender, &receiver, reader.finish()), (&new, &new, Ok(())));
    bytes
}

fn scattered(seed: u64, count: usize) -> Vec<(i32, i32)> {
    let mut rng = Rng::new(seed);
    (0..count).map(|_| (rng.range(0..=900_000), rng.range(0..=900_000))).collect()
}

#[test]
fn deltas_have_fixed_bytes() {
    assert_eq!(delta(&[7; 12], &[7; 12]), [0, 0]);
    assert_eq!(delta(&[7; 10], &[7, 8, 7, 7, 7, 7, 7, 7, 7, 5]), [0, 0b11, 0b10, 2, 0b10, 3]);
    assert_eq!(delta(&(vec![5], 9), &(vec![5, 6], 9)), [2, 4, 0b1, 0b101, 2, 12]);
}

#[test]
fn one_item_more_or_less_anywhere_in_a_list_keeps_the_delta_small() {
    let state = |list: &[(i32, i32)]| (list.to_vec(), scattered(2, 50));
    let short = scattered(1, 50);
    for at in 0..=short.len() {
        let mut long = short.clone();
        long.insert(at, (123_456, 654_321));
        let grown = delta(&state(&short), &state(&long)).len();
        let shrunk = delta(&state(&long), &state(&short)).len();
        assert!(grown <= 17 && shrunk <= 9, "{grown} and {shrunk} bytes at item {at}");
    }
}

#[test]
fn items_that_come_and_go_in_several_places_do_not_resend_those_between() {
    let before = (scattered(1, 500), scattered(2, 500));
    let mut swapped = before.clone();
    let mut both = before.clone();
    swapped.0.remove(3);
    swapped.0.push((123_456, 654_321));
    both.0.retain(|item| ![before.0[40], before.0[300]].contains(item));
    both.1.insert(450, (123_456, 654_321));
    let sizes = [delta(&before, &swapped).len(), delta(&before, &both).len()];
    assert!(sizes[0] <= 64 && sizes[1] <= 128, "{sizes:?} bytes, of a state of over 6,000");
}

#[test]
fn a_short_delta_cannot_claim_a_large_state() {
    for growth in [10_000, 1 << 32, i64::MAX as u64] {
        let mut bytes = Vec::new();
        put_varint(&mut bytes, growth * 2);
        bytes.extend([0; 8]);
        let result = words(&1).apply(&mut Reader::new(&bytes));
        assert_eq!(result, Err(WireError::Invalid("delta")));
    }
}

#[test]
fn a_delta_that_reaches_outside_the_state_is_refused() {
    let shrinks_below_nothing = &[5, 0, 0][..];
    let grows_past_the_end = &[2, 6, 0];
    let changes_a_third_word = &[0, 0b1, 0b100, 2];
    let splices_33_times = &[[2, 1].repeat(32), vec![2, 0, 0]].concat();
    for bytes in [shrinks_below_nothing, grows_past_the_end, changes_a_third_word, splices_33_times]
    {
        let result = words(&(1, 2)).apply(&mut Reader::new(bytes));
        assert_eq!(result, Err(WireError::Invalid("delta")));
    }
}

#[test]
fn a_delta_cut_short_anywhere_is_refused() {
    let bytes = delta(&(), &example());
    for length in 0..bytes.len() {
        assert!(Words::default().apply(&mut Reader::new(&bytes[..length])).is_err());
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_delta_takes_any_state_to_any_other(old in any_shapes(), new in any_shapes()) {
        let mut receiver = words(&old);
        receiver.apply(&mut Reader::new(&delta(&old, &new)))?;
        prop_assert_eq!(receiver.read::<Shapes>(), Ok(new));
    }

    #[test]
    fn any_edits_of_a_long_list_arrive_whole(
        seed: u64,
        variety in prop_oneof![1..4, Just(900_000)],
        edits in prop::collection::vec((0..2000usize, 0..40usize, 0..40usize), 0..60),
    ) {
        let old: Vec<_> = scattered(seed, 2000).iter().map(|item| item.0 % variety).collect();
        let mut new = old.clone();
        for (at, removed, inserted) in edits {
            let gone = at.min(new.len())..(at + removed).min(new.len());
            new.splice(gone, std::iter::repeat_n(at as i32 % variety, inserted));
        }
        prop_assert!(!delta(&old, &new).is_empty());
    }

    #[test]
    fn arbitrary_bytes_are_refused_or_give_a_state_in_step_with_their_size(
        bytes in prop::collection::vec(prop_oneof![Just(0), 0..4u8, any::<u8>()], 0..24),
    ) {
        let mut receiver = words(&vec![0u64; 20]);
        if receiver.apply(&mut Reader::new(&bytes)).is_ok()
            && let Ok(list) = receiver.read::<Vec<u64>>()
        {
            prop_assert!(list.len() <= 64 * bytes.len());
        }
    }
}
