use std::collections::BTreeMap;

use proptest::prelude::*;
use serde::Serialize;
use tickwright_core::{Mpx, diff};

use crate::shapes::any_shapes;

#[derive(Clone, Default, Serialize)]
struct Arena {
    fighters: [Fighter; 2],
    shots: Vec<i32>,
    scores: BTreeMap<String, u8>,
}

#[derive(Clone, Default, Serialize)]
struct Fighter {
    x: Mpx,
    stance: Stance,
    target: Option<u8>,
}

#[derive(Clone, Default, Serialize)]
enum Stance {
    #[default]
    Idle,
    Stunned {
        ticks: u8,
    },
}

fn lines<T: Serialize>(left: &T, right: &T) -> Vec<String> {
    diff(left, right).unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn a_difference_is_named_by_its_field_path() {
    let mut left = Arena::default();
    let mut right = Arena::default();
    (left.fighters[1].x, right.fighters[1].x) = (Mpx(1200), Mpx(1201));
    assert_eq!(lines(&left, &right), ["fighters[1].x: 1200 != 1201"]);
}

#[test]
fn variants_and_options_read_by_name() {
    let mut right = Arena::default();
    right.fighters[0] =
        Fighter { x: Mpx(-5), stance: Stance::Stunned { ticks: 9 }, target: Some(1) };
    let expected = [
        "fighters[0].x: 0 != -5",
        "fighters[0].stance: Idle != Stunned",
        "fighters[0].target: None != Some(1)",
        "fighters[0].stance.ticks: absent != 9",
    ];
    assert_eq!(lines(&Arena::default(), &right), expected);
}

#[test]
fn lists_and_maps_show_their_lengths_and_entries() {
    let arena = |shots, name: &str, score| Arena {
        shots,
        scores: [(name.to_owned(), score)].into(),
        ..Arena::default()
    };
    let expected = [
        "shots.len: 2 != 1",
        "shots[1]: 8 != absent",
        r#"scores[0].key: "Zoë" != "a\nb""#,
        "scores[0].value: 1 != 2",
    ];
    assert_eq!(lines(&arena(vec![7, 8], "Zoë", 1), &arena(vec![7], "a\nb", 2)), expected);
}

#[test]
fn a_value_with_no_fields_reads_as_it_would_be_written() {
    assert_eq!(lines(&Some(Some(3)), &Some(None)), ["Some(Some(3)) != Some(None)"]);
}

#[test]
fn a_float_is_reported_with_its_path() {
    #[derive(Serialize)]
    struct Ball {
        speeds: (u8, f32),
    }
    let ball = Ball { speeds: (1, 0.5) };
    assert!(diff(&ball, &ball).unwrap_err().to_string().starts_with("speeds[1]: it holds a float"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_diff_is_empty_exactly_for_equal_states(left in any_shapes(), right in any_shapes()) {
        prop_assert_eq!(diff(&left, &left)?, []);
        prop_assert_eq!(diff(&left, &right)?.is_empty(), left == right);
    }
}
