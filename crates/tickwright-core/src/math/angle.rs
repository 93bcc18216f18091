use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{Mpx, saturated};

/// A direction or a turn, in 65,536ths of a full turn from the x axis toward the y axis.
///
/// Arithmetic wraps, so `to - from` is the shortest turn between two directions. A page gets
/// radians from `angle * Math.PI / 32768`.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// use tickwright::{Angle, Mpx, Vec2};
///
/// let heading = Angle::ZERO.turned_toward(Angle::degrees(180), Angle::degrees(90));
/// assert_eq!(Vec2::polar(heading, Mpx::px(5)), Vec2::px(0, -5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Angle(pub i16);

const QUARTER_TURN: i64 = 1 << 14;
/// Fractions in this file are in units of 1 / `ONE`.
const ONE: i64 = 1 << 30;
const HALF_PI: i64 = 1_686_629_713;

impl Angle {
    /// The direction of the x axis.
    pub const ZERO: Angle = Angle(0);

    /// The angle nearest to a whole number of degrees.
    pub const fn degrees(degrees: i32) -> Angle {
        Angle(nearest(degrees as i64 * 4 * QUARTER_TURN, 360) as i16)
    }

    /// The direction of the point (`x`, `y`), to the nearest step. That of (0, 0) is zero.
    pub const fn atan2(y: Mpx, x: Mpx) -> Angle {
        let rise = (y.0 as i64).abs();
        let run = (x.0 as i64).abs();
        let acute = if rise <= run { atan(rise, run) } else { QUARTER_TURN - atan(run, rise) };
        let upper = if x.0 < 0 { 2 * QUARTER_TURN - acute } else { acute };
        Angle(if y.0 < 0 { -upper } else { upper } as i16)
    }

    /// `length` times the sine, to the nearest milli-pixel.
    pub const fn sin(self, length: Mpx) -> Mpx {
        self.combine(Mpx::ZERO, length)
    }

    /// `length` times the cosine, to the nearest milli-pixel.
    pub const fn cos(self, length: Mpx) -> Mpx {
        self.combine(length, Mpx::ZERO)
    }

    /// This angle moved the shorter way to `target`, by at most the size of `step`. From exactly
    /// opposite, it turns the negative way.
    pub fn turned_toward(self, target: Angle, step: Angle) -> Angle {
        let most = i32::from(step.0).abs();
        self + Angle(i32::from((target - self).0).clamp(-most, most) as i16)
    }

    /// `a` times the cosine plus `b` times the sine, rounded once.
    pub(super) const fn combine(self, a: Mpx, b: Mpx) -> Mpx {
        let cosine = sine(self.0.wrapping_add(QUARTER_TURN as i16));
        let sine = sine(self.0);
        saturated(nearest(a.0 as i64 * cosine + b.0 as i64 * sine, ONE))
    }
}

/// The sine, in units of 1 / `ONE`. It works in the first quarter turn alone, so that mirrored
/// angles give mirrored results.
const fn sine(angle: i16) -> i64 {
    let acute = QUARTER_TURN - (QUARTER_TURN - (angle as i64).abs()).abs();
    let radians = nearest(acute * HALF_PI, QUARTER_TURN);
    let square = nearest(radians * radians, ONE);
    // Taylor's series to the 15th power, from the inside out.
    let mut series = ONE;
    let mut power = 15;
    while power > 1 {
        series = ONE - nearest(series * square, ONE * power * (power - 1));
        power -= 2;
    }
    let size = if acute == QUARTER_TURN { ONE } else { nearest(radians * series, ONE) };
    size * angle.signum() as i64
}

/// The steps in the angle of a slope from 0 to 1.
const fn atan(rise: i64, run: i64) -> i64 {
    if rise == 0 {
        return 0;
    }
    // The series is slow for a steep slope, which is therefore measured from the diagonal.
    let (base, slope) = if 5 * rise > 2 * run {
        (HALF_PI / 2, (rise - run) * ONE / (rise + run))
    } else {
        (0, rise * ONE / run)
    };
    let square = slope * slope / ONE;
    // Gregory's series to the 17th power, from the inside out.
    let mut series = 0;
    let mut power = 17;
    while power > 0 {
        series = ONE / power - series * square / ONE;
        power -= 2;
    }
    nearest((base + slope * series / ONE) * QUARTER_TURN, HALF_PI)
}

/// Divides by a positive number, and rounds halves away from zero.
const fn nearest(dividend: i64, divisor: i64) -> i64 {
    (dividend + dividend.signum() * (divisor / 2)) / divisor
}

impl Add for Angle {
    type Output = Angle;

    fn add(self, other: Angle) -> Angle {
        Angle(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Angle;

    fn sub(self, other: Angle) -> Angle {
        Angle(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Angle;

    fn neg(self) -> Angle {
        Angle(self.0.wrapping_neg())
    }
}

impl Mul<i32> for Angle {
    type Output = Angle;

    fn mul(self, factor: i32) -> Angle {
        Angle(self.0.wrapping_mul(factor as i16))
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Angle) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Angle) {
        *self = *self - other;
    }
}
