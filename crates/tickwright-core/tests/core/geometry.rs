//! Vectors, angles and shapes: against floats, in a mirror, at the extremes, and to the bit.

use std::f64::consts::PI;

use proptest::prelude::*;
use tickwright_core::{Angle, Axis, Blend, Circle, Mpx, Rect, Rng, Tick, Vec2, hash};

const HALF_TURN: Angle = Angle::degrees(180);
const EXTREMES: [i32; 7] = [i32::MIN, -i32::MAX, -1, 0, 1, i32::MAX - 1, i32::MAX];

fn vec2(x: i32, y: i32) -> Vec2 {
    Vec2::new(Mpx(x), Mpx(y))
}

fn floats(vector: Vec2) -> (f64, f64) {
    (vector.x.0.into(), vector.y.0.into())
}

fn radians(angle: Angle) -> f64 {
    f64::from(angle.0) * PI / 32768.0
}

fn mirrored(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.x, vector.y)
}

fn is_within(error: f64, actual: Vec2, (x, y): (f64, f64)) -> bool {
    (floats(actual).0 - x).abs() <= error && (floats(actual).1 - y).abs() <= error
}

/// Lengths of every size up to 100,000 pixels, which is as far as the stated accuracy holds.
fn lengths() -> impl Strategy<Value = Mpx> {
    (-100_000_000..=100_000_000, 0..27).prop_map(|(length, shift)| Mpx(length >> shift))
}

fn vectors() -> impl Strategy<Value = Vec2> {
    (lengths(), lengths()).prop_map(|(x, y)| Vec2::new(x, y))
}

fn everything(a: Vec2, b: Vec2, length: Mpx, angle: Angle) -> impl serde::Serialize {
    let rect = Rect::around(a, b);
    let circle = Circle::new(b, length);
    let stick = Vec2::from_stick(Axis::new(a.x.0 as i8), Axis::new(b.y.0 as i8), length);
    (
        (a.length(), a.distance(b), a.with_length(length), a.clamp_length(length), stick),
        (a.dot(b), a.cross(b), Mpx::sqrt(a.dot(b)), a + b, a - b, -a, a * b.x.0, a / 7, a.pct(33)),
        (a.angle(), a.rotated(angle), Vec2::polar(angle, length), Angle::degrees(a.x.0)),
        (a.angle().turned_toward(b.angle(), angle), angle * a.y.0, -angle),
        (rect, rect.nearest(b), rect.contains(b), rect.overlaps(Rect::new(b, -a))),
        (circle.contains(a), circle.overlaps(Circle::new(a, a.x)), circle.overlaps_rect(rect)),
    )
}

/// Stored replays depend on these results. If this fails, the code is wrong and not the number.
#[test]
fn no_result_ever_changes_and_the_extremes_do_not_overflow() {
    let sines = (i16::MIN..=i16::MAX).map(|angle| Angle(angle).sin(Mpx(i32::MAX)));
    let mut rng = Rng::new(1);
    let mut draw = || match rng.below(3) {
        0 => *rng.pick(&EXTREMES).unwrap(),
        _ => rng.next_u64() as i32 >> rng.below(32),
    };
    let mut case = |_| {
        let a = vec2(draw(), draw());
        let b = vec2(draw(), draw());
        everything(a, b, Mpx(draw()), Angle(draw() as i16))
    };
    let results = (Vec::from_iter(sines), Vec::from_iter((0..20_000).map(&mut case)));
    assert_eq!(hash(&results), Ok(8_118_567_246_062_605_481));
}

#[test]
fn the_extremes_saturate_alike_on_both_sides() {
    let least = vec2(i32::MIN, i32::MIN);
    let most = vec2(i32::MAX, i32::MAX);
    assert_eq!([least.length(), least.distance(most), Mpx::sqrt(i64::MAX)], [Mpx(i32::MAX); 3]);
    assert_eq!((least.dot(least), least.angle()), (i64::MAX, Angle::degrees(-135)));
    assert_eq!(least.rotated(Angle::degrees(45)), vec2(0, -i32::MAX));
    assert_eq!(vec2(-1, 0).with_length(Mpx(i32::MIN)), vec2(i32::MAX, 0));
    let huge = |centre| Circle::new(centre, Mpx(i32::MAX));
    assert!(!huge(least).overlaps(huge(most)) && huge(least).overlaps(huge(Vec2::ZERO)));
}

#[test]
fn what_has_no_answer_gives_zero() {
    assert_eq!((Vec2::ZERO.with_length(Mpx(5)), Vec2::ZERO.angle()), (Vec2::ZERO, Angle::ZERO));
    assert_eq!((vec2(3, 4).clamp_length(Mpx(-1)), Mpx::sqrt(-4)), (Vec2::ZERO, Mpx::ZERO));
}

#[test]
fn every_sine_is_accurate_and_mirrors_exactly() {
    let length = Mpx::px(100_000);
    for angle in (i16::MIN..=i16::MAX).map(Angle) {
        let (point, (sin, cos)) = (Vec2::polar(angle, length), radians(angle).sin_cos());
        assert!(is_within(0.75, point, (cos * 1e8, sin * 1e8)), "{angle:?}");
        assert_eq!(Vec2::polar(HALF_TURN - angle, length), mirrored(point));
        assert_eq!(Vec2::polar(Angle::degrees(90) - angle, length), Vec2::new(point.y, point.x));
        assert_eq!((point.angle(), angle.sin(-length)), (angle, -point.y));
    }
}

#[test]
fn quarter_turns_are_exact() {
    let point = vec2(i32::MAX, -7);
    let turned = [0, 90, 180, 270].map(|degrees| point.rotated(Angle::degrees(degrees)));
    assert_eq!(turned, [point, vec2(7, i32::MAX), -point, vec2(-7, -i32::MAX)]);
    assert_eq!(Angle::degrees(30).sin(Mpx(1000)), Mpx(500));
}

#[test]
fn turning_and_blending_take_the_shorter_way_round() {
    let from = Angle::degrees(135);
    let to = Angle::degrees(-135);
    assert_eq!(from.turned_toward(to, Angle::degrees(45)), HALF_TURN);
    assert_eq!(to.turned_toward(from, Angle::degrees(-100)), from);
    let blend = Blend::between(Tick(0), Tick(2), 1.0);
    assert_eq!(blend.angle(from, to), HALF_TURN);
    assert_eq!(blend.vec2(Vec2::px(2, -2), Vec2::px(4, -6)), Vec2::px(3, -4));
}

#[test]
fn a_diagonal_of_the_stick_is_no_faster_and_a_half_tilt_is_half_as_fast() {
    let stick = |x, y| Vec2::from_stick(Axis::new(x), Axis::new(y), Mpx(1270));
    assert_eq!([stick(127, 0), stick(0, -64)], [vec2(1270, 0), vec2(0, -640)]);
    assert_eq!(stick(-127, 127), vec2(-898, 898));
}

#[test]
fn shapes_that_only_touch_do_not_overlap_and_an_edge_is_inside() {
    let rect = Rect::new(vec2(10, 0), vec2(0, 10));
    let circle = Circle::new(vec2(13, 14), Mpx(5));
    let overlaps = |x, y| rect.overlaps(Rect::around(vec2(x, y), vec2(5, 5)));
    assert_eq!([overlaps(15, 5), overlaps(5, -5), overlaps(14, -4)], [false, false, true]);
    assert!(rect.contains(vec2(10, 10)) && !rect.contains(vec2(10, 11)));
    assert!(circle.contains(vec2(10, 10)) && !circle.contains(vec2(10, 9)));
    assert!(!circle.overlaps_rect(rect) && Circle { radius: Mpx(6), ..circle }.overlaps_rect(rect));
    let meets = |radius| circle.overlaps(Circle::new(vec2(7, 6), Mpx(radius)));
    assert_eq!([meets(5), meets(6), meets(-20)], [false, true, false]);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_length_is_the_exact_one_rounded_down(a in vectors()) {
        let length = i64::from(a.length().0);
        prop_assert!((length.pow(2)..(length + 1).pow(2)).contains(&a.dot(a)));
        prop_assert_eq!(Mpx::sqrt(a.dot(a)), a.length());
    }

    #[test]
    fn a_scaled_vector_is_accurate_and_never_too_long(a in vectors(), length in lengths()) {
        prop_assume!(a != Vec2::ZERO);
        let ((x, y), scaled) = (floats(a), a.with_length(length));
        let factor = f64::from(length.0) / x.hypot(y);
        prop_assert!(is_within(1.05, scaled, (x * factor, y * factor)));
        prop_assert!(scaled.dot(scaled) <= i64::from(length.0).pow(2));
    }

    #[test]
    fn a_rotation_is_accurate(a in vectors(), angle in any::<i16>().prop_map(Angle)) {
        let ((x, y), (sin, cos)) = (floats(a), radians(angle).sin_cos());
        prop_assert!(is_within(1.0, a.rotated(angle), (x * cos - y * sin, x * sin + y * cos)));
    }

    #[test]
    fn a_direction_is_the_nearest_step(a in vectors()) {
        let error = (radians(a.angle()) - floats(a).1.atan2(floats(a).0)).abs();
        prop_assert!(error.min(2.0 * PI - error) <= radians(Angle(1)) * 0.501);
    }

    #[test]
    fn a_circle_overlaps_what_is_nearer_than_its_radius(a in vectors(), b in vectors(), c in vectors()) {
        let rect = Rect::new(b, c);
        let gap = |at: f64, a: Mpx, b: Mpx| (f64::from(a.0) - at).max(at - f64::from(b.0)).max(0.0);
        let (x, y) = floats(a);
        let gap = gap(x, rect.min.x, rect.max.x).hypot(gap(y, rect.min.y, rect.max.y)) as i32;
        prop_assert!(Circle::new(a, Mpx(gap + 1)).overlaps_rect(rect));
        prop_assert!(!Circle::new(a, Mpx(gap - 1)).overlaps_rect(rect));
    }

    #[test]
    fn mirrored_arguments_give_mirrored_results(a in vectors(), b in vectors(), length in lengths()) {
        prop_assume!(a != Vec2::ZERO);
        let (a2, b2, angle) = (mirrored(a), mirrored(b), b.angle());
        prop_assert_eq!((a2.distance(b2), a2.dot(b2)), (a.distance(b), a.dot(b)));
        prop_assert_eq!((a2.cross(b2), a2.angle()), (-a.cross(b), HALF_TURN - a.angle()));
        prop_assert_eq!(a2.with_length(length), mirrored(a.with_length(length)));
        prop_assert_eq!(a2.rotated(-angle), mirrored(a.rotated(angle)));
        prop_assert_eq!(Rect::around(a2, b).nearest(b2), mirrored(Rect::around(a, b).nearest(b)));
    }
}
