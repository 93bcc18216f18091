use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{Angle, Mpx, saturated};
use crate::Axis;

/// A position in milli-pixels, or a velocity in milli-pixels a tick. It saturates as [`Mpx`] does.
///
/// ```
/// # use tickwright_core::{Mpx, Vec2};
/// let ship = Vec2::px(10, 10);
/// let target = Vec2::px(40, 50);
/// assert_eq!(ship.distance(target), Mpx::px(50));
/// assert_eq!((target - ship).with_length(Mpx::px(5)), Vec2::px(3, 4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vec2 {
    /// The horizontal part.
    pub x: Mpx,
    /// The vertical part. The game chooses whether up is positive.
    pub y: Mpx,
}

impl Vec2 {
    /// The origin, or no movement.
    pub const ZERO: Vec2 = Vec2::px(0, 0);

    /// The vector with these parts.
    pub const fn new(x: Mpx, y: Mpx) -> Vec2 {
        Vec2 { x, y }
    }

    /// A vector of whole pixels.
    pub const fn px(x: i32, y: i32) -> Vec2 {
        Vec2::new(Mpx::px(x), Mpx::px(y))
    }

    /// The vector of this `length` that points along `angle`.
    pub const fn polar(angle: Angle, length: Mpx) -> Vec2 {
        Vec2::new(angle.cos(length), angle.sin(length))
    }

    /// A stick's share of `full`. A diagonal, such as two keys give, is no longer than `full`.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// let speed = Mpx::px(4);
    /// assert_eq!(Vec2::from_stick(Axis::MAX, Axis::new(0), speed), Vec2::px(4, 0));
    /// assert!(Vec2::from_stick(Axis::MAX, Axis::MAX, speed).length() <= speed);
    /// ```
    pub fn from_stick(x: Axis, y: Axis, full: Mpx) -> Vec2 {
        Vec2::new(x.of(full), y.of(full)).clamp_length(full.abs())
    }

    /// The vector's length, rounded down.
    pub fn length(self) -> Mpx {
        saturated(self.square().isqrt() as i64)
    }

    /// The distance from this point to `other`, rounded down.
    pub fn distance(self, other: Vec2) -> Mpx {
        (other - self).length()
    }

    /// The same direction with another length, which rounding never takes it past. A negative
    /// `length` turns it round, and zero stays zero.
    pub fn with_length(self, length: Mpx) -> Vec2 {
        if self == Vec2::ZERO {
            return self;
        }
        // A short vector is magnified first, or the rounding of its length would be coarse.
        let shift = self.square().leading_zeros() / 2;
        let own = ((self.square() << (2 * shift)) - 1).isqrt() as i64 + 1;
        self.map(|part| saturated((i64::from(part.0) << shift) * i64::from(length.0) / own))
    }

    /// This vector, shortened if it is longer than `most`.
    pub fn clamp_length(self, most: Mpx) -> Vec2 {
        let most = most.max(Mpx::ZERO);
        if self.square() > (most.0 as u64).pow(2) { self.with_length(most) } else { self }
    }

    /// The dot product, in square milli-pixels: positive when the two point the same way.
    pub const fn dot(self, other: Vec2) -> i64 {
        product(self.x, other.x).saturating_add(product(self.y, other.y))
    }

    /// The cross product, in square milli-pixels: positive when a positive turn is the shorter way
    /// to `other`.
    pub const fn cross(self, other: Vec2) -> i64 {
        product(self.x, other.y) - product(self.y, other.x)
    }

    /// The vector's direction; zero for the zero vector.
    pub const fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    /// This vector turned about the origin, to the nearest milli-pixel.
    pub fn rotated(self, angle: Angle) -> Vec2 {
        Vec2::new((-angle).combine(self.x, self.y), angle.combine(self.y, self.x))
    }

    /// `percent` percent of this vector, with each part rounded toward zero.
    pub fn pct(self, percent: i32) -> Vec2 {
        self.map(|part| part.pct(percent))
    }

    fn square(self) -> u64 {
        product(self.x, self.x) as u64 + product(self.y, self.y) as u64
    }

    fn map(self, change: impl Fn(Mpx) -> Mpx) -> Vec2 {
        Vec2::new(change(self.x), change(self.y))
    }
}

const fn product(a: Mpx, b: Mpx) -> i64 {
    a.0 as i64 * b.0 as i64
}

impl Add for Vec2 {
    type Output = Vec2;

    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Vec2;

    fn sub(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Vec2;

    fn neg(self) -> Vec2 {
        self.map(Mpx::neg)
    }
}

impl Mul<i32> for Vec2 {
    type Output = Vec2;

    fn mul(self, factor: i32) -> Vec2 {
        self.map(|part| part * factor)
    }
}

/// Rounds toward zero, and panics on a zero divisor as integers do.
impl Div<i32> for Vec2 {
    type Output = Vec2;

    fn div(self, divisor: i32) -> Vec2 {
        self.map(|part| part / divisor)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Vec2) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Vec2) {
        *self = *self - other;
    }
}
