use serde::{Deserialize, Serialize};

use super::{Mpx, Vec2};

/// A box whose sides lie along the axes.
///
/// Shapes that only touch do not overlap, and a point on a shape's edge is in it. Every test is
/// exact.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// use tickwright::{Rect, Vec2};
///
/// let field = Rect::new(Vec2::px(0, 0), Vec2::px(640, 360));
/// let ball = Vec2::px(650, 100);
/// assert!(!field.contains(ball));
/// assert_eq!(field.nearest(ball), Vec2::px(640, 100));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The corner with the least x and y.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
}

/// A disc. A negative radius counts as none.
///
/// Shapes that only touch do not overlap, and a point on a shape's edge is in it.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// use tickwright::{Circle, Mpx, Vec2};
///
/// let ship = Circle::new(Vec2::px(0, 0), Mpx::px(10));
/// assert!(ship.overlaps(Circle::new(Vec2::px(14, 0), Mpx::px(5))));
/// assert!(!ship.overlaps(Circle::new(Vec2::px(15, 0), Mpx::px(5))));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Circle {
    /// The middle of the disc.
    pub centre: Vec2,
    /// The distance from the centre to the edge.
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

    /// Whether `point` is in the box, or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Whether the two boxes overlap. Touching is not enough.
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

    /// Whether `point` is in the disc, or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        self.square_distance(point) <= self.reach().pow(2)
    }

    /// Whether the two discs overlap. Touching is not enough.
    pub fn overlaps(self, other: Circle) -> bool {
        self.square_distance(other.centre) < (self.reach() + other.reach()).pow(2)
    }

    /// Whether the disc overlaps a box. Touching is not enough.
    pub fn overlaps_rect(self, rect: Rect) -> bool {
        self.square_distance(rect.nearest(self.centre)) < self.reach().pow(2)
    }

    fn reach(self) -> u64 {
        self.radius.0.max(0) as u64
    }

    /// The square of the distance from the centre to `point`. It saturates only beyond the reach of
    /// the two largest circles.
    fn square_distance(self, point: Vec2) -> u64 {
        let square = |a: Mpx, b: Mpx| u64::from(a.0.abs_diff(b.0)).pow(2);
        square(self.centre.x, point.x).saturating_add(square(self.centre.y, point.y))
    }
}
