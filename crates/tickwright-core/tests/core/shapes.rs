//! A state that uses every shape in serde's data model, floats aside.

use std::collections::BTreeMap;
use std::ffi::CString;

use proptest::prelude::*;
use serde::{Deserialize, Serialize};

type Signed = (i8, i16, i32, i64, i128);
type Unsigned = (u8, u16, u32, u64, u128);
type Options = [Option<Option<u8>>; 3];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shapes {
    flag: bool,
    signed: Signed,
    unsigned: Unsigned,
    letter: char,
    text: String,
    /// Serde writes a C string as bytes rather than as a list.
    bytes: CString,
    options: Options,
    nothing: ((), Unit),
    newtype: Newtype,
    pair: Pair,
    variants: Vec<Variant>,
    map: BTreeMap<String, Vec<i32>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Unit;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Newtype(i32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pair(u8, i8);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Variant {
    Unit,
    Newtype(i32),
    Tuple(u8, bool),
    Struct { x: i64 },
}

pub(crate) fn example() -> Shapes {
    Shapes {
        flag: true,
        signed: (-1, -300, i32::MIN, 5, -2),
        unsigned: (255, 300, 70_000, u64::MAX, 3 << 64 | 4),
        letter: 'é',
        text: "né".into(),
        bytes: c"ok".into(),
        options: [None, Some(None), Some(Some(9))],
        nothing: ((), Unit),
        newtype: Newtype(6),
        pair: Pair(7, -7),
        variants: vec![
            Variant::Unit,
            Variant::Newtype(-8),
            Variant::Tuple(9, false),
            Variant::Struct { x: 10 },
        ],
        map: [("a".into(), vec![11, -11]), ("b".into(), vec![])].into(),
    }
}

pub(crate) fn any_shapes() -> impl Strategy<Value = Shapes> {
    let variant = prop_oneof![
        Just(Variant::Unit),
        any::<i32>().prop_map(Variant::Newtype),
        any::<(u8, bool)>().prop_map(|(a, b)| Variant::Tuple(a, b)),
        any::<i64>().prop_map(|x| Variant::Struct { x }),
    ];
    let list = prop::collection::vec(any::<i32>(), 0..5);
    let lists = (
        prop::collection::vec(1..=255u8, 0..5),
        prop::collection::vec(variant, 0..40),
        prop::collection::btree_map(".{0,3}", list, 0..4),
    );
    (any::<(bool, Signed, Unsigned, char, String, Options, i32, u8, i8)>(), lists).prop_map(
        |((flag, signed, unsigned, letter, text, options, n, a, b), (bytes, variants, map))| {
            Shapes {
                flag,
                signed,
                unsigned,
                letter,
                text,
                bytes: CString::new(bytes).unwrap(),
                options,
                nothing: ((), Unit),
                newtype: Newtype(n),
                pair: Pair(a, b),
                variants,
                map,
            }
        },
    )
}
