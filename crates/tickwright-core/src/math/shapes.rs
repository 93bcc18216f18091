use serde::{Deserialize, Serialize};

use super::{Mpx, Vec2};

/// A box whose sides lie along the axes.
///
/// Shapes that only touch do not overlap, and a point on a shape's edge is in it. Every test is
/// exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The corner with the least x and y.
    pub min: Vec2,
    /// The corner with the greatest.
    pub max: Vec2,
}

/// A disc. Its edge counts as that of a [`Rect`] does, and a negative radius as none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Circle {
    /// Its middle.
    pub centre: Vec2,
    /// From there to its edge.
    pub radius: Mpx,
}

impl Rect {
    /// The box with these opposite corners, in any order.
    pub const fn new(a: Vec2, b: Vec2) -> Rect {
        let (left, right) = if a.x.0 <= b.x.0 { (a.x, b.x) } else { (b.x, a.x) };
        let (low, high) = if a.y.0 <= b.y.0 { (a.y, b.y) } else { (b.y, a.y) };
        Rect { min: Vec2::new(left, low), max: Vec2::new(right, high) }
    }

    /// The box that reaches `half` each way from `centre`.
    pub fn around(centre: Vec2, half: Vec2) -> Rect {
        Rect::new(centre - half, centre + half)
    }

    /// The point of the box that is nearest to `point`, which keeps a thing within walls.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        Vec2::new(point.x.max(self.min.x).min(self.max.x), point.y.max(self.min.y).min(self.max.y))
    }

    /// Whether `point` is in it.
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Whether the two overlap.
    pub fn overlaps(self, other: Rect) -> bool {
        (self.min.x < other.max.x && other.min.x < self.max.x)
            && (self.min.y < other.max.y && other.min.y < self.max.y)
    }
}

impl Circle {
    /// The disc with this middle and radius.
    pub const fn new(centre: Vec2, radius: Mpx) -> Circle {
        Circle { centre, radius }
    }

    /// Whether `point` is in it.
    pub fn contains(self, point: Vec2) -> bool {
        self.square_distance(point) <= self.reach().pow(2)
    }

    /// Whether the two overlap.
    pub fn overlaps(self, other: Circle) -> bool {
        self.square_distance(other.centre) < (self.reach() + other.reach()).pow(2)
    }

    /// Whether it overlaps a box.
    pub fn overlaps_rect(self, rect: Rect) -> bool {
        self.square_distance(rect.nearest(self.centre)) < self.reach().pow(2)
    }

    fn reach(self) -> u64 {
        self.radius.0.max(0) as u64
    }

    /// It saturates only beyond the reach of the two largest circles.
    fn square_distance(self, point: Vec2) -> u64 {
        let square = |a: Mpx, b: Mpx| u64::from(a.0.abs_diff(b.0)).pow(2);
        square(self.centre.x, point.x).saturating_add(square(self.centre.y, point.y))
    }
}
