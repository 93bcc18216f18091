use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// `percent` percent of `value`, rounded toward zero and saturated.
///
/// Rounding toward zero treats left and right alike: `pct(-v, p) == -pct(v, p)`.
///
/// # Examples
/// ```
/// # use tickwright_core::*;
/// assert_eq!(pct(250, 10), 25);
/// assert_eq!(pct(-7, 50), -3);
/// ```
pub const fn pct(value: i32, percent: i32) -> i32 {
    let exact = value as i64 * percent as i64 / 100;
    if exact > i32::MAX as i64 {
        i32::MAX
    } else if exact < i32::MIN as i64 {
        i32::MIN
    } else {
        exact as i32
    }
}

/// A length in milli-pixels, or a speed in milli-pixels a tick.
///
/// Arithmetic saturates, so debug and release builds agree even past the ends of the range.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// use tickwright::Mpx;
///
/// let speed = Mpx(1500); // A pixel and a half on each tick.
/// assert_eq!(Mpx::px(10) + speed * 2, Mpx::px(13));
/// assert_eq!(speed.pct(90), Mpx(1350));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Mpx(pub i32);

impl Mpx {
    /// No length at all.
    pub const ZERO: Mpx = Mpx(0);

    /// A whole number of pixels, of 1,000 milli-pixels each.
    pub const fn px(pixels: i32) -> Mpx {
        Mpx(pixels.saturating_mul(1000))
    }

    /// The square root of an area in square milli-pixels, rounded down; 0 for a negative one.
    pub const fn sqrt(area: i64) -> Mpx {
        if area < 0 { Mpx::ZERO } else { super::saturated(area.isqrt()) }
    }

    /// The length without its sign.
    pub const fn abs(self) -> Mpx {
        Mpx(self.0.saturating_abs())
    }

    /// The sign of this length: -1, 0 or 1.
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// `percent` percent of this length, rounded toward zero.
    pub const fn pct(self, percent: i32) -> Mpx {
        Mpx(pct(self.0, percent))
    }
}

impl Add for Mpx {
    type Output = Mpx;

    fn add(self, other: Mpx) -> Mpx {
        Mpx(self.0.saturating_add(other.0))
    }
}

impl Sub for Mpx {
    type Output = Mpx;

    fn sub(self, other: Mpx) -> Mpx {
        Mpx(self.0.saturating_sub(other.0))
    }
}

impl Neg for Mpx {
    type Output = Mpx;

    fn neg(self) -> Mpx {
        Mpx(self.0.saturating_neg())
    }
}

impl Mul<i32> for Mpx {
    type Output = Mpx;

    fn mul(self, factor: i32) -> Mpx {
        Mpx(self.0.saturating_mul(factor))
    }
}

/// Rounds toward zero, and panics on a zero divisor as integers do.
impl Div<i32> for Mpx {
    type Output = Mpx;

    fn div(self, divisor: i32) -> Mpx {
        Mpx(self.0.saturating_div(divisor))
    }
}

impl AddAssign for Mpx {
    fn add_assign(&mut self, other: Mpx) {
        *self = *self + other;
    }
}

impl SubAssign for Mpx {
    fn sub_assign(&mut self, other: Mpx) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pct_rounds_toward_zero_and_saturates() {
        assert_eq!(pct(-7, 50), -3);
        assert_eq!(pct(7, 50), 3);
        assert_eq!(pct(i32::MAX, 200), i32::MAX);
        assert_eq!(pct(i32::MIN, -100), i32::MAX);
        assert_eq!(pct(i32::MIN, 200), i32::MIN);
        assert_eq!(pct(i32::MAX, 50), 1_073_741_823);
    }

    #[test]
    fn a_pixel_is_a_thousand_milli_pixels() {
        assert_eq!(Mpx::px(-3), Mpx(-3000));
    }

    #[test]
    fn lengths_saturate_in_every_build() {
        assert_eq!(Mpx(i32::MAX) + Mpx(1), Mpx(i32::MAX));
        assert_eq!(Mpx(i32::MIN) - Mpx(1), Mpx(i32::MIN));
        assert_eq!(-Mpx(i32::MIN), Mpx(i32::MAX));
        assert_eq!(Mpx(i32::MIN) * 2, Mpx(i32::MIN));
        assert_eq!(Mpx(i32::MIN) / -1, Mpx(i32::MAX));
    }
}
