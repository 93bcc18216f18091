//! Hashing, packing and unpacking.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tickwright_core::hash;
use tickwright_core::internal::{pack, unpack};

use crate::shapes::{Shapes, any_shapes, example};

fn packed(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    pack(value, &mut bytes).unwrap();
    bytes
}

fn refusal<T: DeserializeOwned>(bytes: &[u8]) -> String {
    unpack::<T>(bytes).err().expect("these bytes are not a T").to_string()
}

#[test]
fn every_shape_has_fixed_bytes() {
    let golden = [
        &[2][..],                                              // flag
        &[1, 0xd7, 4, 0xff, 0xff, 0xff, 0xff, 0x0f, 10, 3, 1], // signed
        &[0xfe, 3, 0xd8, 4, 0xe0, 0xc5, 8, 1, 8, 6],           // unsigned
        &[0xd2, 3],                                            // letter
        &[6, 0xdc, 1, 0x86, 3, 0xd2, 2],                       // text
        &[4, 0xde, 1, 0xd6, 1],                                // bytes
        &[0, 2, 0, 2, 2, 18],                                  // options
        &[12, 14, 13],                                         // newtype and pair
        &[8, 0, 2, 15, 4, 18, 0, 6, 20],                       // variants
        &[4, 2, 0xc2, 1, 4, 22, 21, 2, 0xc4, 1, 0],            // map
    ]
    .concat();
    assert_eq!(packed(&example()), golden);
    assert_eq!(unpack(&golden), Ok(example()));
}

#[test]
fn every_shape_has_a_fixed_hash() {
    assert_eq!(hash(&example()), Ok(0xaf27_680c_c17e_4468));
}

#[test]
fn moving_a_value_between_lists_changes_the_hash() {
    assert_ne!(hash(&(vec![1, 2], vec![3])), hash(&(vec![1], vec![2, 3])));
    assert_ne!(hash(&("ab", "c")), hash(&("a", "bc")));
    assert_ne!(hash(&(Some(0), None::<i32>)), hash(&(None::<i32>, Some(0))));
}

#[test]
fn what_could_not_be_read_back_is_refused_with_the_reason() {
    #[derive(Serialize)]
    struct Skips {
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<u8>,
    }
    #[derive(Serialize)]
    struct Flattens {
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Only,
    }

    assert!(hash(&(1, 0.5)).unwrap_err().to_string().starts_with("it holds a float"));
    let skips = hash(&Skips { target: None }).unwrap_err().to_string();
    assert!(skips.starts_with("the field `target` uses `skip_serializing_if`"));
    assert!(hash(&Flattens { rest: BTreeMap::new() }).unwrap_err().to_string().contains("flatten"));
    assert!(refusal::<Untagged>(&[0]).contains("untagged"));
}

#[test]
fn values_that_the_type_cannot_hold_are_refused() {
    assert_eq!(refusal::<u8>(&packed(&256)), "invalid value: integer `256`, expected u8");
    assert_eq!(refusal::<i8>(&packed(&-129)), "invalid value: integer `-129`, expected i8");
    assert_eq!(refusal::<bool>(&packed(&2)), "it has an invalid flag");
    assert_eq!(refusal::<char>(&packed(&0xd800)), "it has an invalid character");
    assert_eq!(refusal::<String>(&packed(&(1, 0xff))), "it has an invalid string");
    assert_eq!(refusal::<u8>(&packed(&(1, 2))), "it has an invalid ending");
    assert!(refusal::<Result<u8, u8>>(&packed(&(2, 0))).starts_with("invalid value: integer `2`"));
}

#[test]
fn bytes_cut_short_anywhere_are_refused() {
    let bytes = packed(&example());
    for length in 0..bytes.len() {
        assert_eq!(refusal::<Shapes>(&bytes[..length]), "it is cut short");
    }
}

#[test]
fn a_few_bytes_cannot_claim_a_huge_list() {
    let claim = packed(&u32::MAX);
    assert_eq!(refusal::<Vec<u64>>(&claim), "it is cut short");
    assert_eq!(refusal::<String>(&claim), "it is cut short");
    assert_eq!(refusal::<Vec<()>>(&claim), "it has an invalid length");
    assert_eq!(refusal::<BTreeMap<(), ()>>(&claim), "it has an invalid length");
}

#[test]
fn nesting_cannot_overflow_the_stack() {
    #[derive(Serialize, Deserialize)]
    struct Chain(Option<Box<Chain>>);
    assert_eq!(refusal::<Chain>(&vec![2; 100_000]), "it is nested more than 64 deep");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_state_comes_back_from_its_bytes(state in any_shapes()) {
        prop_assert_eq!(unpack(&packed(&state)), Ok(state));
    }

    #[test]
    fn arbitrary_bytes_are_refused_or_give_no_more_than_they_hold(
        bytes in prop::collection::vec(prop_oneof![Just(0), Just(2), any::<u8>()], 0..8),
    ) {
        if let Ok(value) = unpack::<Vec<Option<BTreeMap<i8, String>>>>(&bytes) {
            prop_assert!(packed(&value).len() <= bytes.len());
        }
    }

    #[test]
    fn a_damaged_state_is_refused_or_hashes_differently(at: prop::sample::Index, flip in 1..=255u8) {
        let mut bytes = packed(&example());
        *at.get_mut(&mut bytes) ^= flip;
        if let Ok(state) = unpack::<Shapes>(&bytes) {
            prop_assert_ne!(hash(&state), hash(&example()));
        }
    }
}
