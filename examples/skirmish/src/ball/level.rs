//! The pitch, from `level.json`. Lengths are in metres from its middle, and y points down.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tickwright::physics::World;
use tickwright::physics::rapier2d::prelude::*;

pub(crate) static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../level.json")).expect("level.json is not a level")
});

/// The sizes that the page draws things at too.
pub(crate) const SIZES: Sizes = Sizes { player: 0.7, ball: 0.5, wall: 0.25, crate_half: 0.55 };

#[derive(Serialize, Deserialize)]
pub(crate) struct Level {
    /// Each wall is a line through these points.
    walls: Vec<Vec<Vector>>,
    /// The middle of the goal that each team defends.
    pub(crate) goals: [Vector; 2],
    /// Where each seat stands at a kick-off.
    pub(crate) starts: [Vector; 4],
    pub(crate) crates: Vec<Vector>,
}

/// Each is a radius, or half a width.
#[derive(Serialize)]
pub(crate) struct Sizes {
    pub(crate) player: f32,
    pub(crate) ball: f32,
    wall: f32,
    pub(crate) crate_half: f32,
}

impl Level {
    /// Puts the walls in `world`, and returns the sensor in each team's goal.
    pub(crate) fn build(&self, world: &mut World) -> [ColliderHandle; 2] {
        for ends in self.walls.iter().flat_map(|wall| wall.windows(2)) {
            let wall = ColliderBuilder::capsule_from_endpoints(ends[0], ends[1], SIZES.wall);
            world.insert_collider(wall.restitution(0.6), None);
        }
        self.goals.map(|middle| {
            let sensor = ColliderBuilder::cuboid(0.5, 3.2).translation(middle).sensor(true);
            world.insert_collider(sensor, None)
        })
    }
}
