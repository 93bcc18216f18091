//! The ground of a hunt: a grid of blocks, each with a wall or two, and open lanes between them.

use std::sync::LazyLock;

use serde::Serialize;
use tickwright::{Angle, Circle, Mpx, Rect, Rng, Segment, Vec2};

use super::hunter::RADIUS;
use super::picture::{Point, point};

/// How far a hunter sees, and a shot flies.
pub(super) const SIGHT: Mpx = Mpx::px(400);
const COLUMNS: i32 = 11;
const ROWS: i32 = 9;
const BLOCK_PX: i32 = 320;

/// The walls that a block may have, as the left, top, right and bottom of each in pixels.
const PATTERNS: [&[[i32; 4]]; 7] = [
    &[[50, 140, 270, 180]],
    &[[140, 50, 180, 270]],
    &[[50, 50, 270, 90], [50, 90, 90, 270]],
    &[[230, 50, 270, 230], [50, 230, 270, 270]],
    &[[100, 100, 220, 220]],
    &[[50, 50, 130, 130], [190, 190, 270, 270]],
    &[[50, 60, 200, 100], [120, 220, 270, 260]],
];

/// The walls of each block, row by row. Every hunt has the same.
static BLOCKS: LazyLock<Vec<Vec<Rect>>> = LazyLock::new(|| {
    let mut rng = Rng::new(18);
    let mut block = |index| {
        let corner = Vec2::px(index % COLUMNS, index / COLUMNS) * BLOCK_PX;
        let wall = |&[left, top, right, bottom]: &[i32; 4]| {
            Rect::new(corner + Vec2::px(left, top), corner + Vec2::px(right, bottom))
        };
        PATTERNS[rng.below(PATTERNS.len() as u32) as usize].iter().map(wall).collect()
    };
    (0..COLUMNS * ROWS).map(&mut block).collect()
});

/// The maze as the page draws it, in pixels.
#[derive(Serialize)]
pub(crate) struct Maze {
    size: Point,
    /// The least and the greatest corner of each wall.
    walls: Vec<(Point, Point)>,
    sight: i32,
    radius: i32,
}

impl Maze {
    pub(crate) fn new() -> Maze {
        Maze {
            size: (COLUMNS * BLOCK_PX, ROWS * BLOCK_PX),
            walls: BLOCKS.iter().flatten().map(|wall| (point(wall.min), point(wall.max))).collect(),
            sight: SIGHT.0 / 1000,
            radius: RADIUS.0 / 1000,
        }
    }
}

/// A place where two lanes cross.
pub(super) fn random_crossing(rng: &mut Rng) -> Vec2 {
    let crossing = Vec2::px(rng.range(1..=COLUMNS - 1), rng.range(1..=ROWS - 1)) * BLOCK_PX;
    crossing + Vec2::px(rng.range(-30..=30), rng.range(-30..=30))
}

/// Where a hunter ends up who runs by `motion`, along any wall that is in the way.
pub(super) fn slide(mut at: Vec2, mut motion: Vec2) -> Vec2 {
    let reach = Rect::around(at, Vec2::new(RADIUS, RADIUS) * 2);
    for _ in 0..2 {
        let Some(hit) = Circle::new(at, RADIUS).sweep(motion, walls_in(reach)) else {
            at += motion;
            break;
        };
        at += hit.travel;
        motion = hit.bounce(motion - hit.travel, 0);
    }
    let margin = Vec2::new(RADIUS, RADIUS);
    Rect::new(margin, Vec2::px(COLUMNS, ROWS) * BLOCK_PX - margin).nearest(at)
}

pub(super) fn line_of_fire(from: Vec2, aim: Angle) -> Segment {
    let line = Segment::ray(from, aim, SIGHT);
    match line.cast(walls_in(Rect::new(line.from, line.to))) {
        Some(hit) => Segment::new(from, from + hit.travel),
        None => line,
    }
}

/// Whether someone at `eye` can see the middle or either side of a hunter at `place`.
pub(super) fn can_see(eye: Vec2, place: Vec2) -> bool {
    if !Circle::new(eye, SIGHT + RADIUS).contains(place) {
        return false;
    }
    let is_clear = |to| Segment::new(eye, to).cast(walls_in(Rect::new(eye, to))).is_none();
    if is_clear(place) {
        return true;
    }
    let toward = (place - eye).with_length(RADIUS);
    let side = Vec2::new(-toward.y, toward.x);
    is_clear(place + side) || is_clear(place - side)
}

/// The walls that overlap `area`. Only its own blocks are searched, so a larger maze costs no more.
fn walls_in(area: Rect) -> impl Iterator<Item = Rect> {
    let span = |from: Mpx, to: Mpx, count: i32| {
        let block = |length: Mpx| (length.0 / Mpx::px(BLOCK_PX).0).clamp(0, count - 1);
        block(from)..=block(to)
    };
    let columns = span(area.min.x, area.max.x, COLUMNS);
    let rows = span(area.min.y, area.max.y, ROWS);
    let blocks =
        rows.flat_map(move |row| columns.clone().map(move |column| row * COLUMNS + column));
    let walls = blocks.flat_map(|index| BLOCKS[index as usize].iter().copied());
    walls.filter(move |wall| wall.overlaps(area))
}
