//! The exact values of `pct`, `Mpx` and `Rng` are pinned beside their code.

use proptest::prelude::*;
use tickwright_core::internal::{pack, unpack};
use tickwright_core::{Axis, Mpx, Rng, pct};

#[test]
fn a_generator_restored_with_its_state_carries_on_alike() {
    let mut rng = Rng::new(7);
    let mut bytes = Vec::new();
    rng.next_u64();
    pack(&rng, &mut bytes).unwrap();
    assert_eq!(unpack::<Rng>(&bytes).unwrap().next_u64(), rng.next_u64());
    assert_ne!(Rng::new(7).next_u64(), Rng::new(8).next_u64());
}

#[test]
fn an_axis_treats_both_directions_alike() {
    assert_eq!(Axis::new(i8::MIN), Axis::MIN);
    assert_eq!(Axis::MAX.of(Mpx::px(3)), Mpx(3000));
    for value in 0..=127 {
        assert_eq!(Axis::new(-value).of(Mpx(1000)), -Axis::new(value).of(Mpx(1000)));
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn pct_is_the_exact_share_cut_toward_zero_and_saturated(
        value: i32,
        percent in prop_oneof![-300..300, any::<i32>()],
    ) {
        // Every product that does not saturate is exact in a float, and `as` cuts and saturates.
        let exact = f64::from(value) * f64::from(percent) / 100.0;
        prop_assert_eq!(pct(value, percent), exact as i32);
    }

    #[test]
    fn draws_stay_within_their_bounds(seed: u64, a: i32, b: i32, bound in 1..u32::MAX) {
        let mut rng = Rng::new(seed);
        let range = a.min(b)..=a.max(b);
        prop_assert!(range.contains(&rng.range(range.clone())));
        prop_assert!(rng.below(bound) < bound);
    }
}
