//! Directions and boxes. The middle of the floor is the origin, x runs right and y runs up.

use serde::{Deserialize, Serialize};
use tickwright::Mpx;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Direction {
    Left,
    Right,
}

/// A box. In a table it is measured from the feet of a fighter who faces right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rect {
    pub(crate) left: Mpx,
    pub(crate) right: Mpx,
    pub(crate) bottom: Mpx,
    pub(crate) top: Mpx,
}

/// A velocity in milli-pixels a tick. In a table, `x` is the way the attacker faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Velocity {
    pub(crate) x: Mpx,
    pub(crate) y: Mpx,
}

impl Velocity {
    pub(crate) const fn px(x: i32, y: i32) -> Velocity {
        Velocity { x: Mpx::px(x), y: Mpx::px(y) }
    }
}

impl Direction {
    pub(crate) fn sign(self) -> i32 {
        match self {
            Direction::Left => -1,
            Direction::Right => 1,
        }
    }

    pub(crate) fn opposite(self) -> Direction {
        match self {
            Direction::Left => Direction::Right,
            Direction::Right => Direction::Left,
        }
    }
}

impl Rect {
    /// A box from its horizontal and vertical spans in whole pixels.
    pub(crate) const fn px([left, right]: [i32; 2], [bottom, top]: [i32; 2]) -> Rect {
        let px = Mpx::px;
        Rect { left: px(left), right: px(right), bottom: px(bottom), top: px(top) }
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.left.0 >= self.right.0 || self.bottom.0 >= self.top.0
    }

    /// Where a table's box is on the stage, for a fighter at `x`, `y`.
    pub(crate) fn placed(self, x: Mpx, y: Mpx, facing: Direction) -> Rect {
        let (left, right) = match facing {
            Direction::Left => (-self.right, -self.left),
            Direction::Right => (self.left, self.right),
        };
        Rect { left: x + left, right: x + right, bottom: y + self.bottom, top: y + self.top }
    }

    /// What two boxes share. Boxes that only touch share nothing.
    pub(crate) fn overlap(self, other: Rect) -> Option<Rect> {
        let shared = Rect {
            left: self.left.max(other.left),
            right: self.right.min(other.right),
            bottom: self.bottom.max(other.bottom),
            top: self.top.min(other.top),
        };
        (!shared.is_empty()).then_some(shared)
    }

    pub(crate) fn centre(self) -> (Mpx, Mpx) {
        ((self.left + self.right) / 2, (self.bottom + self.top) / 2)
    }
}
